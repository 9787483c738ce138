#include "server/sim/scenario_call.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#include "common/state.h"
#include "proto/json/state_json.h"
#include "proto/json/world_json.h"
#include "server/base/allocate.h"
#include "server/sim/state_reader.h"

/* What `call` holds beside `content` and `parcels`, which are in hex. */
typedef struct StoredCall {
    uint8_t function, skill, player;
    bool panel;
    int32_t team;
    uint32_t bots, crowd, number, seconds;
} StoredCall;

static const Field CALL_FIELDS[] = {
    ENUM_FIELD("function", StoredCall, function, CALL_NAMES, .initial = CALL_STEP),
    NUMBER_FIELD("player", StoredCall, player, .max = MAX_SEATS - 1),
    NUMBER_FIELD("team", StoredCall, team, .min = NO_TEAM, .max = MAX_TEAMS - 1),
    NUMBER_FIELD("bots", StoredCall, bots),
    ENUM_FIELD("skill", StoredCall, skill, SKILL_NAMES),
    NUMBER_FIELD("seconds", StoredCall, seconds, .max = MAX_SECONDS),
    NUMBER_FIELD("panel", StoredCall, panel),
    NUMBER_FIELD("crowd", StoredCall, crowd),
    NUMBER_FIELD("number", StoredCall, number, .max = MAX_PANELS - 1),
    END_OF_FIELDS,
};

static const JsonPath CALL = {.key = "call"};

/* Writing. */

static void add_hex(cJSON *object, const char *key, Bytes bytes)
{
    if (bytes.size == 0 || bytes.size > MAX_CALL_BYTES)
        return;
    char *hex = allocate(2 * bytes.size + 1);
    OPENSSL_buf2hexstr_ex(hex, 2 * bytes.size + 1, NULL, bytes.data, bytes.size, '\0');
    cJSON_AddStringToObject(object, key, hex);
    free(hex);
}

static cJSON *call_json(const WorldCall *call)
{
    const CallMail *mail = call->kind == CALL_STEP ? call->mail : NULL;
    StoredCall stored = {.function = call->kind,
                         .skill = call->skill,
                         .player = call->player,
                         .panel = mail != NULL,
                         .team = call->team,
                         .bots = call->bots,
                         .crowd = call->crowd,
                         .number = call->number,
                         .seconds = call->kind == CALL_START ? call->setup->seconds : 0};
    char words[512];
    state_json_write(CALL_FIELDS, &stored, (Text[]){TEXT_IN(words)});
    cJSON *json = cJSON_Parse(words);
    if (mail != NULL)
        add_hex(json, "parcels",
                (Bytes){(const uint8_t *)mail->received, mail->received_count * sizeof(Parcel)});
    add_hex(json, "content", call->content);
    return json;
}

char *scenario_of_fault(const Fault *fault, const char *about)
{
    const WorldCall *call = fault->call;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "about", about);
    cJSON_AddStringToObject(json, "world", call->world->name);
    cJSON_AddStringToObject(json, "mode", call->world->mode);
    cJSON_AddNumberToObject(json, "seed", fault->seed);
    cJSON_AddNumberToObject(json, "ticks", 0);
    if (call->kind == CALL_START)
        setup_json_add(call->world, call->setup, cJSON_AddObjectToObject(json, "options"));
    if (fault->before != NULL && state_out_of_bounds(call->world->fields, fault->before) == NULL) {
        size_t capacity = sizeof MEMBER_OF(Scenario, json);
        Text state = text_in(allocate(capacity), capacity);
        state_json_write(call->world->fields, fault->before, &state);
        cJSON_AddRawToObject(json, "state", state.data);
        free(state.data);
    }
    cJSON_AddItemToObject(json, "call", call_json(call));
    char *text = cJSON_Print(json);
    cJSON_Delete(json);
    return text;
}

/* Reading. */

/* Takes the key out of the object. The bytes are followed by a NUL, as content must be. */
static bool take_hex(cJSON *object, const char *key, Buffer *bytes, JsonProblem *problem)
{
    cJSON *json = cJSON_DetachItemFromObjectCaseSensitive(object, key);
    if (json == NULL)
        return true;
    const char *hex = cJSON_IsString(json) ? json->valuestring : "?";
    size_t size = strlen(hex) / 2;
    buffer_free(bytes);
    *bytes = (Buffer){allocate(size + 1), size, size + 1};
    bool is_hex = OPENSSL_hexstr2buf_ex(bytes->data, size, &bytes->size, hex, '\0') == 1;
    cJSON_Delete(json);
    return is_hex || json_fail(problem, &(JsonPath){&CALL, key, 0}, "must be pairs of hex digits");
}

static bool world_has(const World *world, const StoredCall *call)
{
    switch (call->function) {
    case CALL_STEP: return !call->panel || world->panels != NULL;
    case CALL_REFIT: return world->refit != NULL;
    case CALL_CHECK: return world->check != NULL;
    case CALL_TALLY: return call->number < world_tally_count(world);
    case CALL_BAND: return world->panels != NULL && world->panels->band != NULL;
    case CALL_DIVIDE:
    case CALL_PLACES:
    case CALL_COUNT: return world->panels != NULL;
    default: return call->function < CALL_BOT;
    }
}

static bool read_call(Scenario *scenario, StoredCall *call, Buffer *parcels, JsonProblem *problem)
{
    cJSON *json =
        cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(scenario->document, "call"), true);
    state_reset(CALL_FIELDS, call);
    bool is_read = take_hex(json, "content", &scenario->content, problem) &&
                   take_hex(json, "parcels", parcels, problem) &&
                   state_read(CALL_FIELDS, call, json, &CALL, problem);
    cJSON_Delete(json);
    return is_read && (world_has(scenario->world, call) ||
                       json_fail(problem, &CALL, "the server makes no such call into this world"));
}

static bool read_state(Scenario *scenario, CallKind function, JsonProblem *problem)
{
    const cJSON *state = cJSON_GetObjectItemCaseSensitive(scenario->document, "state");
    const JsonPath path = {.key = "state"};
    char sentence[FAULT_SENTENCE_SIZE];
    const World *world = scenario->world;
    if (!state_read(world->fields, &scenario->state, state, &path, problem))
        return false;
    if (state_fault(world, &scenario->state, (Text[]){TEXT_IN(sentence)}))
        return json_fail(problem, &path, "%s", sentence);
    /* A state that awaits its `refit` need not pass. */
    bool must_pass = function != CALL_CHECK && world->refit == NULL;
    const char *refusal = must_pass ? world_check(world, &scenario->state) : NULL;
    return refusal == NULL || json_fail(problem, &path, "%s", refusal);
}

static void run(Scenario *scenario, const StoredCall *stored, Bytes parcels)
{
    char sentence[FAULT_SENTENCE_SIZE], refusal[FAULT_SENTENCE_SIZE];
    Outcome outcome;
    Setup setup = scenario->setup;
    setup.seconds = stored->seconds > 0 ? stored->seconds : setup.seconds;
    CallMail mail = {.received = (const Parcel *)parcels.data,
                     .received_count = (uint32_t)(parcels.size / sizeof(Parcel)),
                     .refused = allocate(parcels.size + 1)};
    WorldCall call = {.kind = stored->function,
                      .skill = stored->skill,
                      .player = stored->player,
                      .team = stored->team,
                      .bots = stored->bots,
                      .seed = scenario->seed,
                      .crowd = stored->crowd,
                      .number = stored->number,
                      .world = scenario->world,
                      .state = &scenario->state,
                      .content = scenario_content(scenario)};
    Text refusal_text = TEXT_IN(refusal);
    switch (call.kind) {
    case CALL_START: call.setup = &setup; break;
    case CALL_STEP: call.mail = stored->panel ? &mail : NULL; break;
    case CALL_OUTCOME: call.outcome = &outcome; break;
    default: call.refusal = &refusal_text;
    }
    WorldBase before = scenario->state.base;
    world_call_run(&call);

    scenario->tick = before.tick + (call.kind == CALL_STEP);
    if (world_call_fault(&call, &before, (Text[]){TEXT_IN(sentence)}))
        scenario_set_fault(scenario, sentence);
    else if (call.kind < CALL_COUNT)
        scenario_find_fault(scenario);
    scenario->tick = 0;
    free(mail.refused);
}

bool scenario_make_call(Scenario *scenario, JsonProblem *problem)
{
    StoredCall call;
    Buffer parcels = {0};
    memory_clear(&scenario->state, sizeof scenario->state);
    bool is_read = read_call(scenario, &call, &parcels, problem);
    bool takes_state = call.function != CALL_START && call.function < CALL_COUNT;
    is_read = is_read && (!takes_state || read_state(scenario, call.function, problem));
    if (is_read && call.function >= CALL_COUNT)
        world_deal(scenario->world, &scenario->state, scenario->seed, scenario_content(scenario),
                   &scenario->setup);
    if (is_read)
        run(scenario, &call, buffer_bytes(&parcels));
    for (int seat = 0; seat < MAX_SEATS; seat++)
        scenario->entrants[seat] = (Entrant){.is_bot = call.bots >> seat & 1, .skill = call.skill};
    buffer_free(&parcels);
    return is_read;
}
