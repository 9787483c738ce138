#include "tests/server/room/check/standings.h"

#include <stdio.h>

#include "server/base/allocate.h"
#include "server/base/buffer.h"
#include "server/storage/standings_csv.h"
#include "tests/server/room/check/results.h"

void standings_judge_rows(Evening *evening, KnownRun *run, const cJSON *standings)
{
    bool *listed = allocate((evening->last_guest + 1) * sizeof *listed);
    int count = 0, place = 0, points_before = INT32_MAX;
    EACH_IN(row, standings, "guests")
    {
        uint32_t guest = guest_in(evening, row);
        Part *part = &run->parts[guest];
        int points = int_in(row, "points");
        REQUIRE(evening, part->came, "guest %u is in a run that they never came to", guest);
        REQUIRE(evening, !listed[guest], "guest %u is in the standings twice", guest);
        REQUIRE(evening, points >= part->points, "guest %u has lost points", guest);
        count++;
        /* Equal points may share a place, or be told apart by the scores. */
        place = points < points_before || int_in(row, "place") != place ? count : place;
        REQUIRE(evening, points <= points_before && int_in(row, "place") == place,
                "the place of guest %u does not follow from the points", guest);
        listed[guest] = true;
        part->points = points_before = points;
    }
    for (uint32_t guest = 1; guest <= evening->last_guest; guest++) {
        const Part *part = &run->parts[guest];
        REQUIRE(evening, listed[guest] || part->points == 0 || part->departed,
                "guest %u has vanished with their points", guest);
    }
    free(listed);
}

static void keep_file(void *file, const StoreReply *reply)
{
    buffer_add(file, reply->file);
}

static void write_csv_line(const cJSON *row, Text line)
{
    char start[NAME_SIZE + 64];
    int team = int_in(row, "team");
    snprintf(start, sizeof start, "\r\n%d,\"%s\",%d%s%s", int_in(row, "place"),
             string_in(row, "name"), int_in(row, "points"), team >= 0 ? "," : "",
             team >= 0 ? TEAM_NAMES[team] : "");
    text_add(&line, start);
    EACH_IN(points, row, "rounds")
    {
        text_add(&line, ",");
        if (cJSON_IsNumber(points))
            text_add_integer(&line, points->valueint);
    }
}

static void judge_csv(Evening *evening, Bytes file, const cJSON *stored)
{
    char *csv = standings_csv(file);
    const char *rest = csv + strcspn(csv, "\r");
    bool same = true;
    EACH_IN(row, stored, "guests")
    {
        char line[512];
        write_csv_line(row, TEXT_IN(line));
        same = same && strncmp(rest, line, strlen(line)) == 0;
        rest += same ? strlen(line) : 0;
    }
    REQUIRE(evening, same && string_equal(rest, "\r\n"), "the CSV differs from the standings");
    free(csv);
}

/* 0 for a round that they did not play. */
static int points_in_round(const cJSON *row, int round)
{
    const cJSON *points = cJSON_GetArrayItem(item_in(row, "rounds"), round - 1);
    return cJSON_IsNumber(points) ? points->valueint : 0;
}

static void judge_parts(Evening *evening, const KnownRun *run, const cJSON *stored)
{
    for (uint32_t guest = 1; guest <= evening->last_guest; guest++) {
        const Part *part = &run->parts[guest];
        const cJSON *row = part->came ? row_in(stored, "guests", guest) : NULL;
        /* A full party makes room by forgetting someone who is long gone and has no points. */
        REQUIRE(evening,
                row != NULL || !part->came || part->departed || evening->last_guest > MAX_GUESTS,
                "guest %u came to a run, and is not in its standings", guest);
        int sum = 0;
        for (int round = 1; row != NULL && round <= MAX_ROUNDS; round++) {
            bool owed = part->waited_ms[round - 1] > 1000;
            REQUIRE(evening, !owed || points_in_round(row, round) > 0,
                    "guest %u was there for round %d, and could not play it", guest, round);
            evening->sights[SIGHT_TURN] += owed;
            sum += points_in_round(row, round);
        }
        REQUIRE(evening, row == NULL || sum == int_in(row, "points"),
                "the rounds of guest %u do not add up to their points", guest);
    }
}

static bool lists_game(const cJSON *stored, const cJSON *result)
{
    EACH_IN(game, stored, "games")
    {
        if (says(game, "replay", string_in(result, "replay")))
            return int_in(game, "round") == int_in(result, "round") &&
                   int_in(game, "heat") == int_in(result, "heat");
    }
    /* The list keeps only the newest. */
    return cJSON_GetArraySize(item_in(stored, "games")) >= 256;
}

static void judge_heats(Evening *evening, const KnownRun *run, const cJSON *stored)
{
    for (const cJSON *result = evening->results->child; result != NULL; result = result->next) {
        if (!string_equal(result->string, run->id))
            continue;
        REQUIRE(evening, item_in(result, "replay") == NULL || lists_game(stored, result),
                "a heat that was played is not among its run's games");
        EACH_IN(place, result, "places")
        {
            uint32_t guest = guest_in(evening, place);
            const cJSON *row = row_in(stored, "guests", guest);
            REQUIRE(evening,
                    row == NULL || int_in(place, "points") == 0 ||
                        points_in_round(row, int_in(result, "round")) == int_in(place, "points"),
                    "guest %u has other points for round %d than their heat gave them", guest,
                    int_in(result, "round"));
        }
    }
}

static void judge_podium(Evening *evening, const cJSON *podium, const cJSON *stored)
{
    const cJSON *other = first_in(stored, "guests");
    bool same = item_in(podium, "team_points") == NULL ||
                cJSON_Compare(item_in(podium, "team_points"), item_in(stored, "team_points"), true);
    EACH_IN(row, podium, "guests")
    {
        same = same && int_in(row, "guest") == int_in(other, "guest") &&
               int_in(row, "points") == int_in(other, "points") &&
               int_in(row, "team") == int_in(other, "team") &&
               (says(other, "name", string_in(row, "name")) ||
                evening->guests[guest_in(evening, row)].moderated_ms > 0);
        other = other != NULL ? other->next : NULL;
    }
    REQUIRE(evening, same && other == NULL, "the podium differs from the stored standings");
}

void standings_judge_store(Evening *evening, KnownRun *run, const cJSON *podium)
{
    Buffer file = {0};
    venue_read(evening->venue, (StoreQuery){.kind = READ_PARTY_JSON, .key = run->id}, keep_file,
               &file);
    cJSON *stored = cJSON_ParseWithLength((const char *)file.data, file.size);
    if (stored != NULL)
        judge_csv(evening, buffer_bytes(&file), stored);
    buffer_free(&file);
    REQUIRE(evening, run->deleted ? stored == NULL : flag_in(stored, "finished"),
            run->deleted ? "a deleted run is still stored" : "a run's final standings are lost");
    if (run->deleted || !evening_goes_on(evening)) {
        cJSON_Delete(stored);
        return;
    }
    REQUIRE(evening, run->sealed == NULL || results_agree(evening, run->sealed, stored, "guests"),
            "the standings of a run have changed since its podium");
    standings_judge_rows(evening, run, stored);
    results_judge_names(evening, stored, "guests", "stored standings");
    if (podium != NULL) {
        judge_podium(evening, podium, stored);
    } else {
        judge_parts(evening, run, stored);
        judge_heats(evening, run, stored);
        evening->sights[SIGHT_STANDINGS]++;
    }
    cJSON_Delete(run->sealed);
    run->sealed = stored;
}
