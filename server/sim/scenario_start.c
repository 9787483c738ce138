#include "server/sim/scenario_start.h"

#include "server/sim/scenario_call.h"
#include "server/sim/state_reader.h"

/* A bit for each valid "player" at any depth. Invalid ones are reported when the state is read. */
static uint32_t players_named_in(const cJSON *json)
{
    uint32_t players = 0;
    const cJSON *player = cJSON_GetObjectItemCaseSensitive(json, "player");
    if (cJSON_IsNumber(player) && player->valueint >= 0 && player->valueint < MAX_SEATS)
        players = 1U << player->valueint;
    for (const cJSON *part = json != NULL ? json->child : NULL; part != NULL; part = part->next)
        players |= players_named_in(part);
    return players;
}

static bool seat_players(Scenario *scenario, const cJSON *state, JsonProblem *problem)
{
    const cJSON *inputs = cJSON_GetObjectItemCaseSensitive(scenario->document, "inputs");
    uint32_t named = players_named_in(state);
    uint32_t players = named != 0 ? named : players_named_in(inputs);
    for (int player = 0; player < MAX_SEATS; player++) {
        const Entrant *entrant = &scenario->entrants[player];
        if (entrant->listed || (players >> player & 1) != 0)
            world_join_team(scenario->world, &scenario->state, player,
                            entrant->listed ? entrant->team : NO_TEAM);
    }
    for (size_t i = 0; i < scenario->inputs.count; i++) {
        const Cue *cue = &scenario->inputs.cues[i];
        if (world_player(&scenario->state, cue->player) == NULL)
            return json_fail(problem, NULL, "inputs[%d].player: \"state\" names no player %d",
                             cue->index, cue->player);
        JsonPath path = {&(JsonPath){.key = "inputs"}, NULL, cue->index};
        if (!scenario_can_steer(scenario, cue->player, &path, problem))
            return false;
    }
    return true;
}

static bool seat_bots(Scenario *scenario, JsonProblem *problem)
{
    int seats = (int)world_max_players(scenario->world);
    uint32_t seated = 0;
    for (int player = 0; player < seats && seated < scenario->bots; player++) {
        if (world_player(&scenario->state, player) != NULL)
            continue;
        world_join(scenario->world, &scenario->state, player);
        scenario->entrants[player] = (Entrant){.is_bot = true, .skill = scenario->skill};
        seated++;
    }
    return seated == scenario->bots ||
           json_fail(problem, &(JsonPath){.key = "bots"}, "there are seats for only %u", seated);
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

static bool write_state(Scenario *scenario, const cJSON *state, JsonProblem *problem)
{
    const World *world = scenario->world;
    Contest *contest = &scenario->state.base.contest;
    contest->last_tick -= contest->first_tick;
    contest->first_tick = 0;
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

bool scenario_start(Scenario *scenario, JsonProblem *problem)
{
    const cJSON *state = cJSON_GetObjectItemCaseSensitive(scenario->document, "state");
    if (cJSON_GetObjectItemCaseSensitive(scenario->document, "call") != NULL)
        return scenario_make_call(scenario, problem);
    world_deal(scenario->world, &scenario->state, scenario->seed, scenario_content(scenario),
               &scenario->setup);
    if (!seat_players(scenario, state, problem) ||
        (state != NULL && !write_state(scenario, state, problem)) || !seat_bots(scenario, problem))
        return false;
    scenario->tick = 0;
    scenario->inputs.next = scenario->expectations.next = 0;
    scenario_find_fault(scenario);
    return true;
}
