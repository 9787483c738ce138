#include "common/world.h"

#include "common/sentence.h"
#include "common/state.h"

const char *const SKILL_NAMES[] = {N_("easy"), N_("normal"), N_("hard"), NULL};

uint32_t world_min_players(const World *world)
{
    return world->min_players > 0 ? world->min_players : 1;
}

uint32_t world_max_players(const World *world)
{
    return world->max_players > 0 ? world->max_players : MAX_PLAYERS;
}

uint32_t world_button_count(const World *world)
{
    uint32_t count = 0;
    while (count < MAX_BUTTONS && world->buttons[count].name != NULL)
        count++;
    return count;
}

uint32_t world_tally_count(const World *world)
{
    uint32_t count = 0;
    while (count < MAX_TALLIES && world->tallies[count].count != NULL)
        count++;
    return count;
}

bool world_has_outcome(const World *world)
{
    return world->outcome != NULL || world->seconds > 0;
}

const ContentKind *world_content_kind(const World *world)
{
    if (!world->default_content)
        return NULL;
    return world->content != NULL ? world->content : &LBREAKOUT2_LEVELS;
}

Bytes world_default_content(const World *world)
{
#ifdef CAROM_WITHOUT_CONTENT
    (void)world;
    return (Bytes){0};
#else
    return world->default_content != NULL ? world->default_content() : (Bytes){0};
#endif
}

const World *world_find(const World *const *worlds, const char *name, const char *mode)
{
    for (const World *const *world = worlds; *world != NULL; world++) {
        if (string_equal((*world)->name, name) &&
            (mode[0] == '\0' || string_equal((*world)->mode, mode)))
            return *world;
    }
    return NULL;
}

void world_prepare(const World *world, void *state, uint32_t seed, uint32_t seconds, uint32_t teams)
{
    WorldBase *base = state;
    memory_clear(state, world->state_size);
    base->seed = seed;
    for (const Field *field = world->fields; field->name != NULL; field++) {
        if (field->label != NULL)
            field_set_number(field, state, field->initial);
    }

    Contest *contest = &base->contest;
    contest->team_count = teams >= 2 && teams <= world->max_teams ? teams : world->min_teams;
    contest->seconds = seconds < MAX_SECONDS ? seconds : MAX_SECONDS;
    contest->first_tick = world->seconds > 0 && seconds > 0 ? COUNTDOWN_TICKS : 0;
    contest->last_tick = contest->first_tick + contest->seconds * TICKS_PER_SECOND;
}

void world_start(const World *world, void *state, uint32_t seed, Bytes content)
{
    world_prepare(world, state, seed, world->seconds, world->min_teams);
    world->start(state, content);
}

void world_step(const World *world, void *state, Bytes content)
{
    WorldBase *base = state;
    if (world_is_over(state))
        return;
    base->tick++;
    /* Idle time is counted in seconds. A count of ticks would be reset by every change of input,
     * and so cost bits in the stream each time. */
    if (base->tick % TICKS_PER_SECOND == 0) {
        for (uint32_t i = 0; i < base->player_count; i++)
            base->players[i].idle += base->players[i].idle < UINT8_MAX;
    }
    world->step(state, content);
}

void world_resume(const World *world, void *state)
{
    WorldBase *base = state;
    uint32_t left = world_ticks_left(state);
    if (world->seconds > 0 && left > 0) {
        base->contest.first_tick = base->tick + COUNTDOWN_TICKS;
        base->contest.last_tick = base->contest.first_tick + left;
    }
    if (world->resume != NULL && !world_is_over(state))
        world->resume(state);
}

static int smallest_team(const WorldBase *base)
{
    int smallest = 0;
    for (int team = 1; team < (int)base->contest.team_count; team++) {
        if (world_team_size(base, team) < world_team_size(base, smallest))
            smallest = team;
    }
    return smallest;
}

void world_join_team(const World *world, void *state, int player, int team)
{
    WorldBase *base = state;
    if ((uint32_t)player >= world_max_players(world) || world_player(state, player) != NULL)
        return;
    if ((uint32_t)team >= base->contest.team_count)
        team = smallest_team(base);
    uint32_t index = world_player_index(base, player);
    ARRAY_INSERT(base->players, base->player_count, index);
    base->players[index] =
        (Player){.player = (uint8_t)player, .present = true, .team = (uint8_t)team};
    if (world->join != NULL)
        world->join(state, player);
}

void world_join(const World *world, void *state, int player)
{
    world_join_team(world, state, player, NO_TEAM);
}

void world_leave(const World *world, void *state, int player)
{
    WorldBase *base = state;
    if (world_player(state, player) == NULL)
        return;
    uint32_t index = world_player_index(base, player);
    ARRAY_REMOVE(base->players, base->player_count, index);
    if (world->leave != NULL)
        world->leave(state, player);
}

Input world_allowed_input(const World *world, Input input)
{
    input.buttons &= (uint8_t)((1U << world_button_count(world)) - 1);
    return input;
}

Outcome world_outcome(const World *world, const void *state)
{
    if (world->outcome == NULL)
        return outcome_by_score(state);
    Outcome outcome = world->outcome(state);
    outcome.over |= world_is_over(state);
    return outcome;
}

static const char *check_players(const World *world, const WorldBase *base)
{
    uint32_t teams = base->contest.team_count;
    if (teams == 1 || teams < world->min_teams || teams > world->max_teams)
        return "contest: this world is not played with that many teams";
    for (uint32_t i = 0; i < base->player_count; i++) {
        const Player *player = &base->players[i];
        if (i > 0 && player->player <= player[-1].player)
            return "players: each must appear once, in order of number";
        if (player->player >= world_max_players(world))
            return "players: this world has no seat of that number";
        if (player->team > 0 && player->team >= teams)
            return "players: each must be in a team that the game has";
    }
    return NULL;
}

const char *world_check(const World *world, const void *state)
{
    const Field *field = state_out_of_bounds(world->fields, state);
    if (field != NULL)
        return field->name;
    const char *fault = check_players(world, state);
    return fault == NULL && world->check != NULL ? world->check(state) : fault;
}
