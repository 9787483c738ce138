#include "clients/core/demonstration.h"

#include "clients/core/net/clock.h"

enum {
    /* It opens in the middle of play, past any countdown and with something on the field. */
    HEAD_START_TICKS = 5 * TICKS_PER_SECOND,
};

static bool is_steered(Cast cast)
{
    return cast.me != NO_PLAYER && !cast.teaches;
}

/* The viewer's seat has the easiest rivals, and the best teacher. */
static Skill skill_of(Cast cast, int player)
{
    return cast.me == NO_PLAYER ? SKILL_NORMAL : player == cast.me ? SKILL_HARD : SKILL_EASY;
}

/* Bots play every seat that the devices do not. */
static void step(Demonstration *demonstration)
{
    Cast cast = demonstration->cast;
    const World *world = cast.scene->world;
    AnyState *state = &demonstration->state;
    for (uint32_t i = 0; i < state->base.player_count; i++) {
        int player = state->base.players[i].player;
        if (player == cast.me && is_steered(cast))
            continue;
        Input input = world->bot(state, player, skill_of(cast, player));
        if (player == cast.me)
            lesson_follow(&demonstration->lesson, input);
        /* Bots leave a final result up for people to read, and here nobody wants to. */
        input.launch |= world->outcome != NULL && world->outcome(state).over;
        world_set_input(state, player, input);
    }
    world_step(world, state, scene_demo_content(cast.scene));
}

/* The seats in use begin with the viewer's. */
static int nth_seat(Cast cast, int n)
{
    return (n + (cast.me != NO_PLAYER ? cast.me : 0)) % (int)world_max_players(cast.scene->world);
}

static void deal(Demonstration *demonstration, uint32_t seed)
{
    const Scene *scene = demonstration->cast.scene;
    const World *world = scene->world;
    AnyState *state = &demonstration->state;
    world_start(world, state, seed, scene_demo_content(scene));
    for (int n = 0; n < demonstration->seats; n++)
        world_join(world, state, nth_seat(demonstration->cast, n));
    int ticks = is_steered(demonstration->cast) ? COUNTDOWN_TICKS : HEAD_START_TICKS;
    for (int tick = 0; tick < ticks; tick++)
        step(demonstration);
}

void demonstration_start(Demonstration *demonstration, Cast cast, uint32_t seed, Timeline *timeline,
                         SeatList *roster)
{
    const World *world = cast.scene->world;
    demonstration->cast = cast;
    demonstration->lesson = (Lesson){0};
    demonstration->seats = (int)scalar_clamp((double)cast.bots + (cast.me != NO_PLAYER),
                                             world_min_players(world), world_max_players(world));
    for (int n = 0; n < demonstration->seats; n++)
        roster->players[nth_seat(cast, n)] =
            (RosterEntry){.seated = true, .bot = nth_seat(cast, n) != cast.me, .connected = true};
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
        if (is_steered(cast))
            world_set_input(state, cast.me, input_source_take(input_source, timeline));
        step(demonstration);
        if (world_is_over(state))
            deal(demonstration, state->base.seed + 1);
        timeline_show(timeline, cast.scene, state, timeline->tick + 1, STATE_CONFIRMED);
    }
    timeline_place(timeline, demonstration->position);
}
