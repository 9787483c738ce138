#include "common/worlds/breakout/classic/bricks.h"

#define HOMING_DIVISOR 8

uint32_t breakout_bricks_left(const Breakout *game)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < game->bricks.count; i++)
        left += game->bricks.hits[i] > 0;
    return left;
}

void breakout_plan_homing(Breakout *game)
{
    game->homing = false;
    game->homing_at = breakout_bricks_left(game) / HOMING_DIVISOR;
}

void breakout_damage_brick(Breakout *game, uint32_t index)
{
    game->settled = true;
    if (--game->bricks.hits[index] > 0)
        return;
    uint32_t left = breakout_bricks_left(game);
    game->homing = game->crew > 1 && left <= game->homing_at;
    if (left == 0)
        breakout_enter(game, game->level == BREAKOUT_LEVELS ? BREAKOUT_WON : BREAKOUT_CLEARED);
}
