#include "common/worlds/circles/catch/bot.h"

#include "common/random.h"
#include "common/worlds/circles/catch/flight.h"

#define RUN_UP 22.0
#define STRIDE 50.0 /* how far ahead of its line a charging player points */
#define SHOT_TICKS 35.0

typedef struct CatchAbility {
    uint32_t glance_ticks; /* between two looks at the game */
    double skew;           /* its greatest error of direction, in radians */
    uint32_t rest_ticks;   /* in each cycle of play and rest */
} CatchAbility;

static const CatchAbility ABILITIES[] = {
    [SKILL_EASY] = {10, 0.45, 80},
    [SKILL_NORMAL] = {7, 0.3, 40},
    [SKILL_HARD] = {4, 0.12, 0},
};

enum {
    SPELL_TICKS = 3 * TICKS_PER_SECOND,
    SKEW_TICKS = 40,
};

/* A circle, and the way from it to a basket. */
typedef struct CatchShot {
    Vec2 circle, way;
} CatchShot;

/* Where a circle will be after `ticks`, if nothing hits it. It slows at a constant rate. */
static Vec2 foreseen(const Catch *game, const CatchCircle *circle, uint32_t ticks)
{
    Vec2 midway = catch_circle_velocity(circle, game->base.tick + ticks / 2);
    return vec2_add(grid_vec2(circle->centre), vec2_scale(midway, ticks));
}

static CatchShot shot_from(const Catch *game, Vec2 circle)
{
    CatchShot shot = {circle, {0, 0}};
    for (uint32_t i = 0; i < game->basket_count; i++) {
        const CatchBasket *basket = &game->baskets[i];
        Vec2 lead = vec2_scale(grid_vec2(basket->velocity), SHOT_TICKS);
        Vec2 way = vec2_sub(vec2_add(grid_vec2(basket->centre), lead), circle);
        if (i == 0 || vec2_length(way) < vec2_length(shot.way))
            shot.way = way;
    }
    return shot;
}

static Vec2 stand_for(CatchShot shot)
{
    return vec2_sub(shot.circle, vec2_scale(vec2_unit(shot.way), RUN_UP));
}

static bool is_nearer_to_another(const Catch *game, int player, Vec2 point, double distance)
{
    GridPoint spot = grid_point(point, 1);
    Fixed reach = fixed_from_double(0.7 * distance);
    for (uint32_t i = 0; i < game->line_count; i++) {
        if (game->lines[i].player != player && grid_near(game->lines[i].centre, spot, reach))
            return true;
    }
    return false;
}

/* The shot with the least travel for its points. With no circle, the bot stays where it is. */
static CatchShot best_shot(const Catch *game, int player, Vec2 from, uint32_t ahead_ticks)
{
    CatchShot best = {from, {0, 0}};
    double least = 1e9;
    for (uint32_t i = 0; i < game->circle_count; i++) {
        const CatchCircle *circle = &game->circles[i];
        Vec2 at = foreseen(game, circle, ahead_ticks + 8);
        double speed = vec2_length(catch_circle_velocity(circle, game->base.tick + ahead_ticks));
        double cost = 40 * speed - (circle->gold ? 40 : 0);
        if (cost + vec2_distance(from, at) - RUN_UP >= least ||
            catch_in_crease(game, grid_point(at, 1)))
            continue;
        CatchShot shot = shot_from(game, at);
        cost += vec2_distance(from, stand_for(shot)) + 0.5 * vec2_length(shot.way);
        if (cost < least && is_nearer_to_another(game, player, at, vec2_distance(from, at)))
            cost += 120;
        if (cost < least) {
            best = shot;
            least = cost;
        }
    }
    return best;
}

Vec2 catch_plan(const Catch *game, int player, Vec2 from, uint32_t ahead_ticks)
{
    CatchShot shot = best_shot(game, player, from, ahead_ticks);
    Vec2 aim = vec2_unit(shot.way);
    Vec2 side = {-aim.y, aim.x};
    Vec2 offset = vec2_sub(from, shot.circle);
    double behind = -vec2_dot(offset, aim);
    double aside = vec2_dot(offset, side);
    if (behind > 0 && scalar_abs(aside) < 0.35 * CATCH_LINE_LENGTH)
        return vec2_add(from, vec2_scale(aim, STRIDE));
    if (behind > RUN_UP / 3)
        return vec2_sub(stand_for(shot), vec2_scale(side, aside < 0 ? -5 : 5));
    /* It is on the wrong side, so it goes round. */
    return vec2_add(stand_for(shot), vec2_scale(side, aside < 0 ? -RUN_UP : RUN_UP));
}

Input catch_bot(const void *state, int player, Skill skill)
{
    const Catch *game = state;
    const Player *seat = world_player(game, player);
    CatchAbility ability = ABILITIES[skill];
    /* Each bot has its own time offset, or they would all look and rest together. */
    uint32_t clock = game->base.tick + 37 * (uint32_t)player;
    if (seat == NULL || clock % SPELL_TICKS < ability.rest_ticks)
        return (Input){0};
    if (clock % ability.glance_ticks != 0 && seat->input.hovering)
        return seat->input;

    Vec2 from = grid_vec2(game->lines[seat - game->base.players].centre);
    Vec2 way = vec2_sub(catch_plan(game, player, from, 0), from);
    double draw =
        random_draw(game->base.seed, CATCH_BOT_STREAM + (uint32_t)player, clock / SKEW_TICKS);
    way = vec2_rotate(way, trig_direction(ability.skew * (2 * draw - 1)));
    return catch_lead_to(vec2_add(from, way));
}
