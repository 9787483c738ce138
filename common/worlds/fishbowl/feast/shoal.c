#include "common/worlds/fishbowl/feast/shoal.h"

#include "common/arena.h"
#include "common/collide.h"
#include "common/worlds/fishbowl/feast/food.h"
#include "common/worlds/fishbowl/swim.h"

#define FISH_GRID (1.0 / FIXED_ONE)
#define POINTER_GRID 2.0
#define DASH_SPEED 230.0
#define KNOCK_SPEED 130.0
#define BODY_SHARE 0.75 /* a fish is slimmer than it is long */
#define BUMP_COSINE 0.5 /* a dash that only brushes a fish is no bump */
#define JOSTLE_SPEED 14.0

Input feast_lead_to(Vec2 point, bool dash)
{
    Input input = {0};
    if (dash)
        input_press(&input, FEAST_DASH_BUTTON);
    input_point(&input, grid_vec2(grid_point(point, POINTER_GRID)), true);
    return input;
}

static void set_velocity(FeastFish *fish, Vec2 velocity)
{
    double share = FEAST_MAX_SPEED / scalar_max(vec2_length(velocity), FEAST_MAX_SPEED);
    fish->velocity = grid_point(vec2_scale(velocity, share), FISH_GRID);
}

/* With no steering input, a fish dashes the way that it faces. */
static Vec2 dash_velocity(const Fish *fish, Input input)
{
    Vec2 way = fish_wish(fish, input);
    if (way.x == 0 && way.y == 0)
        way = trig_direction(fish_angle(fish));
    return vec2_scale(way, DASH_SPEED);
}

static void swim(Feast *game, FeastFish *fish, Input input)
{
    Fish base = {.heading = fish->heading,
                 .bump_tick = fish->bump_tick,
                 .flinch_tick = fish->flinch_tick,
                 .position = grid_vec2(fish->position),
                 .velocity = grid_vec2(fish->velocity)};
    fish->recharge -= fish->recharge > 0;
    fish->shield -= fish->shield > 0;
    if (feast_is_dazed(fish))
        input = (Input){0};
    if (input_button(input, FEAST_DASH_BUTTON) && fish->recharge == 0) {
        base.velocity = dash_velocity(&base, input);
        fish->recharge = FEAST_RECHARGE_TICKS;
        fish->dash_points = (int8_t) - (int)world_take_score(game, fish->player, FEAST_DASH_COST);
    }
    fish_swim(&base, input, arena_extent(game->size), game->base.tick);
    fish->position = grid_point(base.position, FISH_GRID);
    set_velocity(fish, base.velocity);
    fish->heading = base.heading;
    fish->bump_tick = base.bump_tick;
    fish->flinch_tick = base.flinch_tick;
}

bool feast_can_bump(const Feast *game, uint32_t by, uint32_t victim)
{
    const Player *players = game->base.players;
    bool allied = game->base.contest.team_count > 0 && players[by].team == players[victim].team;
    return by != victim && !allied && players[victim].present && game->fish[victim].shield == 0 &&
           world_in_play(game);
}

static bool bumps(const Feast *game, uint32_t by, uint32_t victim, Vec2 towards)
{
    const FeastFish *fish = &game->fish[by];
    Vec2 course = vec2_unit(grid_vec2(fish->velocity));
    return feast_is_dashing(fish) && vec2_dot(course, towards) > BUMP_COSINE &&
           feast_can_bump(game, by, victim);
}

static void knock(Feast *game, uint32_t victim, Vec2 way)
{
    game->fish[victim].shield = FEAST_SHIELD_TICKS;
    set_velocity(&game->fish[victim], vec2_scale(way, KNOCK_SPEED));
    feast_spill(game, victim, way);
}

/* A fish with nothing to drop is worth nothing, so it does not pay to pick on the weakest. */
static void reward(Feast *game, uint32_t by, uint32_t victim)
{
    uint8_t points = game->fish[victim].dropped;
    world_add_score(game, game->fish[by].player, points);
    if (points > 0)
        game->fish[by].dash_points = (int8_t)points;
}

static void push(FeastFish *fish, Vec2 way, double speed)
{
    set_velocity(fish, vec2_add(grid_vec2(fish->velocity), vec2_scale(way, speed)));
}

static Disc body_of(const Feast *game, uint32_t index)
{
    return (Disc){grid_vec2(game->fish[index].position),
                  BODY_SHARE * feast_fish_radius(game->base.players[index].score)};
}

/* Fish are soft: those that overlap push each other off. Two that dash head-on both drop food. */
static void collide(Feast *game, uint32_t a, uint32_t b)
{
    Contact contact = collide_discs(body_of(game, b), body_of(game, a));
    if (contact.depth <= 0 || !game->base.players[a].present || !game->base.players[b].present)
        return;
    Vec2 way = contact.normal;
    Vec2 back = vec2_scale(way, -1);
    bool a_bumps = bumps(game, a, b, way);
    bool b_bumps = bumps(game, b, a, back);
    push(&game->fish[a], back, a_bumps ? KNOCK_SPEED / 2 : JOSTLE_SPEED);
    push(&game->fish[b], way, b_bumps ? KNOCK_SPEED / 2 : JOSTLE_SPEED);
    if (a_bumps)
        knock(game, b, way);
    if (b_bumps)
        knock(game, a, back);
    if (a_bumps)
        reward(game, a, b);
    if (b_bumps)
        reward(game, b, a);
}

void feast_move_fish(Feast *game)
{
    const Fixed widest = fixed_from_double(2 * BODY_SHARE * feast_fish_radius(UINT32_MAX));
    for (uint32_t i = 0; i < game->fish_count; i++)
        swim(game, &game->fish[i], game->base.players[i].input);
    for (uint32_t i = 0; i < game->fish_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (grid_near(game->fish[i].position, game->fish[j].position, widest))
                collide(game, j, i);
        }
    }
}
