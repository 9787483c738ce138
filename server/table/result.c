#include "server/table/result.h"

#include "common/text.h"

/* Lower is better. Those who stayed have twice the world's place. One who left ties with the best
 * stayer who has the same score, or else takes the odd rank before the best whom they outscored. */
static uint32_t rank_of(const GameResult *result, const Placing *placing)
{
    const uint8_t *places = result->outcome.places;
    if (!placing->left)
        return 2 * places[placing->player];
    uint32_t rank = UINT32_MAX;
    for (const Placing *other = result->places; other < result->places + result->count; other++) {
        uint32_t beside = 2 * places[other->player];
        if (beside > 0 && placing->score > other->score)
            beside--;
        if (!other->left && placing->score >= other->score && beside < rank)
            rank = beside;
    }
    return rank;
}

static uint32_t place_of(const GameResult *result, const uint32_t *ranks, uint32_t own)
{
    uint32_t place = 1;
    for (uint32_t i = 0; i < result->count; i++) {
        /* Where the world gave no place, the score tells. */
        bool by_score = ranks[own] == 0 || ranks[own] % 2 == 1;
        bool outscored = result->places[i].score > result->places[own].score;
        place += ranks[i] < ranks[own] || (ranks[i] == ranks[own] && by_score && outscored);
    }
    return result->outcome.kind == OUTCOME_TOGETHER ? 1 : place;
}

static bool comes_before(const Placing *a, const Placing *b)
{
    return a->place != b->place ? a->place < b->place : a->score > b->score;
}

void game_result_close(GameResult *result, const World *world, const void *state,
                       const char *replay)
{
    result->outcome = world_outcome(world, state);
    game_result_place(result, world, state, replay);
}

void game_result_place(GameResult *result, const World *world, const void *state,
                       const char *replay)
{
    const Contest *contest = &((const WorldBase *)state)->contest;
    result->world = world;
    result->teams = contest->team_count;
    for (uint32_t team = 0; team < result->teams; team++)
        result->team_scores[team] = contest->teams[team].score;
    text_copy(result->replay, sizeof result->replay, replay);

    uint32_t ranks[MAX_PLACINGS];
    for (uint32_t i = 0; i < result->count; i++)
        ranks[i] = rank_of(result, &result->places[i]);
    for (uint32_t i = 0; i < result->count; i++)
        result->places[i].place = place_of(result, ranks, i);
    for (uint32_t i = 1; i < result->count; i++) {
        Placing placing = result->places[i];
        uint32_t to = i;
        for (; to > 0 && comes_before(&placing, &result->places[to - 1]); to--)
            result->places[to] = result->places[to - 1];
        result->places[to] = placing;
    }
}

uint32_t game_result_team_place(const GameResult *result, uint32_t team)
{
    int winner = result->outcome.winning_team;
    uint32_t place = 1;
    for (uint32_t other = 0; other < result->teams && (int)team != winner; other++)
        place += (int)other == winner || result->team_scores[other] > result->team_scores[team];
    return place;
}

cJSON *game_result_placing_json(const GameResult *result, const Placing *placing)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "place", placing->place);
    cJSON_AddNumberToObject(json, "player", placing->player);
    cJSON_AddStringToObject(json, "name", placing->name);
    cJSON_AddNumberToObject(json, "score", placing->score);
    if (placing->guest != 0)
        cJSON_AddNumberToObject(json, "guest", placing->guest);
    if (placing->guest != 0 && result->round != 0)
        cJSON_AddNumberToObject(json, "points", placing->points);
    uint32_t count = result->round != 0 ? world_tally_count(result->world) : 0;
    cJSON *tallies = count > 0 ? cJSON_AddObjectToObject(json, "tallies") : NULL;
    for (uint32_t i = 0; i < count; i++)
        cJSON_AddNumberToObject(tallies, result->world->tallies[i].name, placing->tallies[i]);
    if (result->teams > 0)
        cJSON_AddNumberToObject(json, "team", placing->team);
    if (placing->bot)
        cJSON_AddTrueToObject(json, "bot");
    if (placing->left)
        cJSON_AddTrueToObject(json, "left");
    return json;
}

void game_result_write_teams(const GameResult *result, cJSON *object)
{
    double totals[MAX_TEAMS], others[MAX_TEAMS];
    bool has_others = false;
    for (uint32_t team = 0; team < result->teams; team++) {
        others[team] = totals[team] = result->team_scores[team];
        others[team] -= result->row_scores[team];
        for (uint32_t i = 0; i < result->count && result->players == 0; i++)
            others[team] -= result->places[i].team == team ? result->places[i].score : 0;
        has_others |= others[team] != 0;
    }
    int count = (int)result->teams;
    if (count > 0)
        cJSON_AddItemToObject(object, "team_scores", cJSON_CreateDoubleArray(totals, count));
    if (has_others)
        cJSON_AddItemToObject(object, "other_scores", cJSON_CreateDoubleArray(others, count));
}

static void write_outcome(const GameResult *result, cJSON *object)
{
    const Outcome *outcome = &result->outcome;
    cJSON_AddStringToObject(object, "kind", OUTCOME_KIND_NAMES[outcome->kind]);
    if (outcome->kind == OUTCOME_TOGETHER || outcome->has_goal)
        cJSON_AddBoolToObject(object, "won", outcome->won);
    if (outcome->kind == OUTCOME_TOGETHER)
        cJSON_AddNumberToObject(object, "level", outcome->level);
    if (result->players > 0)
        cJSON_AddNumberToObject(object, "players", result->players);
    if (outcome->kind == OUTCOME_TEAMS && outcome->winning_team != NO_TEAM)
        cJSON_AddNumberToObject(object, "winning_team", outcome->winning_team);
    game_result_write_teams(result, object);
}

Placing *game_result_find(GameResult *result, uint32_t guest)
{
    for (uint32_t i = 0; result != NULL && i < result->count; i++) {
        if (result->places[i].guest == guest)
            return &result->places[i];
    }
    return NULL;
}

void game_result_write(const GameResult *result, cJSON *object)
{
    if (result->round != 0) {
        cJSON_AddNumberToObject(object, "round", result->round);
        cJSON_AddNumberToObject(object, "heat", result->heat);
    }
    cJSON_AddStringToObject(object, "world", result->world->name);
    cJSON_AddStringToObject(object, "mode", result->world->mode);
    if (result->replay[0] != '\0')
        cJSON_AddStringToObject(object, "replay", result->replay);
    if (result->skipped)
        cJSON_AddTrueToObject(object, "skipped");
    if (result->failed)
        cJSON_AddTrueToObject(object, "failed");
    if (result->abandoned)
        cJSON_AddTrueToObject(object, "abandoned");
    write_outcome(result, object);
    cJSON *places = cJSON_AddArrayToObject(object, "places");
    for (uint32_t i = 0; i < result->count; i++)
        cJSON_AddItemToArray(places, game_result_placing_json(result, &result->places[i]));
}

static void archive_outcome(Outcome *outcome, Archive *archive)
{
    archive_flag(archive, &outcome->over);
    archive_flag(archive, &outcome->won);
    archive_number(archive, &outcome->level, UINT32_MAX);
    uint32_t kind = outcome->kind;
    archive_number(archive, &kind, OUTCOME_TEAMS);
    outcome->kind = (OutcomeKind)kind;
    uint32_t winner = (uint32_t)(outcome->winning_team - NO_TEAM);
    archive_number(archive, &winner, MAX_TEAMS);
    outcome->winning_team = (int)winner + NO_TEAM;
}

static void archive_placing(Placing *placing, Archive *archive)
{
    archive_text(archive, placing->name, sizeof placing->name);
    archive_number(archive, &placing->player, MAX_SEATS - 1);
    archive_number(archive, &placing->team, MAX_TEAMS - 1);
    archive_number(archive, &placing->score, UINT32_MAX);
    archive_flag(archive, &placing->bot);
    archive_flag(archive, &placing->left);
    archive_number(archive, &placing->place, MAX_PANELS * MAX_PLACINGS);
    archive_number(archive, &placing->guest, UINT32_MAX);
    archive_number(archive, &placing->points, UINT32_MAX);
}

void game_result_archive_crowd(GameResult *result, Archive *archive)
{
    archive_flag(archive, &result->outcome.has_goal);
    archive_number(archive, &result->players, MAX_PANELS * MAX_PLACINGS);
    for (uint32_t team = 0; team < result->teams; team++)
        archive_number(archive, &result->row_scores[team], UINT32_MAX);
}

void game_result_archive(GameResult *result, Archive *archive, const World *const *worlds)
{
    archive_world(archive, &result->world, worlds);
    archive_outcome(&result->outcome, archive);
    archive_number(archive, &result->teams, MAX_TEAMS);
    for (uint32_t team = 0; team < result->teams; team++)
        archive_number(archive, &result->team_scores[team], UINT32_MAX);
    archive_flag(archive, &result->abandoned);
    uint32_t unplayed = result->skipped + result->failed;
    archive_number(archive, &unplayed, 2);
    result->skipped = unplayed > 0;
    result->failed = unplayed > 1;
    archive_text(archive, result->replay, sizeof result->replay);
    archive_number(archive, &result->round, UINT32_MAX);
    archive_number(archive, &result->heat, UINT32_MAX);
    archive_number(archive, &result->count, MAX_PLACINGS);
    for (uint32_t i = 0; i < result->count; i++)
        archive_placing(&result->places[i], archive);
}

void game_result_archive_tallies(GameResult *result, Archive *archive)
{
    for (uint32_t i = 0; i < result->count; i++) {
        for (int tally = 0; tally < MAX_TALLIES; tally++)
            archive_number(archive, &result->places[i].tallies[tally], UINT32_MAX);
    }
}
