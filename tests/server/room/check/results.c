#include "tests/server/room/check/results.h"

#include "common/worlds.h"
#include "common/worlds/breakout/mural/state.h"
#include "proto/replay.h"
#include "server/base/allocate.h"
#include "server/storage/replay_file.h"

static bool same_at(const cJSON *a, const cJSON *b, const char *key)
{
    return item_in(a, key) == item_in(b, key) ||
           cJSON_Compare(item_in(a, key), item_in(b, key), true);
}

static bool same_but_for(const cJSON *a, const cJSON *b, const char *key)
{
    bool same = cJSON_GetArraySize(a) == cJSON_GetArraySize(b);
    for (const cJSON *item = a->child; same && item != NULL; item = item->next)
        same = string_equal(item->string, key) || same_at(a, b, item->string);
    return same;
}

static bool names_agree(Evening *evening, const cJSON *row, const cJSON *other)
{
    bool same = same_at(row, other, "name");
    evening->sights[SIGHT_MODERATED_NAME] += !same;
    return same || evening->guests[guest_in(evening, row)].moderated_ms > 0;
}

bool results_rows_agree(Evening *evening, const cJSON *a, const cJSON *b, const char *key)
{
    const cJSON *other = first_in(b, key);
    EACH_IN(row, a, key)
    {
        if (other == NULL || !same_but_for(row, other, "name") || !names_agree(evening, row, other))
            return false;
        other = other->next;
    }
    return other == NULL;
}

bool results_agree(Evening *evening, const cJSON *a, const cJSON *b, const char *key)
{
    return same_but_for(a, b, key) && results_rows_agree(evening, a, b, key);
}

static void judge_name(Evening *evening, uint32_t id, const char *name, const char *view)
{
    const KnownGuest *guest = &evening->guests[id];
    REQUIRE(evening,
            name[0] != 'N' || strtoul(name + 1, NULL, 10) >= guest->first_allowed_name ||
                venue_now_ms() - guest->moderated_ms < TOLD_MS,
            "the name %s of guest %u, which a host replaced, is still in %s", name, id, view);
}

void results_judge_names(Evening *evening, const cJSON *object, const char *key, const char *view)
{
    EACH_IN(row, object, key)
    judge_name(evening, guest_in(evening, row), string_in(row, "name"), view);
}

static int score_of_rows(const cJSON *result, int team)
{
    int sum = 0;
    EACH_IN(row, result, "places")
    sum += int_in(row, "team") == team ? int_in(row, "score") : 0;
    return sum;
}

/* The result of a wall of panels lists only its leaders. */
static bool lists_everyone(const cJSON *result)
{
    return int_in(result, "players") <= cJSON_GetArraySize(item_in(result, "places"));
}

void results_require_rows_for_all_points(Evening *evening, const cJSON *result)
{
    /* In Mural a brick also scores for the team whose cell it is in. */
    EACH_IN(other, result, "other_scores")
    {
        REQUIRE(evening,
                says(result, "mode", "mural") ? other->valueint % MURAL_TEAM_POINTS == 0
                                              : other->valueint == 0,
                "a team has %d points that belong to no row", other->valueint);
    }
}

static void judge_teams(Evening *evening, const cJSON *result)
{
    const cJSON *winner =
        cJSON_GetArrayItem(item_in(result, "team_scores"), int_in(result, "winning_team"));
    int team = 0;
    EACH_IN(total, result, "team_scores")
    {
        const cJSON *other = cJSON_GetArrayItem(item_in(result, "other_scores"), team);
        int rest = other != NULL ? other->valueint : 0;
        int unlisted = total->valueint - rest - score_of_rows(result, team);
        REQUIRE(evening, rest >= 0 && (lists_everyone(result) ? unlisted == 0 : unlisted >= 0),
                "the rows of team %d do not add up to its total", team);
        REQUIRE(evening, winner == NULL || winner == total || winner->valueint > total->valueint,
                "the winning team has not got the most points");
        evening->sights[SIGHT_TEAM_RESULT] += total->valueint > 0;
        team++;
    }
}

static void judge_rows(Evening *evening, const cJSON *result)
{
    int place = 1;
    REQUIRE(evening,
            lists_everyone(result) || cJSON_GetArraySize(item_in(result, "places")) == MAX_SEATS,
            "a wall's result lacks some of its leaders");
    EACH_IN(row, result, "places")
    {
        uint32_t guest = guest_in(evening, row);
        REQUIRE(evening, flag_in(row, "bot") || row_in(result, "places", guest) == row,
                "guest %u has two rows in a result, or is nobody", guest);
        REQUIRE(evening, int_in(row, "place") >= place, "a result's rows are out of order");
        place = int_in(row, "place");
    }
}

static void keep_results(void *games, const StoreReply *reply)
{
    for (size_t i = 0; i < reply->count; i++)
        cJSON_AddItemToObject(games, reply->results[i].id, cJSON_Parse(reply->results[i].json));
}

/* By id. */
static cJSON *read_results(Evening *evening)
{
    cJSON *games = cJSON_CreateObject();
    venue_read(evening->venue, (StoreQuery){.kind = READ_ALL_RESULTS, .limit = 100000},
               keep_results, games);
    return games;
}

/* `rows` are the view's. */
static void compare_view(Evening *evening, const cJSON *shown, const cJSON *view, const char *rows,
                         const char *name)
{
    bool ranks = !says(shown, "kind", "together");
    bool same = same_at(shown, view, "abandoned") && same_at(shown, view, "winning_team") &&
                (!ranks || same_at(shown, view, "team_scores")) &&
                (item_in(shown, "won") == NULL || same_at(shown, view, "won"));
    const cJSON *player = first_in(view, rows);
    EACH_IN(row, shown, "places")
    {
        same = same && player != NULL && names_agree(evening, row, player) &&
               same_at(row, player, "score") && same_at(row, player, "team") &&
               same_at(row, player, "left") && flag_in(row, "bot") == flag_in(player, "bot") &&
               (!ranks || same_at(row, player, "place"));
        judge_name(evening, guest_in(evening, row), string_in(player, "name"), name);
        player = player != NULL ? player->next : NULL;
    }
    REQUIRE(evening, same && player == NULL, "%s differs from the result that was shown", name);
}

static void keep_replay(void *file, const StoreReply *reply)
{
    *(Buffer *)file = replay_file_create(reply->file, reply->json);
}

static void judge_replay(Evening *evening, const cJSON *shown)
{
    Buffer file = {0};
    venue_read(evening->venue, (StoreQuery){.kind = READ_REPLAY, .key = string_in(shown, "replay")},
               keep_replay, &file);
    Replay *replay = allocate(sizeof *replay);
    const char *problem = replay_open(replay, buffer_bytes(&file), WORLDS);
    REQUIRE(evening, problem == NULL, "the replay %s does not open: %s", string_in(shown, "replay"),
            problem);
    cJSON *end = cJSON_ParseWithLength((const char *)replay->result.data, replay->result.size);
    compare_view(evening, shown, end, "places", "the end of a replay");
    cJSON_Delete(end);
    free(replay);
    buffer_free(&file);
}

static bool was_deleted(const Evening *evening, const char *results_id)
{
    for (uint32_t run = 1; run <= evening->run_count; run++) {
        if (evening->runs[run].deleted && string_equal(evening->runs[run].id, results_id))
            return true;
    }
    return false;
}

static void judge_stored(Evening *evening, const cJSON *stored, const cJSON *shown,
                         const char *missing)
{
    REQUIRE(evening, stored != NULL, "the result %s %s", string_in(shown, "replay"), missing);
    REQUIRE(evening, same_at(shown, stored, "world") && same_at(shown, stored, "mode"),
            "a result is stored for another world");
    compare_view(evening, shown, stored, "players", "a stored result");
    evening->sights[SIGHT_STORED_RESULT]++;
}

void results_judge_store(Evening *evening)
{
    cJSON *games = read_results(evening);
    for (const cJSON *result = evening->results->child; result != NULL; result = result->next) {
        const cJSON *stored = item_in(games, string_in(result, "replay"));
        if (was_deleted(evening, result->string)) {
            REQUIRE(evening, stored == NULL, "a result of a deleted run is still stored");
        } else if (item_in(result, "replay") != NULL) {
            judge_stored(evening, stored, result, "is no longer stored");
            judge_replay(evening, result);
        }
    }
    cJSON_Delete(games);
}

/* A heat that was not played has no replay, and is known only by its run, round and number. */
static const cJSON *find_shown(const Evening *evening, const cJSON *result, const char *results_id)
{
    const char *replay = string_in(result, "replay");
    for (const cJSON *seen = evening->results->child; seen != NULL; seen = seen->next) {
        if ((replay[0] != '\0' && says(seen, "replay", replay)) ||
            (results_id[0] != '\0' && string_equal(seen->string, results_id) &&
             same_at(seen, result, "round") && same_at(seen, result, "heat")))
            return seen;
    }
    return NULL;
}

bool results_judge_shown(Evening *evening, const cJSON *result, const char *results_id)
{
    const cJSON *seen = find_shown(evening, result, results_id);
    if (seen != NULL) {
        REQUIRE(evening, results_agree(evening, seen, result, "places"),
                "two views of a result differ");
        return false;
    }
    judge_rows(evening, result);
    judge_teams(evening, result);
    if (item_in(result, "replay") == NULL && results_id[0] == '\0')
        return false;
    cJSON *games = read_results(evening);
    if (item_in(result, "replay") != NULL && !was_deleted(evening, results_id))
        judge_stored(evening, item_in(games, string_in(result, "replay")), result,
                     "is shown before it is stored");
    cJSON_Delete(games);
    cJSON_AddItemToObject(evening->results, results_id, cJSON_Duplicate(result, true));
    evening->sights[SIGHT_RESULT]++;
    evening->has_new_result = true;
    return true;
}
