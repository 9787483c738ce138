#include "clients/core/timeline/demonstration.h"

#include "clients/core/net/clock.h"

enum {
    /* It opens in the middle of play, past any countdown and with something on the field. */
    HEAD_START_TICKS = 5 * TICKS_PER_SECOND,
};

static void step(const World *world, AnyState *state)
{
    for (uint32_t i = 0; i < state->base.player_count; i++) {
        int player = state->base.players[i].player;
        Input input = world->bot(state, player, SKILL_NORMAL);
        /* Bots leave a final result up for people to read, and here there are none. */
        input.launch |= world->outcome != NULL && world->outcome(state).over;
        world_set_input(state, player, input);
    }
    world_step(world, state, world_default_content(world));
}

void demonstration_start(Demonstration *demonstration, const Scene *scene, int bots, uint32_t seed,
                         Timeline *timeline, SeatList *roster)
{
    const World *world = scene->world;
    AnyState *state = &demonstration->state;
    world_start(world, state, seed, world_default_content(world));
    for (int player = 0; player < bots && player < MAX_PLAYERS; player++) {
        world_join(world, state, player);
        roster->players[player] = (RosterEntry){.seated = true, .bot = true, .connected = true};
    }
    for (int tick = 0; tick < HEAD_START_TICKS; tick++)
        step(world, state);
    demonstration->position = 0;
    timeline_show(timeline, scene, state, 0, STATE_CONFIRMED);
}

void demonstration_advance(Demonstration *demonstration, Timeline *timeline, double elapsed_ms)
{
    demonstration->position += ticks_of_ms(elapsed_ms);
    while ((double)timeline->tick < demonstration->position) {
        step(timeline->scene->world, &demonstration->state);
        timeline_show(timeline, timeline->scene, &demonstration->state, timeline->tick + 1,
                      STATE_CONFIRMED);
    }
    timeline_place(timeline, demonstration->position);
}
