#include "server/room/party/message.h"

#include <stdlib.h>

#include "server/base/json_print.h"
#include "server/room/party/flow.h"
#include "server/room/party/standings.h"
#include "server/room/party/votes.h"

static const char *const PHASE_NAMES[] = {"waiting", "playing", "playing", "results", "finished"};

/* `guest` is NULL for one of a sealed run who has been forgotten since. */
static cJSON *guest_json(const Party *party, Ranked ranked, const Guest *guest)
{
    cJSON *json = standings_row_json(party, ranked);
    bool seated = guest != NULL && guest->seat != NO_SEAT;
    cJSON_AddBoolToObject(json, "connected", guest != NULL && guest->connection != NULL);
    cJSON_AddBoolToObject(json, "seated", seated);
    if (seated)
        cJSON_AddNumberToObject(json, "player", guest->seat);
    if (guest != NULL)
        cJSON_AddNumberToObject(json, "colour", seated ? (uint32_t)guest->seat : guest->colour);
    if (ranked.row->heat != 0)
        cJSON_AddNumberToObject(json, "heat", ranked.row->heat);
    if (guest != NULL && guest->hosts)
        cJSON_AddTrueToObject(json, "host");
    if (guest != NULL && guest->removed)
        cJSON_AddTrueToObject(json, "removed");
    return json;
}

/* Whether there is a run, which lists its own people. Else every guest is listed, as an equal. */
static bool has_run(const Party *party)
{
    return party_is_under_way(party) || party->run.count > 0;
}

static cJSON *rowless_guest_json(const Party *party, const Guest *guest)
{
    RunRow row = {.guest = guest->id, .team = guest->team};
    text_copy(row.name, sizeof row.name, guest->name);
    return guest_json(party, (Ranked){.row = &row, .place = !has_run(party)}, guest);
}

/* The newest `most` of those who have no row, and were `removed` or not. Returns how many there
 * are.
 */
static uint32_t add_rowless_guests(const Room *room, bool removed, uint32_t most, cJSON *array)
{
    const Party *party = party_of(room);
    uint32_t count = 0;
    for (uint32_t i = room->guests.count; i-- > 0;) {
        const Guest *guest = &room->guests.all[i];
        bool wanted = removed ? guest->name[0] != '\0' : run_find(&party->run, guest->id) == NULL;
        if (guest->removed == removed && wanted && count++ < most)
            cJSON_InsertItemInArray(array, 0, rowless_guest_json(party, guest));
    }
    return count;
}

static void add_guests(const Room *room, bool for_host, cJSON *message)
{
    const Party *party = party_of(room);
    uint32_t most = for_host ? UINT32_MAX : MAX_LEADERS, count, present = 0;
    cJSON *guests = cJSON_AddArrayToObject(message, "guests");
    Ranked *ranked = run_rank(&party->run, &count);
    for (uint32_t i = 0; i < count; i++) {
        const Guest *guest = guests_find(&room->guests, ranked[i].row->guest);
        present += guest != NULL && guest->connection != NULL;
        if (i < most)
            cJSON_AddItemToArray(guests, guest_json(party, ranked[i], guest));
    }
    free(ranked);
    if (!has_run(party)) {
        count = add_rowless_guests(room, false, most, guests);
        present = room->guests.connected;
    } else if (for_host) {
        add_rowless_guests(room, false, most, cJSON_AddArrayToObject(message, "others"));
    }
    if (for_host)
        add_rowless_guests(room, true, most, cJSON_AddArrayToObject(message, "removed"));
    cJSON_AddNumberToObject(message, "count", count);
    cJSON_AddNumberToObject(message, "present", present);
}

static uint32_t next_round(const Party *party)
{
    if (party->phase == PARTY_WAITING || party->heat < party->heats)
        return party->round + 1;
    bool more = party_is_under_way(party) && party->round + 1 < party->options.plan.count;
    return more ? party->round + 2 : 0;
}

static uint32_t total_seconds(const PartyOptions *options, uint32_t guests)
{
    uint32_t seconds = 0;
    for (const Round *round = options->plan.rounds;
         round < options->plan.rounds + options->plan.count; round++)
        seconds += options_heats(round, guests) * options_heat_seconds(options, round);
    return seconds;
}

static void add_progress(const Room *room, cJSON *message)
{
    const Party *party = party_of(room);
    uint32_t guests = party_guests_at_hand(room);
    bool begun = party->heat > 0;
    cJSON_AddStringToObject(message, "phase", PHASE_NAMES[party->phase]);
    if (party->phase == PARTY_INTRO || party->phase == PARTY_PLAY)
        cJSON_AddStringToObject(message, "stage", party->phase == PARTY_INTRO ? "intro" : "play");
    cJSON_AddNumberToObject(message, "round", party->round + 1);
    cJSON_AddNumberToObject(message, "rounds", party->options.plan.count);
    cJSON_AddNumberToObject(message, "heat", begun ? party->heat : 1);
    cJSON_AddNumberToObject(message, "heats",
                            begun ? party->heats : options_heats(party_round(party), guests));
    cJSON_AddNumberToObject(message, "seats", party_round(party)->seats);
    cJSON_AddNumberToObject(message, "next", next_round(party));
    cJSON_AddNumberToObject(message, "total_seconds", total_seconds(&party->options, guests));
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
    bool reordered = false;
    for (uint32_t round = 0; round < plan->count; round++)
        reordered |= party->run.order[round] != round;
    if (for_host && reordered)
        cJSON_AddItemToObject(message, "host_plan", options_plan_json(plan, NULL));
}

static void add_results(const Room *room, cJSON *message)
{
    const Party *party = party_of(room);
    standings_add_teams(party, message);
    if (room->environment->volatile_storage)
        cJSON_AddTrueToObject(message, "results_temporary");
    if (room->tables[0].result != NULL)
        game_result_write(room->tables[0].result, cJSON_AddObjectToObject(message, "result"));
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

cJSON *party_describe_to_guest(Room *room, const Guest *guest)
{
    const Party *party = party_of(room);
    const RunRow *row = run_find(&party->run, guest->id);
    if (row == NULL) {
        cJSON *json = rowless_guest_json(party, guest);
        if (has_run(party))
            cJSON_AddTrueToObject(json, "next_run");
        return json;
    }
    cJSON *json =
        guest_json(party, (Ranked){row, run_row_points(row), run_place(&party->run, row)}, guest);
    const GameResult *result = room->tables[0].result;
    for (uint32_t i = 0; result != NULL && i < result->count; i++) {
        if (result->places[i].guest == guest->id)
            cJSON_AddItemToObject(json, "result",
                                  game_result_placing_json(result, &result->places[i]));
    }
    return json;
}
