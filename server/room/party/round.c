#include "server/room/party/round.h"

#include "server/table/guard.h"

#include <string.h>

#include "proto/json/world_json.h"

enum {
    USUAL_SECONDS = 120, /* for a world with no time limit of its own */
};

Round round_default(const World *world)
{
    Round round = {
        .world = world, .setup = setup_default(world), .seats = world_max_players(world)};
    round.setup.seconds = world->seconds > 0 ? world->seconds : USUAL_SECONDS;
    return round;
}

bool round_equal(const Round *a, const Round *b)
{
    return a->world == b->world && a->seats == b->seats && a->best == b->best &&
           strcmp(a->levels, b->levels) == 0 && memory_equal(&a->setup, &b->setup, sizeof a->setup);
}

/* "" for a key that is left out, and NULL for one that is no string. */
static const char *string_at(const cJSON *json, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(json, key);
    return value == NULL || cJSON_IsNull(value) ? "" : cJSON_GetStringValue(value);
}

static const char *fail(Text *fault, const char *code, const char *sentence)
{
    text_add(fault, sentence);
    return code;
}

static bool read_numbers(const cJSON *json, Round *round, Text *fault)
{
    const Field fields[] = {
        NUMBER_FIELD("seconds", Round, setup.seconds, .min = MIN_SECONDS, .max = MAX_SECONDS),
        NUMBER_FIELD("seats", Round, seats, .min = world_min_players(round->world),
                     .max = world_max_players(round->world)),
        NUMBER_FIELD("best", Round, best, .min = world_min_players(round->world),
                     .max = world_max_players(round->world)),
        END_OF_FIELDS,
    };
    uint32_t seconds = round->setup.seconds;
    if (!setup_json_read(round->world, json, &round->setup, fault))
        return false;
    round->setup.seconds = seconds;
    return options_json_read(fields, json, round, fault);
}

const char *round_read(const cJSON *json, const World *const *worlds, Round *round, Text *fault)
{
    const char *name = string_at(json, "world");
    const char *mode = string_at(json, "mode");
    const char *levels = string_at(json, "levels");
    if (!cJSON_IsObject(json) || name == NULL || name[0] == '\0')
        return fail(fault, "bad_message", "it must be an object that names a \"world\"");
    if (mode == NULL || levels == NULL)
        return fail(fault, "bad_message", "\"mode\" and \"levels\" must be strings");
    const World *world = world_find(worlds, name, mode);
    if (world == NULL)
        return fail(fault, "unknown_world", "there is no such world or mode; see /api/worlds");
    if (strlen(levels) >= sizeof round->levels)
        return fail(fault, "unknown_levels", "there is no such level set; see /api/levels");

    *round = round_default(world);
    text_copy(round->levels, sizeof round->levels, levels);
    return read_numbers(json, round, fault) ? NULL : "bad_message";
}

cJSON *round_json(const Round *round)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "world", round->world->name);
    cJSON_AddStringToObject(json, "mode", round->world->mode);
    if (round->world->seconds == 0)
        cJSON_AddNumberToObject(json, "seconds", round->setup.seconds);
    setup_json_add(round->world, &round->setup, json);
    cJSON_AddNumberToObject(json, "seats", round->seats);
    if (round->best > 0)
        cJSON_AddNumberToObject(json, "best", round->best);
    if (round->levels[0] != '\0')
        cJSON_AddStringToObject(json, "levels", round->levels);
    return json;
}

uint32_t round_seats(const Round *round)
{
    if (round->best > 0)
        return round->best;
    return round->world->panels != NULL ? world_max_players(round->world) : round->seats;
}

uint32_t round_tables(const Round *round, uint32_t guests, Guard *guard)
{
    if (round->world->panels == NULL || round->best > 0)
        return round_heats(round, guests);
    uint32_t count;
    if (!guard_count_panels(guard, round->world, guests, &count))
        return 0;
    return count < 1 ? 1 : count < MAX_PANELS ? count : MAX_PANELS;
}

uint32_t round_heats(const Round *round, uint32_t guests)
{
    if (guests <= round->seats || round->best > 0 || round->world->panels != NULL)
        return 1;
    uint32_t size = round->world->crowd_players;
    size = size > 0 && size < round->seats ? size : round->seats;
    return (guests + size - 1) / size;
}

bool round_takes_teams(const Round *round, uint32_t teams)
{
    return teams > 0 && round->best == 0 && teams >= round->world->min_teams &&
           teams <= round->world->max_teams;
}

Setup round_setup(const Round *round, uint32_t teams)
{
    Setup setup = round->setup;
    if (round_takes_teams(round, teams))
        setup.teams = teams;
    return setup;
}

uint32_t round_ticks(const Round *round)
{
    uint32_t countdown = round->world->seconds > 0 ? COUNTDOWN_TICKS : 0;
    return countdown + (round->setup.seconds + round->world->overtime_seconds) * TICKS_PER_SECOND;
}
