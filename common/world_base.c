#include "common/world_base.h"

#include "common/sentence.h"

const char *const TEAM_NAMES[] = {N_("Blue"), N_("Orange"), N_("Green"), N_("Pink"), NULL};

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
    NUMBER_FIELD("buttons", Input, buttons, .max = (1 << MAX_BUTTONS) - 1),
    END_OF_FIELDS,
};

const Field PLAYER_FIELDS[] = {
    NUMBER_FIELD("player", Player, player, .max = MAX_SEATS - 1),
    NUMBER_FIELD("present", Player, present, .initial = 1, .news = true),
    NUMBER_FIELD("idle", Player, idle),
    OBJECT_FIELD("input", Player, input, INPUT_FIELDS),
    NUMBER_FIELD("score", Player, score, .news = true),
    NUMBER_FIELD("team", Player, team, .max = MAX_TEAMS - 1),
    END_OF_FIELDS,
};

static const Field TEAM_FIELDS[] = {NUMBER_FIELD("score", Team, score, .news = true),
                                    END_OF_FIELDS};

const Field CONTEST_FIELDS[] = {
    NUMBER_FIELD("seconds", Contest, seconds, .max = MAX_SECONDS),
    NUMBER_FIELD("first_tick", Contest, first_tick, .news = true),
    NUMBER_FIELD("last_tick", Contest, last_tick, .news = true),
    LIST_FIELD("teams", Contest, teams, team_count, TEAM_FIELDS),
    END_OF_FIELDS,
};

uint32_t world_player_index(const void *state, int player)
{
    const WorldBase *base = state;
    /* Seats fill from 0, so a player's index is usually the same as their number. */
    if ((uint32_t)player < base->player_count && base->players[player].player == player)
        return (uint32_t)player;
    uint32_t index = 0;
    while (index < base->player_count && base->players[index].player < player)
        index++;
    return index;
}

const Player *world_player(const void *state, int player)
{
    const WorldBase *base = state;
    uint32_t index = world_player_index(state, player);
    bool seated = index < base->player_count && base->players[index].player == player;
    return seated ? &base->players[index] : NULL;
}

static Player *player_to_change(void *state, int player)
{
    return (Player *)world_player(state, player);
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
    if (seat != NULL) {
        seat->present = present;
        seat->idle = 0;
        seat->input = (Input){0};
    }
}

static Team *team_to_change(void *state, int team)
{
    Contest *contest = &((WorldBase *)state)->contest;
    return (uint32_t)team < contest->team_count ? &contest->teams[team] : NULL;
}

static void raise_score(uint32_t *score, uint32_t points)
{
    *score = points < UINT32_MAX - *score ? *score + points : UINT32_MAX;
}

static uint32_t lower_score(uint32_t *score, uint32_t points)
{
    uint32_t taken = points < *score ? points : *score;
    *score -= taken;
    return taken;
}

void world_add_team_score(void *state, int team, uint32_t points)
{
    Team *side = team_to_change(state, team);
    if (side != NULL && world_in_play(state))
        raise_score(&side->score, points);
}

void world_add_score(void *state, int player, uint32_t points)
{
    Player *seat = player_to_change(state, player);
    if (seat != NULL && world_in_play(state)) {
        raise_score(&seat->score, points);
        world_add_team_score(state, seat->team, points);
    }
}

uint32_t world_take_score(void *state, int player, uint32_t points)
{
    Player *seat = player_to_change(state, player);
    if (seat == NULL || !world_in_play(state))
        return 0;
    uint32_t taken = lower_score(&seat->score, points);
    Team *side = team_to_change(state, seat->team);
    if (side != NULL)
        lower_score(&side->score, taken);
    return taken;
}

int world_team(const void *state, int player)
{
    const WorldBase *base = state;
    const Player *seat = world_player(state, player);
    return seat != NULL && base->contest.team_count > 0 ? seat->team : NO_TEAM;
}

uint32_t world_team_size(const void *state, int team)
{
    const WorldBase *base = state;
    uint32_t size = 0;
    for (uint32_t i = 0; i < base->player_count; i++)
        size += base->contest.team_count > 0 && base->players[i].team == team;
    return size;
}

bool world_in_play(const void *state)
{
    const WorldBase *base = state;
    return base->tick >= base->contest.first_tick;
}

void world_finish(void *state)
{
    WorldBase *base = state;
    if (!world_in_play(state))
        base->contest.first_tick = base->tick;
    base->contest.last_tick = base->tick;
}

bool world_is_over(const void *state)
{
    const WorldBase *base = state;
    return base->contest.last_tick != 0 && base->tick >= base->contest.last_tick;
}

uint32_t world_ticks_left(const void *state)
{
    const WorldBase *base = state;
    uint32_t from = world_in_play(state) ? base->tick : base->contest.first_tick;
    uint32_t left = base->contest.last_tick > from ? base->contest.last_tick - from : 0;
    uint32_t whole = base->contest.seconds * TICKS_PER_SECOND;
    return left < whole ? left : whole;
}

uint32_t world_ticks_played(const void *state)
{
    const WorldBase *base = state;
    return base->contest.seconds * TICKS_PER_SECOND - world_ticks_left(state);
}
