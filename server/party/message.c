#include "server/party/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/json_print.h"
#include "server/party/heats.h"
#include "server/party/party.h"
#include "server/party/standings.h"

static const char *const PHASE_NAMES[] = {"waiting", "playing", "playing", "results", "finished"};

static cJSON *guest_json(const Party *party, const Guest *guest)
{
    cJSON *json = standings_guest_json(party, guest);
    cJSON_AddBoolToObject(json, "connected", guest->connected);
    cJSON_AddBoolToObject(json, "seated", guest->seated);
    if (guest->seated)
        cJSON_AddNumberToObject(json, "player", guest->seat);
    if (guest->heat != 0)
        cJSON_AddNumberToObject(json, "heat", guest->heat);
    if (guest->hosts)
        cJSON_AddTrueToObject(json, "host");
    return json;
}

static void add_guests(const Party *party, bool all, cJSON *message)
{
    const GuestList *list = &party->guests;
    cJSON_AddNumberToObject(message, "count", list->count);
    cJSON_AddNumberToObject(message, "present", guests_connected(list));
    const Guest *standings[MAX_GUESTS];
    guests_rank(list, standings);
    uint32_t shown = all || list->count < MAX_LEADERS ? list->count : MAX_LEADERS;
    uint32_t first = party->phase == PARTY_WAITING ? list->count - shown : 0;
    cJSON *guests = cJSON_AddArrayToObject(message, "guests");
    for (uint32_t i = first; i < first + shown; i++)
        cJSON_AddItemToArray(guests, guest_json(party, standings[i]));
}

static uint32_t next_round(const Party *party)
{
    if (party->phase == PARTY_WAITING || party->heat < party->heats)
        return party->round + 1;
    bool more = party_is_under_way(party) && party->round + 1 < party->options.plan.count;
    return more ? party->round + 2 : 0;
}

static uint32_t total_seconds(const Party *party)
{
    const PartyOptions *options = &party->options;
    uint32_t guests = heats_guests_at_hand(party);
    uint32_t seconds = 0;
    for (const Round *round = options->plan.rounds;
         round < options->plan.rounds + options->plan.count; round++)
        seconds += options_heats(round, guests) * options_heat_seconds(options, round);
    return seconds;
}

static void add_course(const Party *party, cJSON *message)
{
    bool begun = party->heat > 0;
    cJSON_AddStringToObject(message, "phase", PHASE_NAMES[party->phase]);
    if (party->phase == PARTY_INTRO || party->phase == PARTY_PLAY)
        cJSON_AddStringToObject(message, "stage", party->phase == PARTY_INTRO ? "intro" : "play");
    cJSON_AddNumberToObject(message, "round", party->round + 1);
    cJSON_AddNumberToObject(message, "rounds", party->options.plan.count);
    cJSON_AddNumberToObject(message, "heat", begun ? party->heat : 1);
    cJSON_AddNumberToObject(message, "heats",
                            begun ? party->heats
                                  : options_heats(party_round(party), heats_guests_at_hand(party)));
    cJSON_AddNumberToObject(message, "seats", party_round(party)->seats);
    cJSON_AddNumberToObject(message, "next", next_round(party));
    cJSON_AddNumberToObject(message, "total_seconds", total_seconds(party));
}

static void add_clock(const Party *party, int64_t tick, cJSON *message)
{
    bool deserted = party_is_deserted(party);
    cJSON_AddBoolToObject(message, "paused", party->paused);
    cJSON_AddBoolToObject(message, "deserted", deserted);
    if (party_is_timed(party) && (party->paused || deserted))
        cJSON_AddNumberToObject(message, "ticks_left", party->ticks_left);
    else if (party_is_timed(party))
        cJSON_AddNumberToObject(message, "until", (double)(tick + party->ticks_left));
}

static void add_choices(const Party *party, cJSON *message)
{
    cJSON *choices = cJSON_AddArrayToObject(message, "choices");
    for (uint32_t round = 0; round < party->options.plan.count; round++) {
        if (party_offers(party, round))
            cJSON_AddItemToArray(choices, cJSON_CreateNumber(round + 1));
    }
    cJSON_AddNumberToObject(message, "ballot", party->ballot);
}

static void add_settings(const Party *party, cJSON *message)
{
    options_write(&party->options, message);
    cJSON_AddBoolToObject(message, "has_password", digest_is_set(&party->door.password));
    cJSON_AddBoolToObject(message, "locked", party->door.locked);
    cJSON_AddBoolToObject(message, "code_hidden", party->code_hidden);
    cJSON_AddItemToObject(message, "plan", options_plan_json(&party->options));
}

static void add_results(const Party *party, cJSON *message)
{
    standings_add_teams(party, message);
    if (party->results_temporary)
        cJSON_AddTrueToObject(message, "results_temporary");
    if (!party_has_result(party))
        return;
    game_result_write(&party->result, cJSON_AddObjectToObject(message, "result"));
    char id[PARTY_ID_SIZE];
    standings_id(party, id);
    if (id[0] != '\0')
        cJSON_AddStringToObject(message, "results_id", id);
    if (party->phase == PARTY_FINISHED)
        standings_add_games(party, message);
}

char *party_message(const Party *party, bool for_host, int64_t tick)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "party");
    add_course(party, message);
    add_clock(party, tick, message);
    add_guests(party, for_host, message);
    add_choices(party, message);
    add_settings(party, message);
    add_results(party, message);
    return json_print(message);
}

char *party_message_for_guest(const Party *party, const char *message, const Guest *guest)
{
    cJSON *json = guest_json(party, guest);
    const GameResult *result = &party->result;
    for (uint32_t i = 0; i < result->count; i++) {
        if (result->places[i].guest == guest->number)
            cJSON_AddItemToObject(json, "result",
                                  game_result_placing_json(result, &result->places[i]));
    }
    char *you = json_print(json);
    char *whole;
    if (asprintf(&whole, "%.*s,\"you\":%s}", (int)strlen(message) - 1, message, you) < 0)
        abort(); /* out of memory */
    free(you);
    return whole;
}
