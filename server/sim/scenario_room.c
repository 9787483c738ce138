#include "server/sim/scenario_room.h"

#include "proto/json/world_json.h"
#include "server/base/names.h"
#include "server/sim/state_reader.h"

static bool read_options(Scenario *scenario, const cJSON *options, JsonProblem *problem)
{
    SetupTable table = setup_table(scenario->world);
    const char *keys[COUNT_OF(table.fields)] = {0};
    for (size_t i = 0; table.fields[i].name != NULL; i++)
        keys[i] = table.fields[i].name;
    JsonPath path = {.key = "options"};
    if (keys[0] == NULL && cJSON_IsObject(options) && options->child != NULL)
        return json_fail(problem, &(JsonPath){&path, options->child->string, 0},
                         "this world has no options of its own");
    if (options != NULL && !state_check_keys(options, keys, &path, problem))
        return false;
    Text fault = TEXT_IN(problem->message);
    return setup_json_read(scenario->world, options, &scenario->setup, &fault);
}

static bool read_name(Entrant *entrant, const cJSON *name, const JsonPath *path,
                      JsonProblem *problem)
{
    if (name == NULL)
        return true;
    bool fits = cJSON_IsString(name) && utf8_valid(bytes_of_string(name->valuestring)) &&
                !name_tidy(name->valuestring, MAX_NAME_CHARACTERS, TEXT_IN(entrant->name));
    return (fits && entrant->name[0] != '\0') ||
           json_fail(problem, &(JsonPath){path, "name", 0},
                     "must be a string of 1 to %d characters, saved as UTF-8", MAX_NAME_CHARACTERS);
}

static bool read_entrant(Scenario *scenario, const cJSON *json, const JsonPath *path,
                         JsonProblem *problem)
{
    static const char *const KEYS[] = {"player", "team", "bot", "name", NULL};
    static const Field TEAM = NUMBER_FIELD("team", Entrant, team, .max = MAX_TEAMS - 1);
    static const Field BOT = ENUM_FIELD("bot", Entrant, skill, SKILL_NAMES);
    Field player = NUMBER_FIELD("player", Entrant, player, .max = scenario_last_seat(scenario));
    Entrant entrant = {.listed = true, .team = NO_TEAM};
    if (!state_check_keys(json, KEYS, path, problem) ||
        !state_read_required(&player, &entrant, json, path, problem) ||
        !state_read_optional(&TEAM, &entrant, json, path, problem) ||
        !state_read_optional(&BOT, &entrant, json, path, problem) ||
        !read_name(&entrant, cJSON_GetObjectItemCaseSensitive(json, "name"), path, problem))
        return false;
    if (entrant.team >= (int)scenario->setup.teams)
        return json_fail(problem, &(JsonPath){path, "team", 0},
                         "this game has %u teams, which count from 0", scenario->setup.teams);
    if (scenario->entrants[entrant.player].listed)
        return json_fail(problem, path, "player %d appears twice", entrant.player);
    entrant.is_bot = cJSON_GetObjectItemCaseSensitive(json, "bot") != NULL;
    scenario->entrants[entrant.player] = entrant;
    return true;
}

static bool read_players(Scenario *scenario, const cJSON *players, JsonProblem *problem)
{
    JsonPath path = {.key = "players"};
    if (cJSON_IsArray(players)) {
        int index = 0;
        for (const cJSON *json = players->child; json != NULL; json = json->next) {
            if (!read_entrant(scenario, json, &(JsonPath){&path, NULL, index++}, problem))
                return false;
        }
        return true;
    }
    uint32_t count = 0;
    Field number = {.type = FIELD_U32, .max = world_max_players(scenario->world)};
    if (players != NULL && !state_read_number(&number, &count, players, &path, problem))
        return false;
    for (uint32_t player = 0; player < count; player++)
        scenario->entrants[player] = (Entrant){.listed = true, .team = NO_TEAM};
    return true;
}

bool scenario_read_room(Scenario *scenario, JsonProblem *problem)
{
    static const Field SKILL = ENUM_FIELD("skill", Scenario, skill, SKILL_NAMES);
    Field bots = NUMBER_FIELD("bots", Scenario, bots, .max = world_max_players(scenario->world));
    const cJSON *root = scenario->document;
    scenario->skill = SKILL_NORMAL;
    return read_options(scenario, cJSON_GetObjectItemCaseSensitive(root, "options"), problem) &&
           read_players(scenario, cJSON_GetObjectItemCaseSensitive(root, "players"), problem) &&
           state_read_optional(&bots, scenario, root, NULL, problem) &&
           state_read_optional(&SKILL, scenario, root, NULL, problem);
}
