/* Plays a full room of hard bots in the world of that index, for callgrind to count. */
#include "common/state.h"
#include "common/worlds.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICKS = 60 * TICKS_PER_SECOND,
};

static AnyState state;

/* `make room-cost` counts what happens within this, by its name. */
void let_bots_think(const World *world);

__attribute__((noinline)) void let_bots_think(const World *world)
{
    for (int player = 0; player < (int)state.base.player_count; player++)
        world_set_input(&state, player, world->bot(&state, player, SKILL_HARD));
}

int main(int count, char **arguments)
{
    const World *const *world = WORLDS;
    for (long index = count > 1 ? strtol(arguments[1], NULL, 10) : 0; index > 0 && *world; index--)
        world++;
    if (*world == NULL)
        return 1;
    Bytes content = world_default_content(*world);
    world_start(*world, &state, 1, content);
    for (int player = 0; player < (int)world_max_players(*world); player++)
        world_join(*world, &state, player);
    for (int tick = 0; tick < TICKS; tick++) {
        let_bots_think(*world);
        world_step(*world, &state, content);
    }
    printf("room: %s/%s %u %d %016llx\n", (*world)->name, (*world)->mode, state.base.player_count,
           TICKS, (unsigned long long)state_hash((*world)->fields, &state));
    return 0;
}
