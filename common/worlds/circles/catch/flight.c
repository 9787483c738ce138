#include "common/worlds/circles/catch/flight.h"

#include "common/arena.h"
#include "common/random.h"
#include "common/worlds/circles/motion.h"

/* On this grid a kick loses whole 256ths in each tick, so the stream guesses a flight exactly. */
#define KICK_GRID ((double)CATCH_FLIGHT_TICKS / FIXED_ONE)
#define CIRCLE_GRID (1.0 / FIXED_ONE)
#define BASKET_CLEARANCE 55.0

enum {
    /* A line that is still turning would otherwise strike the circle again as it leaves. */
    FOLLOW_THROUGH_TICKS = 10,
    GOLD_ODDS = 8,
    FINALE_GOLD_ODDS = 2,
    DRAWS_PER_CIRCLE = 3,
};

static const Vec2 FALL = {0, CATCH_FALL_SPEED};

Vec2 catch_circle_velocity(const CatchCircle *circle, uint32_t tick)
{
    double left = scalar_max(1 - (double)(tick - circle->tick) / CATCH_FLIGHT_TICKS, 0);
    return vec2_add(FALL, vec2_scale(grid_vec2(circle->kick), left));
}

double catch_circle_growth(const CatchCircle *circle, uint32_t tick)
{
    bool fresh = circle->owner == CIRCLES_NOBODY && circle->kick.x == 0 && circle->kick.y == 0;
    return fresh ? scalar_min((double)(tick - circle->tick) / CATCH_GROWTH_TICKS, 1) : 1;
}

static bool is_near_a_basket(const Catch *game, GridPoint point, double reach)
{
    for (uint32_t i = 0; i < game->basket_count; i++) {
        if (vec2_distance(grid_vec2(game->baskets[i].centre), grid_vec2(point)) < reach)
            return true;
    }
    return false;
}

bool catch_in_crease(const Catch *game, GridPoint point)
{
    return is_near_a_basket(game, point, CATCH_CREASE_RADIUS);
}

/* Of the lines that touch a circle, the one whose middle is nearest; or -1. */
static int striker_of(const Catch *game, const CatchSwing *swings, const CatchCircle *circle)
{
    const double reach = CATCH_LONGEST_LINE / 2 + CIRCLE_RADIUS;
    const Fixed grid_reach = fixed_from_double(reach);
    Vec2 centre = grid_vec2(circle->centre);
    bool just_struck = game->base.tick - circle->tick < FOLLOW_THROUGH_TICKS;
    int striker = -1;
    double least = reach;
    for (uint32_t i = 0; i < game->line_count; i++) {
        const CatchLine *line = &game->lines[i];
        if (!grid_near(line->centre, circle->centre, grid_reach) ||
            !game->base.players[i].present || (just_struck && circle->owner == line->player))
            continue;
        double distance = vec2_distance(swings[i].line.centre, centre);
        if (distance < least && circles_contact(centre, swings[i].line).depth > 0) {
            striker = (int)i;
            least = distance;
        }
    }
    return striker;
}

/* The base rules' bounce, relative to the line, so that a moving line passes its speed on. */
static void bounce(CatchCircle *circle, const CatchSwing *swing, uint32_t tick)
{
    Circle seen = {.centre = grid_vec2(circle->centre),
                   .velocity = vec2_sub(catch_circle_velocity(circle, tick), swing->velocity)};
    circles_bounce(&seen, swing->line);
    Vec2 kick = vec2_sub(vec2_add(seen.velocity, swing->velocity), FALL);
    kick = vec2_scale(kick, CATCH_MAX_KICK / scalar_max(vec2_length(kick), CATCH_MAX_KICK));
    circle->centre = grid_point(seen.centre, CIRCLE_GRID);
    circle->kick = grid_point(kick, KICK_GRID);
    circle->tick = tick;
}

/* Keeps one coordinate at or above `wall`, and turns the kick back. */
static void rebound(Fixed *place, Fixed *kick, Fixed wall, int inward)
{
    if ((*place - wall) * inward >= 0)
        return;
    *place = wall;
    if (*kick * inward < 0)
        *kick = -*kick;
}

void catch_move_circles(Catch *game, const CatchSwing swings[MAX_SEATS])
{
    const uint32_t tick = game->base.tick;
    Vec2 extent = arena_extent(game->size);
    GridPoint walls = grid_point(vec2_sub(extent, vec2(CIRCLE_RADIUS, CIRCLE_RADIUS)), CIRCLE_GRID);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->circle_count; i++) {
        CatchCircle circle = game->circles[i];
        Vec2 to = vec2_add(grid_vec2(circle.centre), catch_circle_velocity(&circle, tick));
        circle.centre = grid_point(to, CIRCLE_GRID);
        int striker =
            catch_circle_growth(&circle, tick) < 1 ? -1 : striker_of(game, swings, &circle);
        if (striker >= 0 && !catch_in_crease(game, circle.centre)) {
            bounce(&circle, &swings[striker], tick);
            circle.owner = (int8_t)game->lines[striker].player;
            game->lines[striker].idle = 0;
        }
        rebound(&circle.centre.x, &circle.kick.x, -walls.x, 1);
        rebound(&circle.centre.x, &circle.kick.x, walls.x, -1);
        rebound(&circle.centre.y, &circle.kick.y, -walls.y, 1);
        if (fixed_to_double(circle.centre.y) < extent.y + CIRCLE_RADIUS)
            game->circles[kept++] = circle;
    }
    game->circle_count = kept;
}

static bool is_finale(const Catch *game)
{
    return world_ticks_left(game) <= CATCH_FINALE_TICKS;
}

void catch_supply_circle(Catch *game)
{
    _Static_assert(4 + 2 * MAX_SEATS <= CATCH_MAX_CIRCLES, "a full game's circles must fit");
    if (game->circle_count >= 4 + 2 * game->line_count)
        return;
    uint32_t id = game->next_id++;
    Random random = {game->base.seed, CATCH_CIRCLE_STREAM, DRAWS_PER_CIRCLE * id};
    Vec2 extent = arena_extent(game->size);
    Vec2 place = {extent.x * random_between(&random, -0.88, 0.88), 0};
    place.y = extent.y * random_between(&random, -0.9, 0.45);
    bool gold = random_below(&random, is_finale(game) ? FINALE_GOLD_ODDS : GOLD_ODDS) == 0;
    if (!is_near_a_basket(game, grid_point(place, 1), BASKET_CLEARANCE))
        game->circles[game->circle_count++] = (CatchCircle){.id = id,
                                                            .centre = grid_point(place, 1),
                                                            .tick = game->base.tick,
                                                            .owner = CIRCLES_NOBODY,
                                                            .gold = gold};
}
