#include "server/party/standings.h"

#include <stdio.h>
#include <string.h>

#include "server/base/json_print.h"

static void make_id(const Party *party, uint32_t run, char id[PARTY_ID_SIZE])
{
    char label[32];
    snprintf(label, sizeof label, "results %u", run);
    Digest digest = digest_of(party->door.salt, label);
    for (size_t i = 0; i < PARTY_ID_SIZE / 2; i++)
        snprintf(id + 2 * i, 3, "%02x", digest.bytes[i]);
}

void standings_id(const Party *party, char id[PARTY_ID_SIZE])
{
    id[0] = '\0';
    if (party->past_count > 0)
        standings_run_id(party, id);
}

void standings_run_id(const Party *party, char id[PARTY_ID_SIZE])
{
    make_id(party, party->run, id);
}

/* Runs count from 1, so this is no run's id. */
void standings_series_id(const Party *party, char id[PARTY_ID_SIZE])
{
    make_id(party, 0, id);
}

cJSON *standings_guest_json(const Party *party, const Guest *guest)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "guest", guest->number);
    cJSON_AddStringToObject(json, "name", guest->name);
    cJSON_AddNumberToObject(json, "points", guest_points(guest));
    cJSON_AddNumberToObject(json, "place", guests_place(&party->guests, guest));
    if (party->options.teams > 0)
        cJSON_AddNumberToObject(json, "team", guest->team);
    return json;
}

void standings_add_teams(const Party *party, cJSON *object)
{
    cJSON *points = party->options.teams > 0 ? cJSON_AddArrayToObject(object, "team_points") : NULL;
    for (uint32_t team = 0; team < party->options.teams; team++)
        cJSON_AddItemToArray(points, cJSON_CreateNumber(guests_team_points(&party->guests, team)));
}

void standings_add_games(const Party *party, cJSON *object)
{
    cJSON *games = cJSON_AddArrayToObject(object, "games");
    for (const PastHeat *past = party->past; past < party->past + party->past_count; past++) {
        cJSON *game = cJSON_CreateObject();
        cJSON_AddNumberToObject(game, "round", past->round);
        cJSON_AddNumberToObject(game, "heat", past->heat);
        cJSON_AddStringToObject(game, "world", past->world->name);
        cJSON_AddStringToObject(game, "mode", past->world->mode);
        if (past->replay[0] != '\0')
            cJSON_AddStringToObject(game, "replay", past->replay);
        cJSON_AddItemToArray(games, game);
    }
}

/* Whoever has come only for the podium is no part of the results. */
static uint32_t rank_participants(const Party *party, const Guest *standings[MAX_GUESTS])
{
    guests_rank(&party->guests, standings);
    uint32_t count = 0;
    for (uint32_t i = 0; i < party->guests.count; i++) {
        if (party->phase != PARTY_FINISHED || !standings[i]->late)
            standings[count++] = standings[i];
    }
    return count;
}

char *standings_json(const Party *party)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "title", party->options.title);
    cJSON_AddBoolToObject(json, "finished", party->phase == PARTY_FINISHED);
    cJSON_AddItemToObject(json, "plan", options_plan_json(&party->options));
    standings_add_games(party, json);
    standings_add_teams(party, json);

    const Guest *standings[MAX_GUESTS];
    uint32_t count = rank_participants(party, standings);
    cJSON *guests = cJSON_AddArrayToObject(json, "guests");
    for (uint32_t i = 0; i < count; i++) {
        cJSON *guest = standings_guest_json(party, standings[i]);
        cJSON *rounds = cJSON_AddArrayToObject(guest, "rounds");
        for (uint32_t round = 0; round < party->options.plan.count; round++) {
            uint32_t points = standings[i]->points[round];
            cJSON_AddItemToArray(rounds,
                                 points > 0 ? cJSON_CreateNumber(points) : cJSON_CreateNull());
        }
        cJSON_AddItemToArray(guests, guest);
    }
    return json_print(json);
}

static void add(Buffer *csv, const char *text)
{
    buffer_add(csv, bytes_of_string(text));
}

static void add_number(Buffer *csv, uint32_t number)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%u", number);
    add(csv, digits);
}

/* Quotes do not stop a spreadsheet from running a formula; an apostrophe does. Where the list
 * separator is a semicolon, a cell may also begin after one. */
static void add_name(Buffer *csv, const char *name)
{
    bool cell_begins = true;
    add(csv, "\"");
    for (const char *letter = name; *letter != '\0'; letter++) {
        if (cell_begins && strchr("=+-@", *letter) != NULL)
            add(csv, "'");
        cell_begins = *letter == ';' || (cell_begins && (*letter == ' ' || *letter == '"'));
        add(csv, *letter == '"' ? "\"\"" : (char[]){*letter, '\0'});
    }
    add(csv, "\"");
}

static void add_heading(const Party *party, Buffer *csv)
{
    add(csv, party->options.teams > 0 ? "place,name,points,team" : "place,name,points");
    for (uint32_t round = 0; round < party->options.plan.count; round++) {
        const World *world = party->options.plan.rounds[round].world;
        add(csv, ",round ");
        add_number(csv, round + 1);
        add(csv, " ");
        add(csv, world->mode[0] != '\0' ? world->mode : world->name);
    }
    add(csv, "\r\n");
}

static void add_row(const Party *party, const Guest *guest, Buffer *csv)
{
    add_number(csv, guests_place(&party->guests, guest));
    add(csv, ",");
    add_name(csv, guest->name);
    add(csv, ",");
    add_number(csv, guest_points(guest));
    if (party->options.teams > 0) {
        add(csv, ",");
        add(csv, TEAM_NAMES[guest->team]);
    }
    for (uint32_t round = 0; round < party->options.plan.count; round++) {
        add(csv, ",");
        if (guest->points[round] > 0)
            add_number(csv, guest->points[round]);
    }
    add(csv, "\r\n");
}

char *standings_csv(const Party *party)
{
    Buffer csv = {0};
    add(&csv, "\xef\xbb\xbf");
    add_heading(party, &csv);
    const Guest *standings[MAX_GUESTS];
    uint32_t count = rank_participants(party, standings);
    for (uint32_t i = 0; i < count; i++)
        add_row(party, standings[i], &csv);
    buffer_add(&csv, (Bytes){(const uint8_t *)"", 1});
    return (char *)csv.data;
}
