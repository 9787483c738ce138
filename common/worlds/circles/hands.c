#include "common/worlds/circles/hands.h"

#include "common/random.h"
#include "common/worlds/circles/motion.h"

#define GRAB_REACH 10.0 /* about half a fingertip, on a phone */
#define KEY_SPEED 2.5
#define BOT_SPEED 2.5

enum {
    DROP_TICKS = 10,
    /* Hands leave room for the circles that fall by themselves. */
    MAX_POURED = MAX_CIRCLES - 16,
    BOT_ERRAND_TICKS = 4 * TICKS_PER_SECOND,
};

static uint32_t place_of_hand(const Circles *world, int player)
{
    uint32_t place = 0;
    while (place < world->hand_count && world->hands[place].player < player)
        place++;
    return place;
}

static Vec2 within_field(const Circles *world, Vec2 point)
{
    return vec2(scalar_clamp(point.x, 0, world->width), scalar_clamp(point.y, 0, world->height));
}

/* The nearest line within reach, or NULL. */
static CirclesLine *line_at(Circles *world, Vec2 point)
{
    CirclesLine *nearest = NULL;
    double least = GRAB_REACH;
    for (CirclesLine *line = world->lines; line < world->lines + world->line_count; line++) {
        Vec2 on_line = segment_nearest(circles_segment(line), point);
        if (vec2_distance(on_line, point) < least) {
            nearest = line;
            least = vec2_distance(on_line, point);
        }
    }
    return nearest;
}

static void press(Circles *world, CirclesHand *hand)
{
    CirclesLine *line = line_at(world, hand->position);
    if (line == NULL) {
        hand->grip = CIRCLES_POURING;
    } else if (line->holder != CIRCLES_NOBODY) {
        hand->grip = CIRCLES_BLOCKED;
    } else {
        hand->grip = CIRCLES_DRAGGING;
        hand->offset = vec2_sub(line->centre, hand->position);
        line->holder = (int8_t)hand->player;
    }
}

static void let_go(Circles *world, CirclesHand *hand)
{
    hand->grip = CIRCLES_OPEN;
    for (uint32_t i = 0; i < world->line_count; i++) {
        if (world->lines[i].holder == hand->player)
            world->lines[i].holder = CIRCLES_NOBODY;
    }
}

static void drag(Circles *world, const CirclesHand *hand)
{
    for (uint32_t i = 0; i < world->line_count; i++) {
        if (world->lines[i].holder == hand->player)
            world->lines[i].centre = within_field(world, vec2_add(hand->position, hand->offset));
    }
}

/* The rate holds across presses, so tapping pours no faster. */
static void pour(Circles *world, CirclesHand *hand)
{
    if (world->base.tick - hand->drop_tick < DROP_TICKS || world->circle_count >= MAX_POURED)
        return;
    hand->drop_tick = world->base.tick;
    circles_drop(world, hand->position, hand->player);
}

static void follow_input(const Circles *world, CirclesHand *hand, Input input)
{
    if (input.touching || input.hovering) {
        hand->keyed = false;
        hand->position = within_field(world, input_position(input));
    } else if (input.move != 0 || input.move_y != 0 || input.launch) {
        Vec2 stride = vec2_scale(vec2(input.move, input.move_y), KEY_SPEED);
        hand->keyed = true;
        hand->position = within_field(world, vec2_add(hand->position, stride));
    }
}

void circles_move_hands(Circles *world)
{
    for (uint32_t i = 0; i < world->hand_count; i++) {
        CirclesHand *hand = &world->hands[i];
        Input input = world->base.players[i].input;
        bool pressed = input.touching || input.launch;
        follow_input(world, hand, input);
        if (pressed && hand->grip == CIRCLES_OPEN)
            press(world, hand);
        else if (!pressed && hand->grip != CIRCLES_OPEN)
            let_go(world, hand);

        if (hand->grip == CIRCLES_POURING)
            pour(world, hand);
        else if (hand->grip == CIRCLES_DRAGGING)
            drag(world, hand);
    }
}

void circles_add_hand(void *state, int player)
{
    Circles *world = state;
    uint32_t place = place_of_hand(world, player);
    ARRAY_INSERT(world->hands, world->hand_count, place);
    world->hands[place] = (CirclesHand){.player = (uint8_t)player,
                                        .drop_tick = world->base.tick - DROP_TICKS,
                                        .position = {world->width / 2, world->height / 8}};
}

void circles_remove_hand(void *state, int player)
{
    Circles *world = state;
    uint32_t place = place_of_hand(world, player);
    let_go(world, &world->hands[place]);
    ARRAY_REMOVE(world->hands, world->hand_count, place);
}

/*
 * There is nothing to win here, so skill is how much a bot does. Every few seconds it goes
 * somewhere and presses: an easy one pours anywhere along the top, a normal one over a line, and a
 * hard one sometimes carries a line to a new place.
 */
Input circles_bot(const void *state, int player, Skill skill)
{
    const Circles *world = state;
    if (world_player(world, player) == NULL)
        return (Input){0};
    const CirclesHand *hand = &world->hands[place_of_hand(world, player)];
    uint32_t clock = world->base.tick + (uint32_t)player * BOT_ERRAND_TICKS * 3 / 8;
    Random errand = {world->base.seed + clock / BOT_ERRAND_TICKS, (uint32_t)player, 0};

    Vec2 spot = {random_between(&errand, 0.2, 0.8), 0};
    spot.y = random_between(&errand, 0.25, 0.8);
    Vec2 goal = {spot.x * world->width, spot.y * world->height / 5};
    if (hand->grip == CIRCLES_DRAGGING) {
        goal.y = spot.y * world->height;
    } else if (skill != SKILL_EASY && world->line_count > 0) {
        const CirclesLine *line = &world->lines[random_below(&errand, world->line_count)];
        goal.x = line->centre.x + (spot.x - 0.5) * line->length;
        if (skill == SKILL_HARD && random_below(&errand, 3) == 0)
            goal = line->centre;
    }

    Vec2 way = vec2_sub(goal, hand->position);
    Vec2 stride = vec2_scale(vec2_unit(way), scalar_min(vec2_length(way) / 8, BOT_SPEED));
    Input input = {0};
    input_point(&input, vec2_add(hand->position, stride),
                clock % BOT_ERRAND_TICKS >= BOT_ERRAND_TICKS * 5 / 8);
    return input;
}
