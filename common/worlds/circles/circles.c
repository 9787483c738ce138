#include "common/worlds/circles/circles.h"

#include "common/trig.h"
#include "common/worlds/circles/hands.h"
#include "common/worlds/circles/motion.h"

_Static_assert(sizeof(Circles) <= MAX_STATE_SIZE, "the state must fit an AnyState");

/* Half a degree a tick, by the original's value for a degree. */
#define DEFAULT_SPIN (0.5 * 0.01745)
#define DEFAULT_LENGTH 70
#define MAX_SIDE 10000
#define ANYWHERE .min = -4 * MAX_SIDE, .max = 4 * MAX_SIDE
#define IN_OR_NEAR_FIELD .min = -2 * MAX_SIDE, .max = 2 * MAX_SIDE
#define PLAYER_OR_NOBODY .min = CIRCLES_NOBODY, .max = MAX_PLAYERS - 1, .initial = CIRCLES_NOBODY

static const char *const GRIPS[] = {"open", "pouring", "dragging", "blocked", NULL};

static const Field LINE_FIELDS[] = {
    NUMBER_FIELD("x", CirclesLine, centre.x, IN_OR_NEAR_FIELD),
    NUMBER_FIELD("y", CirclesLine, centre.y, IN_OR_NEAR_FIELD),
    NUMBER_FIELD("length", CirclesLine, length, .max = 2 * MAX_SIDE, .initial = DEFAULT_LENGTH),
    NUMBER_FIELD("angle", CirclesLine, angle, .min = -TRIG_TURN, .max = TRIG_TURN,
                 .guess = GUESS_LINE),
    NUMBER_FIELD("spin", CirclesLine, spin, .min = -TRIG_PI, .max = TRIG_PI,
                 .initial = DEFAULT_SPIN),
    NUMBER_FIELD("holder", CirclesLine, holder, PLAYER_OR_NOBODY),
    END_OF_FIELDS,
};

static const Field HAND_FIELDS[] = {
    NUMBER_FIELD("player", CirclesHand, player, .max = MAX_PLAYERS - 1),
    NUMBER_FIELD("x", CirclesHand, position.x, .max = MAX_SIDE),
    NUMBER_FIELD("y", CirclesHand, position.y, .max = MAX_SIDE),
    ENUM_FIELD("grip", CirclesHand, grip, GRIPS),
    NUMBER_FIELD("keyed", CirclesHand, keyed),
    NUMBER_FIELD("drop_tick", CirclesHand, drop_tick),
    NUMBER_FIELD("offset_x", CirclesHand, offset.x, ANYWHERE),
    NUMBER_FIELD("offset_y", CirclesHand, offset.y, ANYWHERE),
    END_OF_FIELDS,
};

/* Speed needs no bound: a circle that is too fast is out of the field by the end of the step. */
static const Field CIRCLE_FIELDS[] = {
    NUMBER_FIELD("id", Circle, id),
    NUMBER_FIELD("x", Circle, centre.x, IN_OR_NEAR_FIELD, .guess = GUESS_LINE),
    NUMBER_FIELD("y", Circle, centre.y, IN_OR_NEAR_FIELD, .guess = GUESS_CURVE),
    NUMBER_FIELD("vx", Circle, velocity.x),
    NUMBER_FIELD("vy", Circle, velocity.y, .guess = GUESS_LINE),
    NUMBER_FIELD("bounces", Circle, bounces),
    NUMBER_FIELD("owner", Circle, owner, PLAYER_OR_NOBODY),
    END_OF_FIELDS,
};

static const Field FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("width", Circles, width, .min = 1, .max = MAX_SIDE, .initial = 300),
    NUMBER_FIELD("height", Circles, height, .min = 1, .max = MAX_SIDE, .initial = 300),
    LIST_FIELD("lines", Circles, lines, line_count, LINE_FIELDS),
    LIST_FIELD("hands", Circles, hands, hand_count, HAND_FIELDS),
    LIST_FIELD("circles", Circles, circles, circle_count, CIRCLE_FIELDS),
    NUMBER_FIELD("next_id", Circles, next_id),
    END_OF_FIELDS,
};

static void start(void *state, Bytes content)
{
    (void)content;
    static const Vec2 CENTRES[] = {{100, 100}, {200, 100}, {150, 150}, {100, 200}, {220, 200}};
    Circles *world = state;
    world->width = world->height = 300;
    for (size_t i = 0; i < COUNT_OF(CENTRES); i++)
        world->lines[world->line_count++] = (CirclesLine){.centre = CENTRES[i],
                                                          .length = DEFAULT_LENGTH,
                                                          .spin = DEFAULT_SPIN,
                                                          .holder = CIRCLES_NOBODY};
}

/* Hands come last, so that everyone sees a new circle where it was dropped. */
static void step(void *state, Bytes content)
{
    (void)content;
    circles_move(state);
    circles_move_hands(state);
}

static const char *check(const void *state)
{
    const Circles *world = state;
    bool matched = world->hand_count == world->base.player_count;
    for (uint32_t i = 0; matched && i < world->hand_count; i++)
        matched = world->hands[i].player == world->base.players[i].player;
    return matched ? NULL : "hands: each player must have one, in order of number";
}

static void adopt(void *state)
{
    Circles *world = state;
    for (uint32_t i = 0; i < world->circle_count; i++)
        world->circles[i].id = world->next_id++;
}

const World CIRCLES_WORLD = {
    .name = "circles",
    .mode = "",
    .rules = 1,
    .state_size = sizeof(Circles),
    .fields = FIELDS,
    .start = start,
    .step = step,
    .bot = circles_bot,
    .join = circles_add_hand,
    .leave = circles_remove_hand,
    .check = check,
    .adopt = adopt,
};
