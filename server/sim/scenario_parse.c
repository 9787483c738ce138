#include "server/sim/scenario_parse.h"

#include "common/text.h"
#include "common/worlds.h"
#include "proto/json/input_json.h"
#include "server/base/allocate.h"
#include "server/sim/scenario_levels.h"
#include "server/sim/scenario_room.h"
#include "server/sim/scenario_start.h"
#include "server/sim/state_reader.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_TOLERANCE 1e-6

typedef bool CueReader(const Scenario *scenario, Cue *cue, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem);

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool fail_at(JsonProblem *problem, const char *text, const char *fault)
{
    int line = 1;
    const char *line_start = text;
    for (const char *at = text; at < fault; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    return json_fail(problem, NULL, "line %d, column %d: this is not valid JSON", line,
                     (int)(fault - line_start) + 1);
}

cJSON *scenario_parse_json(Bytes text, JsonProblem *problem)
{
    if (text.size == 0 || memchr(text.data, 0, text.size) != NULL) {
        json_fail(problem, NULL, "%s",
                  text.size == 0 ? "the file is empty"
                                 : "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
        return NULL;
    }
    char *copy = allocate(text.size + 1);
    memory_copy(copy, text.data, text.size);
    const char *end = copy;
    cJSON *json = cJSON_ParseWithOpts(copy, &end, true);
    if (json == NULL)
        fail_at(problem, copy, end);
    free(copy);
    return json;
}

static bool fail_with_worlds(JsonProblem *problem, const char *key)
{
    char list[256];
    Text text = TEXT_IN(list);
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        text_add(&text, world == WORLDS ? "" : ", ");
        text_add(&text, (*world)->name);
        text_add(&text, (*world)->mode[0] != '\0' ? " with mode " : "");
        text_add(&text, (*world)->mode);
    }
    return json_fail(problem, &(JsonPath){.key = key}, "must name one of: %s", list);
}

static bool read_world(Scenario *scenario, JsonProblem *problem)
{
    const char *name = cJSON_GetStringValue(member(scenario->document, "world"));
    const cJSON *mode = member(scenario->document, "mode");
    scenario->world = name != NULL ? worlds_find(name, "") : NULL;
    if (scenario->world == NULL)
        return fail_with_worlds(problem, "world");
    if (mode != NULL)
        scenario->world = cJSON_IsString(mode) ? worlds_find(name, mode->valuestring) : NULL;
    return scenario->world != NULL || fail_with_worlds(problem, "mode");
}

/* A join gives these among its options, so a scenario may do the same. */
static bool lift_room_options(cJSON *root, JsonProblem *problem)
{
    static const char *const KEYS[] = {"mode", "seed", "bots", "skill", "levels"};
    cJSON *options = cJSON_GetObjectItemCaseSensitive(root, "options");
    for (size_t i = 0; cJSON_IsObject(options) && i < COUNT_OF(KEYS); i++) {
        if (member(options, KEYS[i]) == NULL)
            continue;
        if (member(root, KEYS[i]) != NULL)
            return json_fail(problem, &(JsonPath){.key = KEYS[i]}, "is among the options too");
        cJSON_AddItemToObject(root, KEYS[i],
                              cJSON_DetachItemFromObjectCaseSensitive(options, KEYS[i]));
    }
    return true;
}

/* A contest needs no `ticks`: it is played to its end. */
static bool read_ticks(Scenario *scenario, JsonProblem *problem)
{
    static const Field TICKS = NUMBER_FIELD("ticks", Scenario, ticks);
    const World *world = scenario->world;
    if (world->seconds == 0 || member(scenario->document, "ticks") != NULL)
        return state_read_required(&TICKS, scenario, scenario->document, NULL, problem);
    scenario->ticks = COUNTDOWN_TICKS + (MAX_SECONDS + world->overtime_seconds) * TICKS_PER_SECOND;
    scenario->stops_when_over = true;
    return true;
}

static bool read_settings(Scenario *scenario, const ScenarioSource *source, JsonProblem *problem)
{
    static const char *const KEYS[] = {
        "about",  "world", "mode",  "seed",   "options", "players",   "bots", "skill",
        "levels", "ticks", "state", "inputs", "expect",  "tolerance", "call", NULL};
    static const Field SEED = NUMBER_FIELD("seed", Scenario, seed);
    static const Field TOLERANCE = NUMBER_FIELD("tolerance", Scenario, tolerance, .max = 1e9);
    cJSON *root = scenario->document;
    if (!cJSON_IsObject(root))
        return json_fail(problem, NULL, "a scenario is a JSON object with \"world\" and \"ticks\"");
    scenario->tolerance = DEFAULT_TOLERANCE;
    scenario->ticks = UINT32_MAX;
    return state_check_keys(root, KEYS, NULL, problem) && lift_room_options(root, problem) &&
           read_world(scenario, problem) &&
           state_read_optional(&SEED, scenario, root, NULL, problem) &&
           (source->endless || read_ticks(scenario, problem)) &&
           state_read_optional(&TOLERANCE, scenario, root, NULL, problem) &&
           scenario_read_room(scenario, problem) &&
           (member(root, "levels") == NULL ||
            scenario_load_levels(scenario, cJSON_GetStringValue(member(root, "levels")),
                                 source->folder, problem));
}

/* A room ignores a button that its world lacks, but in a scenario that is an error. */
static bool check_buttons(const World *world, const cJSON *names, const JsonPath *path,
                          JsonProblem *problem)
{
    const cJSON *name;
    cJSON_ArrayForEach(name, names)
    {
        uint32_t button = 0;
        while (button < world_button_count(world) &&
               !string_equal(world->buttons[button].name, name->valuestring))
            button++;
        if (button == world_button_count(world))
            return json_fail(problem, &(JsonPath){path, "buttons", 0},
                             "this world has no button \"%s\"", name->valuestring);
    }
    return true;
}

bool scenario_parse_input(const Scenario *scenario, Cue *cue, const cJSON *json,
                          const JsonPath *path, JsonProblem *problem)
{
    static const char *const KEYS[] = {"tick",  "player", "move",  "move_y",  "target", "touch",
                                       "hover", "launch", "pause", "buttons", "type",   NULL};
    Field player = NUMBER_FIELD("player", Cue, player, .max = scenario_last_seat(scenario));
    if (!state_check_keys(json, KEYS, path, problem) ||
        !state_read_required(&player, cue, json, path, problem))
        return false;
    const char *fault = input_json_read(json, &cue->input);
    if (fault == NULL)
        fault = input_json_read_buttons(json, scenario->world, &cue->input);
    return fault == NULL ? check_buttons(scenario->world, member(json, "buttons"), path, problem)
                         : json_fail(problem, path, "%s", fault);
}

static bool read_input(const Scenario *scenario, Cue *cue, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem)
{
    static const Field TICK = NUMBER_FIELD("tick", Cue, tick);
    return scenario_parse_input(scenario, cue, json, path, problem) &&
           state_read_required(&TICK, cue, json, path, problem);
}

static bool read_expectation(const Scenario *scenario, Cue *cue, const cJSON *json,
                             const JsonPath *path, JsonProblem *problem)
{
    static const char *const KEYS[] = {"tick", "state", NULL};
    static const Field TICK = NUMBER_FIELD("tick", Cue, tick);
    if (!state_check_keys(json, KEYS, path, problem) ||
        !state_read_required(&TICK, cue, json, path, problem))
        return false;
    if (cue->tick > scenario->ticks)
        return json_fail(problem, &(JsonPath){path, "tick", 0},
                         "%u never comes, since \"ticks\" is %u", cue->tick, scenario->ticks);
    cue->expected = member(json, "state");
    return cJSON_IsObject(cue->expected) ||
           json_fail(problem, &(JsonPath){path, "state", 0}, "must be an object");
}

static int compare_cues(const void *first, const void *second)
{
    const Cue *a = first;
    const Cue *b = second;
    return a->tick != b->tick ? (a->tick < b->tick ? -1 : 1) : a->index - b->index;
}

static bool read_cues(Scenario *scenario, const char *key, CueReader *read, CueList *list,
                      JsonProblem *problem)
{
    JsonPath path = {.key = key};
    const cJSON *array = member(scenario->document, key);
    if (array == NULL)
        return true;
    if (!cJSON_IsArray(array))
        return json_fail(problem, &path, "must be an array");

    list->cues = allocate(((size_t)cJSON_GetArraySize(array) + 1) * sizeof(Cue));
    for (const cJSON *json = array->child; json != NULL; json = json->next) {
        Cue cue = {.index = (int)list->count};
        if (!read(scenario, &cue, json, &(JsonPath){&path, NULL, cue.index}, problem))
            return false;
        list->cues[list->count++] = cue;
    }
    qsort(list->cues, list->count, sizeof(Cue), compare_cues);
    return true;
}

/* It takes the document over. */
static Scenario *read_document(cJSON *document, const ScenarioSource *source, JsonProblem *problem)
{
    Scenario *scenario = allocate(sizeof *scenario);
    scenario->document = document;
    if (source->folder != NULL) {
        size_t size = strlen(source->folder) + 1;
        scenario->folder = memcpy(allocate(size), source->folder, size);
    }
    if (scenario->document != NULL && read_settings(scenario, source, problem) &&
        read_cues(scenario, "inputs", read_input, &scenario->inputs, problem) &&
        read_cues(scenario, "expect", read_expectation, &scenario->expectations, problem) &&
        scenario_start(scenario, problem))
        return scenario;
    scenario_destroy(scenario);
    return NULL;
}

Scenario *scenario_parse(const ScenarioSource *source, JsonProblem *problem)
{
    return read_document(scenario_parse_json(source->text, problem), source, problem);
}

/* A key that `changes` has twice stays twice, so that reading the result names it. */
static void change_keys(cJSON *object, const cJSON *changes)
{
    for (const cJSON *change = changes->child; change != NULL; change = change->next)
        cJSON_DeleteItemFromObjectCaseSensitive(object, change->string);
    for (const cJSON *change = changes->child; change != NULL; change = change->next) {
        if (!cJSON_IsNull(change))
            cJSON_AddItemToObject(object, change->string, cJSON_Duplicate(change, true));
    }
}

Scenario *scenario_parse_changed(const Scenario *scenario, cJSON *changes, JsonProblem *problem)
{
    if (!lift_room_options(changes, problem))
        return NULL;
    cJSON *document = cJSON_Duplicate(scenario->document, true);
    const cJSON *old_options = member(scenario->document, "options");
    const cJSON *new_options = member(changes, "options");
    change_keys(document, changes);
    if (cJSON_IsObject(new_options)) {
        cJSON *options =
            old_options != NULL ? cJSON_Duplicate(old_options, true) : cJSON_CreateObject();
        change_keys(options, new_options);
        cJSON_ReplaceItemInObjectCaseSensitive(document, "options", options);
    }
    return read_document(document, &(ScenarioSource){.folder = scenario->folder, .endless = true},
                         problem);
}
