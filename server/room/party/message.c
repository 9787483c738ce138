#include "server/room/party/message.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json_print.h"
#include "server/room/messages.h"
#include "server/room/panels.h"
#include "server/room/party/awards.h"
#include "server/room/party/flow.h"
#include "server/room/party/plan.h"
#include "server/room/party/standings.h"
#include "server/room/party/votes.h"

enum {
    MAX_NAME_BYTES = 48 * 1024, /* of all the names in a message's lists of guests */
    MAX_OTHERS = 64,            /* in `others` and in `removed` */
};

static const char *const PHASE_NAMES[] = {"waiting", "playing", "playing", "results", "finished"};

/* `guest` is NULL for one of a sealed run who has been forgotten since. */
static cJSON *guest_json(const Room *room, const RunRow *row, const Guest *guest)
{
    const Party *party = party_of(room);
    cJSON *json = standings_row_json(party, row);
    bool seated = guest != NULL && guest->seat != NO_SEAT;
    cJSON_AddBoolToObject(json, "connected", guest != NULL && guest->connection != NULL);
    cJSON_AddBoolToObject(json, "seated", seated);
    if (seated)
        cJSON_AddNumberToObject(json, "player", guest->seat);
    if (guest != NULL)
        cJSON_AddNumberToObject(json, "colour", seated ? (uint32_t)guest->seat : guest->colour);
    if (row->heat != 0 && row->heat != LATER_HEAT)
        cJSON_AddNumberToObject(json, "heat", room_has_panels(room) ? 1 : row->heat);
    if (seated && room_has_panels(room))
        cJSON_AddNumberToObject(json, "panel", guest->table);
    if (guest != NULL && guest->hosts)
        cJSON_AddTrueToObject(json, "host");
    if (guest != NULL && guest->removed)
        cJSON_AddTrueToObject(json, "removed");
    if (guest != NULL && guest->queue_place != 0)
        cJSON_AddNumberToObject(json, "queue_place", guest->queue_place);
    return json;
}

/* Whether there is a run, which lists its own people. Else every guest is listed, as an equal. */
static bool has_run(const Party *party)
{
    return party_is_under_way(party) || party->run.count > 0;
}

static cJSON *rowless_guest_json(const Room *room, const Guest *guest)
{
    const Party *party = party_of(room);
    RunRow row = {.guest = guest->id,
                  .team = guest->team,
                  .place = !has_run(party) && guest->queue_place == 0};
    text_copy(row.name, sizeof row.name, guest->name);
    return guest_json(room, &row, guest);
}

typedef enum RowlessKind {
    ROWLESS_ADMITTED, /* while there is no run */
    ROWLESS_OTHER,    /* outside the run, or in the queue */
    ROWLESS_REMOVED,
} RowlessKind;

static bool is_rowless(const Party *party, const Guest *guest, RowlessKind kind)
{
    if (guest->removed)
        return kind == ROWLESS_REMOVED && guest->name[0] != '\0';
    bool is_admitted =
        has_run(party) ? run_find(&party->run, guest->id) != NULL : guest->queue_place == 0;
    return kind == ROWLESS_ADMITTED ? is_admitted : kind == ROWLESS_OTHER && !is_admitted;
}

/* The newest `most` of that kind. */
static void add_rowless_guests(const Room *room, RowlessKind kind, uint32_t most, cJSON *array)
{
    const Party *party = party_of(room);
    for (uint32_t i = room->guests.count, count = 0; i-- > 0 && count < most;) {
        if (!is_rowless(party, &room->guests.all[i], kind))
            continue;
        cJSON_InsertItemInArray(array, 0, rowless_guest_json(room, &room->guests.all[i]));
        count++;
    }
}

/* Those who are too many for `others`, in a form that a thousand more of fit in a message. */
static void add_older_others(const Room *room, cJSON *message)
{
    cJSON *older = NULL;
    for (uint32_t i = room->guests.count, count = 0; i-- > 0;) {
        const Guest *guest = &room->guests.all[i];
        if (!is_rowless(party_of(room), guest, ROWLESS_OTHER) || ++count <= MAX_OTHERS)
            continue;
        cJSON *entry = cJSON_CreateArray();
        cJSON_AddItemToArray(entry, cJSON_CreateNumber(guest->id));
        cJSON_AddItemToArray(entry, cJSON_CreateString(guest->name));
        cJSON_AddItemToArray(entry, cJSON_CreateBool(guest->connection != NULL));
        cJSON_AddItemToArray(entry, cJSON_CreateNumber(guest->queue_place));
        older = older != NULL ? older : cJSON_AddArrayToObject(message, "older_others");
        cJSON_InsertItemInArray(older, 0, entry);
    }
}

/* Cuts each name in a message's lists to `size` with its NUL, and returns their bytes as JSON. */
static size_t cut_names(const cJSON *message, size_t size)
{
    static const char *const LISTS[] = {"guests", "others", "older_others", "removed"};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        const cJSON *list = cJSON_GetObjectItemCaseSensitive(message, LISTS[i]);
        for (const cJSON *guest = list ? list->child : NULL; guest != NULL; guest = guest->next) {
            char *name = guest->child->next->valuestring; /* second in either form */
            char shorter[NAME_SIZE];
            if (strlen(name) >= size) {
                name_tidy(name, MAX_NAME_CHARACTERS, text_in(shorter, size));
                text_copy(name, size, shorter);
            }
            for (const char *letter = name; *letter != '\0'; letter++)
                total += *letter == '"' || *letter == '\\' ? 2 : 1;
        }
    }
    return total;
}

/* A thousand names that are all very long would not fit in a message. */
static void shorten_names(const cJSON *message)
{
    for (size_t size = NAME_SIZE; cut_names(message, size) > MAX_NAME_BYTES;)
        size = size * 2 / 3;
}

static void add_guests(const Room *room, bool for_host, cJSON *message)
{
    const Party *party = party_of(room);
    uint32_t most = for_host ? UINT32_MAX : MAX_LEADERS, count, present = 0;
    cJSON *guests = cJSON_AddArrayToObject(message, "guests");
    RunRow **ranked = run_rank(&party->run, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Guest *guest = guests_find(&room->guests, ranked[i]->guest);
        present += guest != NULL && guest->connection != NULL;
        if (i < most)
            cJSON_AddItemToArray(guests, guest_json(room, ranked[i], guest));
    }
    if (count > 0)
        cJSON_AddNumberToObject(message, "last_place", ranked[count - 1]->place);
    free(ranked);
    if (!has_run(party)) {
        add_rowless_guests(room, ROWLESS_ADMITTED, most, guests);
        EACH_GUEST (guest, &room->guests) {
            count += is_rowless(party, guest, ROWLESS_ADMITTED);
            present += guest->connection != NULL && guest->queue_place == 0;
        }
    }
    if (for_host && (has_run(party) || party->queue_length > 0))
        add_rowless_guests(room, ROWLESS_OTHER, MAX_OTHERS,
                           cJSON_AddArrayToObject(message, "others"));
    if (for_host) {
        add_older_others(room, message);
        add_rowless_guests(room, ROWLESS_REMOVED, MAX_OTHERS,
                           cJSON_AddArrayToObject(message, "removed"));
        shorten_names(message);
    }
    cJSON_AddNumberToObject(message, "count", count);
    cJSON_AddNumberToObject(message, "present", present);
    if (party->queue_length > 0)
        cJSON_AddNumberToObject(message, "queue", party->queue_length);
}

static uint32_t next_round(const Party *party)
{
    if (party->phase == PARTY_WAITING)
        return 1;
    bool more = party_is_under_way(party) && party->round + 1 < party->options.plan.count;
    return more ? party->round + 2 : 0;
}

static void add_progress(const Room *room, cJSON *message)
{
    const Party *party = party_of(room);
    const Round *round = party_round(party);
    uint32_t heats =
        party->phase == PARTY_WAITING
            ? round_heats(round,
                          room->guests.connected < MAX_GUESTS ? room->guests.connected : MAX_GUESTS)
            : room_heats(room);
    cJSON_AddStringToObject(message, "phase", PHASE_NAMES[party->phase]);
    if (party_is_playing(party))
        cJSON_AddStringToObject(message, "stage", party->phase == PARTY_INTRO ? "intro" : "play");
    cJSON_AddNumberToObject(message, "round", party->round + 1);
    cJSON_AddNumberToObject(message, "rounds", party->options.plan.count);
    cJSON_AddNumberToObject(message, "heats", heats);
    if (room_has_panels(room))
        cJSON_AddNumberToObject(message, "panels", room->table_count - 1);
    cJSON_AddNumberToObject(message, "seats", round_seats(round));
    if (round->best > 0)
        cJSON_AddNumberToObject(message, "best", round->best);
    if (room->featured > 0)
        cJSON_AddNumberToObject(message, "featured", room->featured);
    cJSON_AddNumberToObject(message, "next", next_round(party));
    cJSON_AddNumberToObject(message, "total_seconds", plan_total_seconds(&party->options));
}

static void add_clock(const Room *room, cJSON *message)
{
    const Party *party = party_of(room);
    bool deserted = party_is_deserted(room);
    cJSON_AddBoolToObject(message, "paused", party->paused);
    cJSON_AddBoolToObject(message, "deserted", deserted);
    if (party_is_timed(party) && (party->paused || deserted))
        cJSON_AddNumberToObject(message, "ticks_left", party_ticks_left(room));
    else if (party_is_timed(party))
        cJSON_AddNumberToObject(message, "until", (double)(room->tick + party_ticks_left(room)));
}

static void add_choices(const Party *party, cJSON *message)
{
    cJSON *choices = cJSON_AddArrayToObject(message, "choices");
    for (uint32_t round = 0; round < party->options.plan.count; round++) {
        if (votes_offer(party, round))
            cJSON_AddItemToArray(choices, cJSON_CreateNumber(round + 1));
    }
    cJSON_AddNumberToObject(message, "ballot", party->ballot);
}

static void add_settings(const Room *room, bool for_host, cJSON *message)
{
    const Party *party = party_of(room);
    const PartyPlan *plan = &party->options.plan;
    options_write(&party->options, message);
    cJSON_AddBoolToObject(message, "has_password", digest_is_set(&room->access.password));
    cJSON_AddBoolToObject(message, "locked", room->access.locked);
    cJSON_AddBoolToObject(message, "code_hidden", party->code_hidden);
    cJSON_AddItemToObject(message, "plan", options_plan_json(plan, party->run.order));
    if (for_host && plan->chosen)
        cJSON_AddTrueToObject(message, "plan_chosen");
    bool reordered = false;
    for (uint32_t round = 0; round < plan->count; round++)
        reordered |= party->run.order[round] != round;
    if (for_host && reordered)
        cJSON_AddItemToObject(message, "host_plan", options_plan_json(plan, NULL));
}

static void add_team_sizes(const Room *room, cJSON *message)
{
    int sizes[MAX_TEAMS] = {0};
    EACH_GUEST (guest, &room->guests)
        sizes[guest->team] += is_rowless(party_of(room), guest, ROWLESS_ADMITTED);
    cJSON_AddItemToObject(message, "team_sizes",
                          cJSON_CreateIntArray(sizes, (int)party_of(room)->options.teams));
}

static void add_results(const Room *room, cJSON *message)
{
    const Party *party = party_of(room);
    standings_add_teams(party, message);
    if (party->phase == PARTY_WAITING && party->options.teams > 0)
        add_team_sizes(room, message);
    if (room->environment->volatile_storage)
        cJSON_AddTrueToObject(message, "results_temporary");
    standings_add_tiebreak(party, message);
    awards_add(party, true, message);
    if (party->info.has_results)
        cJSON_AddStringToObject(message, "results_id", party->info.id);
    if (party->phase == PARTY_FINISHED && room->tables[0].result != NULL)
        standings_add_games(party, message);
}

static void add_earlier_runs(const Room *room, cJSON *message)
{
    const Buffer *earlier = &party_of(room)->earlier;
    cJSON *runs = cJSON_AddArrayToObject(message, "runs");
    for (size_t i = 0; i < earlier->size / sizeof(EarlierRun); i++) {
        const EarlierRun *run = (const EarlierRun *)earlier->data + i;
        char id[PARTY_ID_SIZE];
        party_run_id(room, run->number, id);
        cJSON *json = cJSON_CreateObject();
        cJSON_AddNumberToObject(json, "run", run->number);
        cJSON_AddStringToObject(json, "results_id", id);
        cJSON_AddStringToObject(json, "title", run->title);
        cJSON_AddNumberToObject(json, "count", run->guests);
        cJSON_AddItemToArray(runs, json);
    }
}

char *party_message(Room *room, bool for_host, bool replaces)
{
    (void)replaces;
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "party");
    add_progress(room, message);
    add_clock(room, message);
    add_guests(room, for_host, message);
    add_choices(party_of(room), message);
    add_settings(room, for_host, message);
    add_results(room, message);
    if (for_host)
        add_earlier_runs(room, message);
    return json_print(message);
}

/* While several tables play, one that has ended early has no points yet. */
static GameResult *shown_result(const Room *room, uint32_t table)
{
    return room->table_count > 1 && party_is_playing(party_of(room)) ? NULL
                                                                     : room->tables[table].result;
}

static void describe_early_end(const GameResult *result, cJSON *keys)
{
    cJSON_AddTrueToObject(keys, "heat_over");
    if (result != NULL && result->failed)
        cJSON_AddTrueToObject(keys, "heat_failed");
}

void party_describe_table(const Room *room, uint32_t table, cJSON *keys)
{
    if (room_has_panels(room))
        table = 0;
    cJSON_AddNumberToObject(keys, "heat", table + 1);
    if (shown_result(room, table) != NULL)
        game_result_write(shown_result(room, table), cJSON_AddObjectToObject(keys, "result"));
    else if (!room_has_panels(room) && table_is_finished(room->tables[table].table))
        describe_early_end(room->tables[table].result, keys);
}

cJSON *party_describe_to_guest(Room *room, const Guest *guest)
{
    const Party *party = party_of(room);
    const RunRow *row = run_find(&party->run, guest->id);
    cJSON *json = row != NULL ? guest_json(room, row, guest) : rowless_guest_json(room, guest);
    if (guest->renamed)
        cJSON_AddTrueToObject(json, "renamed");
    if (row == NULL && has_run(party) && guest->queue_place == 0)
        cJSON_AddTrueToObject(json, "next_run");
    bool only_watches = guest->seat == NO_SEAT && !room_has_panels(room);
    uint32_t table = only_watches ? room_featured_table(room) : guest->table;
    GameResult *result = row != NULL ? shown_result(room, table) : NULL;
    const Placing *placing = game_result_find(result, guest->id);
    if (placing != NULL)
        cJSON_AddItemToObject(json, "result", game_result_placing_json(result, placing));
    return json;
}
