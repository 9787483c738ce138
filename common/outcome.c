#include "common/outcome.h"

const char *const OUTCOME_KIND_NAMES[] = {"together", "places", "teams", NULL};

static int leading_team(const Contest *contest)
{
    int leader = NO_TEAM;
    uint32_t best = 0;
    for (uint32_t team = 0; team < contest->team_count; team++) {
        uint32_t score = contest->teams[team].score;
        if (score >= best)
            leader = score > best ? (int)team : NO_TEAM;
        best = score > best ? score : best;
    }
    return leader;
}

Outcome outcome_by_score(const void *state)
{
    const WorldBase *base = state;
    Outcome outcome = {.over = world_is_over(state),
                       .level = 1,
                       .kind = base->contest.team_count > 0 ? OUTCOME_TEAMS : OUTCOME_PLACES,
                       .winning_team = leading_team(&base->contest)};
    for (const Player *one = base->players; one < base->players + base->player_count; one++) {
        uint8_t place = 1;
        for (uint32_t i = 0; i < base->player_count; i++)
            place += base->players[i].score > one->score;
        outcome.places[one->player] = place;
    }
    return outcome;
}
