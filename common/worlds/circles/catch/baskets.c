#include "common/worlds/circles/catch/baskets.h"

#include "common/arena.h"
#include "common/collide.h"
#include "common/random.h"

#define BASKET_GRID (1.0 / FIXED_ONE)
#define BASKET_SPEED 0.4
#define WALL_MARGIN 45.0
#define BASKET_SPACING 130.0
#define GOLDEN_TURN 0.381966 /* successive multiples of it fall far from one another */

static CatchBasket new_basket(const Catch *game, uint32_t index)
{
    double first = random_draw(game->base.seed, CATCH_BASKET_STREAM, 0);
    double course = random_draw(game->base.seed, CATCH_BASKET_STREAM, index + 1);
    Vec2 way = trig_direction(TRIG_TURN * (first + GOLDEN_TURN * index));
    way = vec2_scale(way, 0.8 * scalar_sqrt((double)index / CATCH_MAX_BASKETS));
    Vec2 extent = arena_extent(game->size);
    Vec2 velocity = vec2_scale(trig_direction(TRIG_TURN * course), BASKET_SPEED);
    return (CatchBasket){.centre = grid_point(vec2(way.x * extent.x, way.y * extent.y), 1),
                         .velocity = grid_point(velocity, BASKET_GRID),
                         .scorer = CIRCLES_NOBODY};
}

void catch_supply_baskets(Catch *game)
{
    _Static_assert(1 + MAX_SEATS / 5 <= CATCH_MAX_BASKETS, "a full game's baskets must fit");
    uint32_t wanted = 1 + game->line_count / 5;
    for (uint32_t i = game->basket_count; i < wanted; i++)
        game->baskets[i] = new_basket(game, i);
    game->basket_count = wanted;
}

/* The direction in which something is in the basket's way, or zero. Walls come first. */
static Vec2 obstacle_of(const Catch *game, const CatchBasket *basket)
{
    Vec2 room = vec2_sub(arena_extent(game->size), vec2(WALL_MARGIN, WALL_MARGIN));
    Vec2 at = grid_vec2(basket->centre);
    Vec2 velocity = grid_vec2(basket->velocity);
    if (scalar_abs(at.x) >= room.x && at.x * velocity.x > 0)
        return vec2(1, 0);
    if (scalar_abs(at.y) >= room.y && at.y * velocity.y > 0)
        return vec2(0, 1);
    for (uint32_t i = 0; i < game->basket_count; i++) {
        Vec2 way = vec2_sub(grid_vec2(game->baskets[i].centre), at);
        if (vec2_length(way) < BASKET_SPACING && vec2_dot(way, velocity) > 0)
            return vec2_unit(way);
    }
    return vec2(0, 0);
}

void catch_move_baskets(Catch *game)
{
    Vec2 room = vec2_sub(arena_extent(game->size), vec2(WALL_MARGIN, WALL_MARGIN));
    for (CatchBasket *basket = game->baskets; basket < game->baskets + game->basket_count;
         basket++) {
        Vec2 obstacle = obstacle_of(game, basket);
        if (obstacle.x != 0 || obstacle.y != 0) {
            Vec2 course = vec2_unit(vec2_reflect(grid_vec2(basket->velocity), obstacle));
            basket->velocity = grid_point(vec2_scale(course, BASKET_SPEED), BASKET_GRID);
        }
        Vec2 to = vec2_add(grid_vec2(basket->centre), grid_vec2(basket->velocity));
        to = vec2(scalar_clamp(to.x, -room.x, room.x), scalar_clamp(to.y, -room.y, room.y));
        basket->centre = grid_point(to, BASKET_GRID);
    }
}

static CatchBasket *basket_at(Catch *game, GridPoint point)
{
    const Fixed reach = fixed_from_double(CATCH_BASKET_RADIUS);
    for (CatchBasket *basket = game->baskets; basket < game->baskets + game->basket_count;
         basket++) {
        Disc mouth = {grid_vec2(basket->centre), CATCH_BASKET_RADIUS};
        if (grid_near(basket->centre, point, reach) &&
            collide_discs((Disc){grid_vec2(point), 0}, mouth).depth > 0)
            return basket;
    }
    return NULL;
}

void catch_score(Catch *game)
{
    for (uint32_t i = game->circle_count; i-- > 0;) {
        const CatchCircle *circle = &game->circles[i];
        CatchBasket *basket =
            circle->owner == CIRCLES_NOBODY ? NULL : basket_at(game, circle->centre);
        if (basket == NULL)
            continue;
        basket->score_tick = game->base.tick;
        basket->scorer = circle->owner;
        basket->points = circle->gold ? CATCH_GOLD_POINTS : 1;
        world_add_score(game, circle->owner, basket->points);
        ARRAY_REMOVE(game->circles, game->circle_count, i);
    }
}
