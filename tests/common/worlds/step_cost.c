/* A whole game of four Breakout bots, for callgrind to count world_step in. Prints its steps. */
#include "common/worlds/breakout/classic/breakout.h"

#include <stdio.h>

enum {
    PLAYERS = 4,
    MAX_TICKS = 60 * 60 * TICKS_PER_SECOND,
};

int main(void)
{
    static Breakout game;
    world_start(&BREAKOUT_WORLD, &game, 1, (Bytes){0});
    for (int player = 0; player < PLAYERS; player++)
        world_join(&BREAKOUT_WORLD, &game, player);
    while (game.phase != BREAKOUT_WON && game.base.tick < MAX_TICKS) {
        for (int player = 0; player < PLAYERS; player++)
            world_set_input(&game, player, BREAKOUT_WORLD.bot(&game, player, SKILL_NORMAL));
        world_step(&BREAKOUT_WORLD, &game, (Bytes){0});
    }
    printf("steps: %u\n", game.base.tick);
    return 0;
}
