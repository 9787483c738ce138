#include "common/worlds/breakout/arcade/gun.h"

#include "common/worlds/breakout/arcade/bricks.h"

enum {
    RELOAD_TICKS = 12,
    SHOT_RISE = 3 * FIXED_ONE / 8, /* in a tick: less than a row, so that it skips none */
    ROW_HEIGHT = FIXED_ONE / 2,
};

static void fire(Arcade *game, const ArcadePaddle *paddle)
{
    if (game->shot_count == ARCADE_MAX_SHOTS)
        return;
    uint32_t round = game->clock / RELOAD_TICKS % ARCADE_SHOT_IDS;
    game->shots[game->shot_count++] = (ArcadeShot){
        .id = (uint8_t)(paddle->player * ARCADE_SHOT_IDS + round),
        .x = fixed_from_double(arcade_paddle_centre(paddle)),
        .y = fixed_from_double(arcade_paddle_top(game)),
    };
}

/* Returns whether the shot flies on. */
static bool step_shot(Arcade *game, ArcadeShot *shot)
{
    const ArcadeBricks *bricks = &game->bricks;
    shot->y -= SHOT_RISE;
    if (shot->y < 0)
        return false;
    int column = shot->x / FIXED_ONE;
    int row = shot->y / ROW_HEIGHT;
    int cell = row * bricks->columns + column;
    if (column >= bricks->columns || row >= bricks->rows || bricks->hits[cell] == 0)
        return true;
    arcade_strike(game, (uint32_t)cell, shot->id / ARCADE_SHOT_IDS, BLOW_PLAIN);
    return false;
}

void arcade_step_guns(Arcade *game)
{
    for (uint32_t i = game->shot_count; i-- > 0;) {
        if (!step_shot(game, &game->shots[i]))
            ARRAY_REMOVE(game->shots, game->shot_count, i);
    }
    for (uint32_t i = 0; i < game->paddle_count && game->clock % RELOAD_TICKS == 0; i++) {
        if (arcade_has(&game->paddles[i], BONUS_GUN))
            fire(game, &game->paddles[i]);
    }
}
