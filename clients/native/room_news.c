#include "clients/native/room_news.h"

#include "clients/native/answer.h"
#include "common/scenes.h"
#include "common/text.h"
#include "common/worlds.h"

#define READ_TEXT(array, object, key) text_copy(array, sizeof(array), answer_string(object, key))

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const cJSON *first_of(const cJSON *object, const char *key)
{
    const cJSON *list = member(object, key);
    return cJSON_IsArray(list) ? list->child : NULL;
}

static bool is_true(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(member(object, key));
}

/* -1 unless it is a number from 0 to below `limit`. */
static int index_of(const cJSON *value, int limit)
{
    double number = cJSON_GetNumberValue(value);
    return number >= 0 && number < limit ? (int)number : -1;
}

static NewsEntry read_entry(const cJSON *json)
{
    NewsEntry entry = {
        .guest = index_of(member(json, "guest"), INT32_MAX),
        .player = index_of(member(json, "player"), MAX_SEATS),
        .team = index_of(member(json, "team"), MAX_TEAMS),
        .place = answer_count(json, "place"),
        .score = answer_count(json, "score"),
        .points = answer_count(json, "points"),
        .heat = answer_count(json, "heat"),
        .bot = is_true(json, "bot"),
        .away = is_true(json, "left") || cJSON_IsFalse(member(json, "connected")),
    };
    READ_TEXT(entry.name, json, "name");
    return entry;
}

static void read_entries(EntryList *list, const cJSON *item)
{
    for (list->count = 0; item && list->count < MAX_ENTRIES; item = item->next)
        list->entries[list->count++] = read_entry(item);
}

static int read_by_team(int numbers[MAX_TEAMS], const cJSON *item)
{
    int count = 0;
    for (; item && count < MAX_TEAMS; item = item->next)
        numbers[count++] = (int)(scalar_clamp(item->valuedouble, 0, 1e9) + 0.5);
    return count;
}

static void read_result(ResultNews *result, const cJSON *json)
{
    result->present = cJSON_IsObject(json);
    result->kind = OUTCOME_PLACES;
    for (int kind = 0; OUTCOME_KIND_NAMES[kind]; kind++)
        if (string_equal(answer_string(json, "kind"), OUTCOME_KIND_NAMES[kind]))
            result->kind = (OutcomeKind)kind;
    result->won = is_true(json, "won");
    result->skipped = is_true(json, "skipped");
    result->level = answer_count(json, "level");
    result->winning_team = index_of(member(json, "winning_team"), MAX_TEAMS);
    result->team_count = read_by_team(result->team_scores, first_of(json, "team_scores"));
    READ_TEXT(result->replay, json, "replay");
    read_entries(&result->places, first_of(json, "places"));
}

static PartyMoment read_moment(const cJSON *json)
{
    const char *phase = answer_string(json, "phase");
    if (string_equal(phase, "playing"))
        return string_equal(answer_string(json, "stage"), "intro") ? MOMENT_INTRO : MOMENT_PLAY;
    if (string_equal(phase, "results"))
        return MOMENT_RESULTS;
    return string_equal(phase, "finished") ? MOMENT_FINISHED : MOMENT_WAITING;
}

static void read_plan(PartyNews *party, const cJSON *json)
{
    memory_clear(party->plan, sizeof party->plan);
    const cJSON *round = first_of(json, "plan");
    for (int i = 0; round && i < TALLIED_ROUNDS; i++, round = round->next) {
        const World *world =
            worlds_find(answer_string(round, "world"), answer_string(round, "mode"));
        party->plan[i].scene = world ? scenes_find(world) : NULL;
    }
    for (const cJSON *choice = first_of(json, "choices"); choice; choice = choice->next) {
        int number = index_of(choice, TALLIED_ROUNDS + 1);
        if (number > 0)
            party->plan[number - 1].is_choice = true;
    }
}

static int read_round(const cJSON *json, const char *key, int least)
{
    return (int)scalar_clamp(answer_count(json, key), least, TALLIED_ROUNDS);
}

static void read_party(PartyNews *party, const cJSON *json)
{
    party->moment = read_moment(json);
    READ_TEXT(party->title, json, "title");
    READ_TEXT(party->results_id, json, "results_id");
    party->round = read_round(json, "round", 1);
    party->rounds = read_round(json, "rounds", 1);
    party->next = read_round(json, "next", 0);
    party->heat = answer_count(json, "heat");
    party->heats = answer_count(json, "heats");
    double until = cJSON_GetNumberValue(member(json, "until"));
    party->until = until > 0 && until < 1e15 ? (int64_t)until : 0;
    party->paused = is_true(json, "paused");
    party->code_hidden = is_true(json, "code_hidden");
    party->count = answer_count(json, "count");
    read_entries(&party->guests, first_of(json, "guests"));
    party->you = read_entry(member(json, "you"));
    party->team_count = read_by_team(party->team_points, first_of(json, "team_points"));
    read_plan(party, json);
}

void room_news_read(RoomNews *news, Bytes message)
{
    cJSON *json = answer_parse(message);
    const char *type = answer_string(json, "type");
    if (string_equal(type, "party")) {
        read_party(&news->party, json);
        read_result(&news->result, member(json, "result"));
    } else if (string_equal(type, "outcome")) {
        read_result(&news->result, json);
    } else if (string_equal(type, "outcome_over")) {
        news->result.present = false;
    } else if (string_equal(type, "result") && news->result.present && !*news->result.replay) {
        READ_TEXT(news->result.replay, json, "replay");
    }
    cJSON_Delete(json);
}
