#include "common/worlds/fishbowl/food.h"

#include "common/collide.h"
#include "common/random.h"

enum {
    FEEDING_TICKS = 45,
    FISH_PER_FOOD = 3,
    FOOD_STREAM = MAX_PLAYERS, /* above the bots' random streams */
    GLANCE_TICKS = 6,
    MOST_RIVALS = 2, /* a bot gives up on food that more fish than this are nearer to */
    WANDER_TICKS = 3 * TICKS_PER_SECOND,
};

/* Evenly spread over the bowl, shrunk by `share`. It takes two draws. */
static Vec2 random_place(Random random, double share)
{
    double radius = share * scalar_sqrt(random_next(&random));
    Vec2 direction = trig_direction(TRIG_TURN * random_next(&random));
    return vec2(BOWL_HALF_WIDTH * radius * direction.x, BOWL_HALF_HEIGHT * radius * direction.y);
}

/* The nearest fish that touches the food, or NULL. */
static const Fish *eater_of(const Fishbowl *bowl, const Food *food)
{
    const Fish *eater = NULL;
    double deepest = 0;
    for (uint32_t i = 0; i < bowl->fish_count; i++) {
        Contact contact = collide_discs((Disc){bowl->fish[i].position, FISH_RADIUS},
                                        (Disc){food->position, FOOD_RADIUS});
        if (contact.depth > deepest && bowl->base.players[i].present) {
            eater = &bowl->fish[i];
            deepest = contact.depth;
        }
    }
    return eater;
}

/* Food that would land on a fish is not added, because points must be earned by swimming. */
static void scatter(Fishbowl *bowl)
{
    uint32_t id = bowl->next_food_id++;
    Food food = {id, bowl->base.tick,
                 random_place((Random){bowl->base.seed, FOOD_STREAM, 2 * id}, 0.9)};
    if (eater_of(bowl, &food) == NULL)
        bowl->food[bowl->food_count++] = food;
}

void fishbowl_feed(Fishbowl *bowl)
{
    if (bowl->fish_count < 2) {
        bowl->food_count = 0;
        return;
    }
    for (uint32_t i = bowl->food_count; i-- > 0;) {
        const Fish *eater = eater_of(bowl, &bowl->food[i]);
        if (eater != NULL) {
            world_add_score(bowl, eater->player, 1);
            ARRAY_REMOVE(bowl->food, bowl->food_count, i);
        }
    }
    _Static_assert(MAX_PLAYERS / FISH_PER_FOOD < MAX_FOOD, "a full bowl's food must fit");
    uint32_t interval = bowl->fish_count > 8 ? FEEDING_TICKS / 3 : FEEDING_TICKS;
    if (bowl->base.tick % interval == 0 && bowl->food_count <= bowl->fish_count / FISH_PER_FOOD)
        scatter(bowl);
}

typedef struct FishAbility {
    uint32_t reaction_ticks; /* food is this old before the bot sees it */
    double lead_s;           /* how much of its own drift it allows for */
    uint32_t rest_ticks;     /* it drifts for so many in each stroll's time */
} FishAbility;

static const FishAbility ABILITIES[] = {
    [SKILL_EASY] = {60, 0.1, 80},
    [SKILL_NORMAL] = {25, 0.35, 30},
    [SKILL_HARD] = {8, 0.6, 0},
};

static uint32_t fish_nearer_than(const Fishbowl *bowl, Vec2 point, double distance)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < bowl->fish_count; i++)
        count += vec2_distance(bowl->fish[i].position, point) < distance;
    return count;
}

/* Each bot has its own time offset, or they would all turn and rest together. */
static uint32_t clock_of(const Fishbowl *bowl, int player)
{
    return bowl->base.tick + 37 * (uint32_t)player;
}

/* The nearest food that is worth the swim, or else a place to stroll to. */
static Vec2 goal_of(const Fishbowl *bowl, const Fish *fish, FishAbility ability)
{
    uint32_t stroll = clock_of(bowl, fish->player) / WANDER_TICKS;
    Vec2 goal = random_place((Random){bowl->base.seed, fish->player, 2 * stroll}, 1.1);
    double least = 4 * BOWL_HALF_WIDTH;
    for (const Food *food = bowl->food; food < bowl->food + bowl->food_count; food++) {
        double distance = vec2_distance(food->position, fish->position);
        if (distance < least && bowl->base.tick - food->tick >= ability.reaction_ticks &&
            fish_nearer_than(bowl, food->position, distance) <= MOST_RIVALS) {
            goal = food->position;
            least = distance;
        }
    }
    return goal;
}

Input fishbowl_bot(const void *state, int player, Skill skill)
{
    const Fishbowl *bowl = state;
    const Player *seat = world_player(bowl, player);
    if (seat == NULL || clock_of(bowl, player) % WANDER_TICKS < ABILITIES[skill].rest_ticks)
        return (Input){0};
    /* Between glances it holds its touch, which then costs nothing to send. */
    if (clock_of(bowl, player) % GLANCE_TICKS != 0 && seat->input.touching)
        return seat->input;

    const Fish *fish = &bowl->fish[seat - bowl->base.players];
    Vec2 goal = goal_of(bowl, fish, ABILITIES[skill]);
    Vec2 way = vec2_unit(vec2_sub(goal, fish->position));
    Vec2 drift = vec2_sub(fish->velocity, vec2_scale(way, vec2_dot(fish->velocity, way)));
    Input input = {0};
    input_point(&input, vec2_sub(goal, vec2_scale(drift, 2 * ABILITIES[skill].lead_s)), true);
    return input;
}
