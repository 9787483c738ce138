#include "common/world.h"

#include "common/state.h"

const char *const SKILL_NAMES[] = {"easy", "normal", "hard", NULL};

static const Field INPUT_FIELDS[] = {
    NUMBER_FIELD("move", Input, move, .min = -1, .max = 1),
    NUMBER_FIELD("move_y", Input, move_y, .min = -1, .max = 1),
    NUMBER_FIELD("launch", Input, launch),
    NUMBER_FIELD("pause", Input, pause),
    NUMBER_FIELD("aiming", Input, aiming),
    NUMBER_FIELD("touching", Input, touching),
    NUMBER_FIELD("hovering", Input, hovering),
    FIXED_FIELD("target", Input, target),
    FIXED_FIELD("x", Input, x),
    FIXED_FIELD("y", Input, y),
    END_OF_FIELDS,
};

const Field PLAYER_FIELDS[] = {
    NUMBER_FIELD("player", Player, player, .max = MAX_PLAYERS - 1),
    NUMBER_FIELD("present", Player, present, .initial = 1),
    NUMBER_FIELD("idle", Player, idle),
    OBJECT_FIELD("input", Player, input, INPUT_FIELDS),
    NUMBER_FIELD("score", Player, score),
    END_OF_FIELDS,
};

/* Where the player is in the list, or would go. */
static uint32_t place_of(const WorldBase *base, int player)
{
    uint32_t place = 0;
    while (place < base->player_count && base->players[place].player < player)
        place++;
    return place;
}

const Player *world_player(const void *state, int player)
{
    const WorldBase *base = state;
    uint32_t place = place_of(base, player);
    bool seated = place < base->player_count && base->players[place].player == player;
    return seated ? &base->players[place] : NULL;
}

static Player *player_to_change(void *state, int player)
{
    return (Player *)world_player(state, player);
}

void world_start(const World *world, void *state, uint32_t seed, Bytes content)
{
    memory_clear(state, world->state_size);
    ((WorldBase *)state)->seed = seed;
    world->start(state, content);
}

void world_step(const World *world, void *state, Bytes content)
{
    WorldBase *base = state;
    base->tick++;
    /* Idleness is counted in seconds: a count of ticks would put every twitch on the wire twice. */
    if (base->tick % TICKS_PER_SECOND == 0) {
        for (uint32_t i = 0; i < base->player_count; i++)
            base->players[i].idle += base->players[i].idle < UINT8_MAX;
    }
    world->step(state, content);
}

void world_join(const World *world, void *state, int player)
{
    WorldBase *base = state;
    if (player < 0 || player >= MAX_PLAYERS || world_player(state, player) != NULL)
        return;
    uint32_t place = place_of(base, player);
    ARRAY_INSERT(base->players, base->player_count, place);
    base->players[place] = (Player){.player = (uint8_t)player, .present = true};
    if (world->join != NULL)
        world->join(state, player);
}

void world_leave(const World *world, void *state, int player)
{
    WorldBase *base = state;
    if (world_player(state, player) == NULL)
        return;
    uint32_t place = place_of(base, player);
    ARRAY_REMOVE(base->players, base->player_count, place);
    if (world->leave != NULL)
        world->leave(state, player);
}

void world_set_input(void *state, int player, Input input)
{
    Player *seat = player_to_change(state, player);
    if (seat != NULL && !input_equal(seat->input, input)) {
        seat->input = input;
        seat->idle = 0;
    }
}

void world_set_present(void *state, int player, bool present)
{
    Player *seat = player_to_change(state, player);
    if (seat != NULL)
        *seat = (Player){.player = seat->player, .present = present, .score = seat->score};
}

void world_add_score(void *state, int player, uint32_t points)
{
    Player *seat = player_to_change(state, player);
    if (seat != NULL)
        seat->score = points < UINT32_MAX - seat->score ? seat->score + points : UINT32_MAX;
}

const char *world_check(const World *world, const void *state)
{
    const Field *fault = state_out_of_bounds(world->fields, state);
    if (fault != NULL)
        return fault->name;
    const WorldBase *base = state;
    for (uint32_t i = 1; i < base->player_count; i++) {
        if (base->players[i].player <= base->players[i - 1].player)
            return "players: each must appear once, in order of number";
    }
    return world->check != NULL ? world->check(state) : NULL;
}

Bytes world_default_content(const World *world)
{
    return world->default_content != NULL ? world->default_content() : (Bytes){0};
}
