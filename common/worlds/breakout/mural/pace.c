#include "common/worlds/breakout/mural/pace.h"

#include "common/random.h"
#include "common/worlds/breakout/mural/wall.h"

#define GOAL_SHARE 0.96
#define FRENZY_SHARE 0.8
#define FIRST_SPEED 0.32
#define LAST_SPEED 0.48
#define GOLDEN_RATIO 0.6180339887498949

enum {
    SERVE_STREAM = 1,
    TOUGHNESS_STREAM = 2,
    MOST_SAVES_FOR_FIRE = 6,
    LEAST_FIRE_BRICKS = 3,
};

/* From 0 to 1. Some walls are tougher than others, so that a crowd cannot be sure of winning. */
static double toughness(const Mural *game)
{
    return random_draw(game->base.seed, TOUGHNESS_STREAM, 0);
}

/* In seconds of an ordinary crowd's play. The numbers in the next two are fitted by `make tuning`.
 */
static double work(const Mural *game)
{
    return game->base.contest.seconds * scalar_lerp(0.76, 1.12, toughness(game));
}

uint32_t mural_tough_bricks(const Mural *game)
{
    return (uint32_t)scalar_clamp(1.1 * (work(game) - 62), 0, MURAL_CELL_BRICKS);
}

/* A game that is too short even for a wall of plain bricks is won with fewer of them. */
uint32_t mural_goal(const Mural *game)
{
    double bricks = scalar_clamp(work(game) * (1.13 - 0.006 * scalar_min(work(game), 90)), 1,
                                 GOAL_SHARE * MURAL_CELL_BRICKS);
    return (uint32_t)(bricks * mural_wall_cells(game));
}

double mural_progress(const Mural *game)
{
    return scalar_min((double)game->broken / mural_goal(game), 1);
}

static double time_gone(const Mural *game)
{
    double ticks = game->base.contest.seconds * TICKS_PER_SECOND;
    return ticks > 0 ? scalar_min(game->clock / ticks, 1) : 0;
}

/* A crowd that is quick gets to the wild end too. */
static double wildness(const Mural *game)
{
    return scalar_max(time_gone(game), mural_progress(game));
}

bool mural_in_frenzy(const Mural *game)
{
    return wildness(game) >= FRENZY_SHARE;
}

double mural_ball_speed(const Mural *game)
{
    return scalar_lerp(FIRST_SPEED, LAST_SPEED, wildness(game));
}

/* A second ball comes to each cell in its turn, to some at once. A third comes to half of them, in
 * the frenzy. The turns are spread evenly over any part of the wall. */
static uint8_t balls_due(const Mural *game, double turn, double now)
{
    if (game->clock < TICKS_PER_SECOND * (1 + 2 * turn))
        return game->clock >= TICKS_PER_SECOND * turn;
    return 1 + (now >= 1.7 * turn - 0.6) + (turn < 0.3 && now >= FRENZY_SHARE + turn / 10);
}

void mural_balls_due(const Mural *game, uint8_t due[MURAL_MAX_CELLS])
{
    double first_turn = random_draw(game->base.seed, SERVE_STREAM, 0), now = wildness(game);
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        double turn = first_turn + GOLDEN_RATIO * mural_cell_on_wall(game, cell);
        due[cell] = balls_due(game, turn - scalar_floor(turn), now);
    }
}

/* How many steps of help a crowd that is behind the clock gets. A tough wall is slower to help. */
static double help(const Mural *game)
{
    return (time_gone(game) - mural_progress(game) - scalar_lerp(-0.17, 0.11, toughness(game))) /
           0.02;
}

uint32_t mural_saves_for_fire(const Mural *game)
{
    return (uint32_t)scalar_clamp(MOST_SAVES_FOR_FIRE + 1 - help(game), 1, MOST_SAVES_FOR_FIRE);
}

uint32_t mural_fire_bricks(const Mural *game)
{
    return (uint32_t)scalar_clamp(LEAST_FIRE_BRICKS + help(game) - MOST_SAVES_FOR_FIRE,
                                  LEAST_FIRE_BRICKS, MURAL_MAX_FIRE_BRICKS);
}
