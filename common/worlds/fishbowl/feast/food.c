#include "common/worlds/fishbowl/feast/food.h"

#include "common/arena.h"
#include "common/random.h"

/* In shares of a fish's radius. */
#define HEAD_OFFSET 0.4
#define HEAD_RADIUS 0.5

#define PINCH_RADIUS 50.0
#define PINCHES_PER_FISH_SECOND 0.2

enum {
    PINCH_CRUMBS = 4,
    SHRIMP_ODDS = 12,
    DRAWS_PER_PINCH = 16,
    POINTS_PER_DROP = 20,
};

/* 1 at the glass, and 0 in the middle. */
static double outwardness(const Feast *game, Vec2 point)
{
    Vec2 extent = arena_extent(game->size);
    return vec2_length(vec2(point.x / extent.x, point.y / extent.y));
}

/* Food that would lie outside the bowl is moved in. Returns NULL if the bowl holds no more. */
static FeastFood *add_food(Feast *game, Vec2 place, uint8_t wait)
{
    const double inside = 0.96;
    if (game->food_count == FEAST_MAX_FOOD)
        return NULL;
    place = vec2_scale(place, inside / scalar_max(outwardness(game, place), inside));
    game->food[game->food_count] =
        (FeastFood){.id = game->next_id++, .position = grid_point(place, 1), .wait = wait};
    return &game->food[game->food_count++];
}

/* Evenly spread over the unit disc. */
static Vec2 random_in_disc(Random *random)
{
    double radius = scalar_sqrt(random_next(random));
    return vec2_scale(trig_direction(TRIG_TURN * random_next(random)), radius);
}

/* One pinch of crumbs, or one shrimp. */
static void sprinkle(Feast *game)
{
    Random random = {game->base.seed, FEAST_FOOD_STREAM, DRAWS_PER_PINCH * game->next_id};
    Vec2 extent = arena_extent(game->size);
    Vec2 middle = vec2_scale(random_in_disc(&random), 0.92);
    middle = vec2(middle.x * extent.x, middle.y * extent.y);
    if (random_below(&random, SHRIMP_ODDS) == 0) {
        FeastFood *food = add_food(game, middle, 2 * FEAST_SINK_TICKS);
        if (food != NULL)
            food->shrimp = true;
        return;
    }
    for (int crumb = 0; crumb < PINCH_CRUMBS; crumb++) {
        Vec2 offset = vec2_scale(random_in_disc(&random), PINCH_RADIUS);
        add_food(game, vec2_add(middle, offset), (uint8_t)(FEAST_SINK_TICKS + 4 * crumb));
    }
}

void feast_spill(Feast *game, uint32_t index, Vec2 way)
{
    FeastFish *fish = &game->fish[index];
    uint32_t score = game->base.players[index].score;
    double most = scalar_min(FEAST_MAX_DROP, FEAST_MAX_FOOD - game->food_count);
    uint32_t share = 2 + score / POINTS_PER_DROP;
    fish->dropped =
        (uint8_t)world_take_score(game, fish->player, (uint32_t)scalar_min(share, most));

    Vec2 from = grid_vec2(fish->position);
    for (int crumb = 0; crumb < fish->dropped; crumb++) {
        double angle = 2.4 * ((crumb + 0.5) / fish->dropped - 0.5);
        double reach = FEAST_SPILL_REACH * (crumb % 2 == 0 ? 0.55 : 0.8);
        Vec2 spill = vec2_scale(vec2_rotate(way, trig_direction(angle)), reach);
        add_food(game, vec2_add(from, spill), FEAST_SPILL_TICKS)->spill = grid_point(spill, 1);
    }
}

/* Of the fish that can eat, the one with the nearest head that touches the food; or NULL. */
static const FeastFish *eater_of(const Feast *game, const FeastFood *food)
{
    const double widest = feast_fish_radius(UINT32_MAX) + FEAST_CRUMB_RADIUS;
    const Fixed grid_widest = fixed_from_double(widest);
    const FeastFish *eater = NULL;
    double least = widest;
    for (uint32_t i = 0; i < game->fish_count; i++) {
        const FeastFish *fish = &game->fish[i];
        const Player *player = &game->base.players[i];
        if (!grid_near(fish->position, food->position, grid_widest) || !player->present ||
            feast_is_dazed(fish))
            continue;
        double radius = feast_fish_radius(player->score);
        Vec2 forward = vec2_scale(trig_direction(feast_fish_angle(fish)), HEAD_OFFSET * radius);
        Vec2 head = vec2_add(grid_vec2(fish->position), forward);
        double distance = vec2_distance(head, grid_vec2(food->position));
        if (distance < least && distance < HEAD_RADIUS * radius + FEAST_CRUMB_RADIUS) {
            eater = fish;
            least = distance;
        }
    }
    return eater;
}

static void eat(Feast *game)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->food_count; i++) {
        FeastFood food = game->food[i];
        food.wait -= food.wait > 0;
        const FeastFish *eater = food.wait == 0 ? eater_of(game, &food) : NULL;
        if (eater != NULL)
            world_add_score(game, eater->player, food.shrimp ? FEAST_SHRIMP_POINTS : 1);
        else if (outwardness(game, grid_vec2(food.position)) <= 1) /* the bowl may be shrinking */
            game->food[kept++] = food;
    }
    game->food_count = kept;
}

/* No food is added while much is uneaten. That keeps a race for it, and room for dropped food. */
static bool is_feeding_time(const Feast *game)
{
    double rate = PINCHES_PER_FISH_SECOND * (game->fish_count + 1);
    if (world_ticks_left(game) <= FEAST_FINALE_TICKS)
        rate *= 2;
    uint32_t interval = (uint32_t)(TICKS_PER_SECOND / rate);
    return game->food_count <= game->fish_count / 2 ||
           (game->base.tick % interval == 0 && game->food_count < 6 + 3 * game->fish_count);
}

void feast_feed(Feast *game)
{
    eat(game);
    if (is_feeding_time(game))
        sprinkle(game);
}
