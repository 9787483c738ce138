/* Reading a scenario. Unknown keys are errors, since a misspelt one would check nothing. */
#include "server/sim/scenario.h"

#include "common/text.h"
#include "common/worlds.h"
#include "proto/json/input_json.h"
#include "server/base/allocate.h"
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

static bool read_required(Field field, void *owner, const cJSON *object, const JsonPath *path,
                          JsonProblem *problem)
{
    JsonPath here = {path, field.name, 0};
    const cJSON *json = member(object, field.name);
    return json != NULL ? state_read_number(&field, owner, json, &here, problem)
                        : json_fail(problem, &here, "is missing");
}

static bool read_optional(Field field, void *owner, const cJSON *object, JsonProblem *problem)
{
    return member(object, field.name) == NULL || read_required(field, owner, object, NULL, problem);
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

static bool parse_document(Scenario *scenario, Bytes file, JsonProblem *problem)
{
    if (file.size == 0)
        return json_fail(problem, NULL, "the file is empty");
    if (memchr(file.data, 0, file.size) != NULL)
        return json_fail(problem, NULL,
                         "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");

    char *text = allocate(file.size + 1);
    memory_copy(text, file.data, file.size);
    text[file.size] = '\0';
    const char *end = text;
    scenario->document = cJSON_ParseWithOpts(text, &end, true);
    bool parsed = scenario->document != NULL || fail_at(problem, text, end);
    free(text);
    return parsed;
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

static bool read_settings(Scenario *scenario, JsonProblem *problem)
{
    static const char *const KEYS[] = {"about",     "world", "mode",   "seed",   "ticks",
                                       "tolerance", "state", "inputs", "expect", NULL};
    static const Field SEED = NUMBER_FIELD("seed", Scenario, seed);
    static const Field TICKS = NUMBER_FIELD("ticks", Scenario, ticks);
    static const Field TOLERANCE = NUMBER_FIELD("tolerance", Scenario, tolerance, .max = 1e9);
    const cJSON *root = scenario->document;
    if (!cJSON_IsObject(root))
        return json_fail(problem, NULL, "a scenario is a JSON object with \"world\" and \"ticks\"");
    scenario->tolerance = DEFAULT_TOLERANCE;
    return state_check_keys(root, KEYS, NULL, problem) && read_world(scenario, problem) &&
           read_optional(SEED, scenario, root, problem) &&
           read_required(TICKS, scenario, root, NULL, problem) &&
           read_optional(TOLERANCE, scenario, root, problem);
}

static bool read_input(const Scenario *scenario, Cue *cue, const cJSON *json, const JsonPath *path,
                       JsonProblem *problem)
{
    (void)scenario;
    static const char *const KEYS[] = {"tick",  "player", "move",  "move_y", "target", "touch",
                                       "hover", "launch", "pause", "type",   NULL};
    static const Field TICK = NUMBER_FIELD("tick", Cue, tick);
    static const Field PLAYER = NUMBER_FIELD("player", Cue, player, .max = MAX_PLAYERS - 1);
    if (!state_check_keys(json, KEYS, path, problem) ||
        !read_required(TICK, cue, json, path, problem) ||
        !read_required(PLAYER, cue, json, path, problem))
        return false;
    const char *fault = input_json_read(json, &cue->input);
    return fault == NULL || json_fail(problem, path, "%s", fault);
}

static bool read_expectation(const Scenario *scenario, Cue *cue, const cJSON *json,
                             const JsonPath *path, JsonProblem *problem)
{
    static const char *const KEYS[] = {"tick", "state", NULL};
    static const Field TICK = NUMBER_FIELD("tick", Cue, tick);
    if (!state_check_keys(json, KEYS, path, problem) ||
        !read_required(TICK, cue, json, path, problem))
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

/* A bit for each valid "player" at any depth. Invalid ones are reported when the state is read. */
static uint32_t players_named_in(const cJSON *json)
{
    uint32_t players = 0;
    const cJSON *player = member(json, "player");
    if (cJSON_IsNumber(player) && player->valueint >= 0 && player->valueint < MAX_PLAYERS)
        players = 1U << player->valueint;
    for (const cJSON *part = json != NULL ? json->child : NULL; part != NULL; part = part->next)
        players |= players_named_in(part);
    return players;
}

static bool seat_players(Scenario *scenario, const cJSON *state, JsonProblem *problem)
{
    uint32_t named = players_named_in(state);
    uint32_t players = named != 0 ? named : players_named_in(member(scenario->document, "inputs"));
    for (int player = 0; player < MAX_PLAYERS; player++) {
        if ((players >> player & 1) != 0)
            world_join(scenario->world, &scenario->state, player);
    }
    for (size_t i = 0; i < scenario->inputs.count; i++) {
        const Cue *cue = &scenario->inputs.cues[i];
        if ((players >> cue->player & 1) == 0)
            return json_fail(problem, NULL, "inputs[%d].player: \"state\" names no player %d",
                             cue->index, cue->player);
    }
    return true;
}

static void swap_bytes(uint8_t *a, uint8_t *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

/* Worlds keep paddles, fish and the like in order of player, but a file need not. */
static void sort_by_player(const Field *list, uint8_t *state)
{
    const Field *player = list->members;
    for (uint32_t sorted = 1; sorted < field_count(list, state); sorted++) {
        for (uint32_t i = sorted; i > 0; i--) {
            uint8_t *earlier = state + field_element(list, i - 1);
            uint8_t *later = state + field_element(list, i);
            if (field_number(player, earlier) > field_number(player, later))
                swap_bytes(earlier, later, list->stride);
        }
    }
}

static bool set_up_world(Scenario *scenario, JsonProblem *problem)
{
    const World *world = scenario->world;
    const cJSON *state = member(scenario->document, "state");
    world_start(world, &scenario->state, scenario->seed, world_default_content(world));
    if (!seat_players(scenario, state, problem))
        return false;
    if (state == NULL)
        return true;

    if (!state_read(world->fields, &scenario->state, state, &(JsonPath){.key = "state"}, problem))
        return false;
    for (const Field *field = world->fields; field->name != NULL; field++) {
        if (field->type == FIELD_LIST && string_equal(field->members->name, "player"))
            sort_by_player(field, scenario->state.bytes);
    }
    if (world->adopt != NULL)
        world->adopt(&scenario->state);
    const char *fault = world_check(world, &scenario->state);
    return fault == NULL || json_fail(problem, NULL, "state.%s", fault);
}

Scenario *scenario_parse(Bytes file, JsonProblem *problem)
{
    Scenario *scenario = allocate(sizeof *scenario);
    if (parse_document(scenario, file, problem) && read_settings(scenario, problem) &&
        read_cues(scenario, "inputs", read_input, &scenario->inputs, problem) &&
        read_cues(scenario, "expect", read_expectation, &scenario->expectations, problem) &&
        set_up_world(scenario, problem))
        return scenario;
    scenario_destroy(scenario);
    return NULL;
}
