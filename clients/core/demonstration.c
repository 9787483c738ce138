#include "clients/core/demonstration.h"

#include "clients/core/net/clock.h"

enum {
    /* It opens in the middle of play, past any countdown and with something on the field. */
    HEAD_START_TICKS = 5 * TICKS_PER_SECOND,
};

/* Bots play every seat but `me`. */
static void step(const Scene *scene, AnyState *state, int me)
{
    const World *world = scene->world;
    for (uint32_t i = 0; i < state->base.player_count; i++) {
        int player = state->base.players[i].player;
        if (player == me)
            continue;
        Input input = world->bot(state, player, me == NO_PLAYER ? SKILL_NORMAL : SKILL_EASY);
        /* Bots leave a final result up for people to read, and here nobody wants to. */
        input.launch |= world->outcome != NULL && world->outcome(state).over;
        world_set_input(state, player, input);
    }
    world_step(world, state, scene_demo_content(scene));
}

static void deal(Demonstration *demonstration, uint32_t seed)
{
    const Scene *scene = demonstration->cast.scene;
    const World *world = scene->world;
    AnyState *state = &demonstration->state;
    world_start(world, state, seed, scene_demo_content(scene));
    for (int player = 0; player < demonstration->seats; player++)
        world_join(world, state, player);
    int me = demonstration->cast.me;
    for (int tick = 0; tick < (me == NO_PLAYER ? HEAD_START_TICKS : COUNTDOWN_TICKS); tick++)
        step(scene, state, me);
}

void demonstration_start(Demonstration *demonstration, Cast cast, uint32_t seed, Timeline *timeline,
                         SeatList *roster)
{
    const World *world = cast.scene->world;
    demonstration->cast = cast;
    demonstration->seats = (int)scalar_clamp((double)cast.bots + (cast.me != NO_PLAYER),
                                             world_min_players(world), world_max_players(world));
    for (int player = 0; player < demonstration->seats; player++)
        roster->players[player] =
            (RosterEntry){.seated = true, .bot = player != cast.me, .connected = true};
    deal(demonstration, seed);
    demonstration->position = 0;
    timeline->me = cast.me;
    timeline_show(timeline, cast.scene, &demonstration->state, 0, STATE_CONFIRMED);
}

void demonstration_advance(Demonstration *demonstration, Timeline *timeline,
                           InputSource *input_source, double elapsed_ms)
{
    Cast cast = demonstration->cast;
    AnyState *state = &demonstration->state;
    demonstration->position += ticks_of_ms(elapsed_ms);
    while ((double)timeline->tick < demonstration->position) {
        world_set_input(state, cast.me, input_source_take(input_source, timeline));
        step(cast.scene, state, cast.me);
        if (world_is_over(state))
            deal(demonstration, state->base.seed + 1);
        timeline_show(timeline, cast.scene, state, timeline->tick + 1, STATE_CONFIRMED);
    }
    timeline_place(timeline, demonstration->position);
}
