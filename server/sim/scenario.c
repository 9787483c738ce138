#include "server/sim/scenario.h"

#include "proto/json/state_json.h"
#include "server/sim/expectation.h"
#include "server/table/call.h"

#include <stdio.h>
#include <stdlib.h>

static void free_parts(Scenario *scenario)
{
    cJSON_Delete(scenario->document);
    free(scenario->folder);
    free(scenario->inputs.cues);
    free(scenario->expectations.cues);
    buffer_free(&scenario->content);
}

void scenario_destroy(Scenario *scenario)
{
    free_parts(scenario);
    free(scenario);
}

void scenario_replace(Scenario *scenario, Scenario *other)
{
    free_parts(scenario);
    *scenario = *other;
    free(other);
}

void scenario_announce(const Scenario *scenario, ScenarioMoment moment)
{
    if (scenario->listener.hear != NULL)
        scenario->listener.hear(scenario->listener.context, scenario, moment);
}

Bytes scenario_content(const Scenario *scenario)
{
    return scenario->content.size > 0 ? buffer_bytes(&scenario->content)
                                      : world_default_content(scenario->world);
}

double scenario_last_seat(const Scenario *scenario)
{
    return scalar_max(world_max_players(scenario->world) - 1, 0.5);
}

bool scenario_can_steer(const Scenario *scenario, int player, const JsonPath *path,
                        JsonProblem *problem)
{
    JsonPath here = {path, "player", 0};
    if (world_player(&scenario->state, player) == NULL)
        return json_fail(problem, &here, "seat %d is empty; the scenario's \"players\" fills seats",
                         player);
    return !scenario->entrants[player].is_bot ||
           json_fail(problem, &here, "a bot has seat %d; the scenario's \"players\" keeps seats",
                     player);
}

static const Cue *take_due(CueList *list, uint32_t tick)
{
    bool due = list->next < list->count && list->cues[list->next].tick <= tick;
    return due ? &list->cues[list->next++] : NULL;
}

static void let_bots_act(Scenario *scenario)
{
    WorldBase *base = &scenario->state.base;
    for (uint32_t i = 0; i < base->player_count; i++) {
        int player = base->players[i].player;
        const Entrant *entrant = &scenario->entrants[player];
        if (!entrant->is_bot)
            continue;
        Input input = scenario->world->bot(base, player, entrant->skill);
        world_set_input(base, player, world_allowed_input(scenario->world, input));
    }
}

void scenario_set_fault(Scenario *scenario, const char *cause)
{
    (void)snprintf(scenario->fault, sizeof scenario->fault, "tick %u: %.256s", scenario->tick,
                   cause);
}

void scenario_find_fault(Scenario *scenario)
{
    const char *cause = world_check(scenario->world, &scenario->state);
    char sentence[256];
    if (cause != NULL &&
        state_fault(scenario->world, &scenario->state, (Text[]){TEXT_IN(sentence)}))
        cause = sentence;
    if (cause != NULL)
        scenario_set_fault(scenario, cause);
}

void scenario_step_with(Scenario *scenario, const Cue *inputs, size_t count)
{
    if (scenario->fault[0] != '\0')
        return;
    scenario->tick++;
    if (world_is_over(&scenario->state))
        return;
    scenario_announce(scenario, SCENARIO_BEFORE_STEP);
    for (const Cue *cue; (cue = take_due(&scenario->inputs, scenario->tick)) != NULL;)
        world_set_input(&scenario->state, cue->player, cue->input);
    for (size_t i = 0; i < count; i++)
        world_set_input(&scenario->state, inputs[i].player, inputs[i].input);
    let_bots_act(scenario);
    world_step(scenario->world, &scenario->state, scenario_content(scenario));
    scenario_find_fault(scenario);
    scenario_announce(scenario, SCENARIO_AFTER_STEP);
}

void scenario_set_tick(Scenario *scenario, uint32_t tick)
{
    scenario->tick = tick;
    scenario->inputs.next = 0;
    while (tick > 0 && take_due(&scenario->inputs, tick) != NULL)
        continue;
}

bool scenario_step(Scenario *scenario)
{
    const CueList *expected = &scenario->expectations;
    bool awaited = expected->count > 0 && expected->cues[expected->count - 1].tick > scenario->tick;
    if (scenario->tick == scenario->ticks ||
        (scenario->stops_when_over && !awaited && scenario_is_over(scenario)))
        return false;
    scenario_step_with(scenario, NULL, 0);
    return scenario->fault[0] == '\0';
}

bool scenario_is_over(const Scenario *scenario)
{
    return world_outcome(scenario->world, &scenario->state).over;
}

void scenario_result(const Scenario *scenario, GameResult *result)
{
    const WorldBase *base = &scenario->state.base;
    *result = (GameResult){.abandoned = !scenario_is_over(scenario)};
    for (const Player *seat = base->players; seat < base->players + base->player_count; seat++) {
        const Entrant *entrant = &scenario->entrants[seat->player];
        Placing *row = &result->places[result->count++];
        *row = (Placing){.player = seat->player,
                         .team = seat->team,
                         .score = seat->score,
                         .bot = entrant->is_bot};
        if (entrant->name[0] != '\0')
            text_copy(row->name, sizeof row->name, entrant->name);
        else
            (void)snprintf(row->name, sizeof row->name, "%s %d", row->bot ? "Bot" : "Player",
                           seat->player + 1);
    }
    game_result_close(result, scenario->world, base, "");
}

/* A player in a team has the team's place, since a program is rewarded for what its team did. */
static void add_places(const Scenario *scenario, Text *text)
{
    const WorldBase *base = &scenario->state.base;
    const Player *end = base->players + base->player_count;
    GameResult result;
    scenario_result(scenario, &result);

    uint32_t places[MAX_SEATS] = {0};
    for (const Placing *row = result.places; row < result.places + result.count; row++)
        places[row->player] = result.outcome.kind == OUTCOME_TEAMS
                                  ? game_result_team_place(&result, row->team)
                                  : row->place;
    for (const Player *seat = base->players; seat < end; seat++) {
        text_add(text, seat > base->players ? "," : "");
        text_add_integer(text, places[seat->player]);
    }
}

static void add_outcome(const Scenario *scenario, Text *text)
{
    const WorldBase *base = &scenario->state.base;
    Outcome outcome = world_outcome(scenario->world, base);
    if (!outcome.over)
        return;
    text_add(text, ",\"outcome\":{\"kind\":\"");
    text_add(text, OUTCOME_KIND_NAMES[outcome.kind]);
    if (outcome.kind == OUTCOME_TOGETHER) {
        text_add(text, outcome.won ? "\",\"won\":true}" : "\",\"won\":false}");
        return;
    }
    text_add(text, "\",\"winning_team\":");
    if (outcome.kind == OUTCOME_TEAMS && outcome.winning_team != NO_TEAM)
        text_add_integer(text, outcome.winning_team);
    else
        text_add(text, "null");
    text_add(text, ",\"places\":[");
    add_places(scenario, text);
    text_add(text, "]}");
}

const char *scenario_line(Scenario *scenario)
{
    Text text = TEXT_IN(scenario->json);
    if (scenario->fault[0] != '\0') {
        text_add(&text, "{\"error\":");
        state_json_write_string(bytes_of_string(scenario->fault), &text);
        text_add(&text, "}");
        return scenario->json;
    }
    text_add(&text, "{\"tick\":");
    text_add_integer(&text, scenario->tick);
    text_add(&text, ",\"state\":");
    state_json_write(scenario->world->fields, &scenario->state, &text);
    add_outcome(scenario, &text);
    text_add(&text, "}");
    return scenario->json;
}

/* It compares the printed state, so a check covers just what a JSON client would read. */
static bool meets(Scenario *scenario, const Cue *cue, JsonProblem *problem)
{
    JsonPath list = {NULL, "expect", 0};
    JsonPath element = {&list, NULL, cue->index};
    JsonPath path = {&element, "state", 0};
    JsonProblem difference;
    cJSON *line = cJSON_Parse(scenario_line(scenario));
    const cJSON *actual = cJSON_GetObjectItemCaseSensitive(line, "state");
    bool met = expectation_met(cue->expected, actual, scenario->tolerance, &path, &difference);
    cJSON_Delete(line);
    return met || json_fail(problem, NULL, "tick %u: %s", cue->tick, difference.message);
}

bool scenario_check(Scenario *scenario, JsonProblem *problem)
{
    do {
        for (const Cue *cue; (cue = take_due(&scenario->expectations, scenario->tick)) != NULL;) {
            if (!meets(scenario, cue, problem))
                return false;
        }
    } while (scenario_step(scenario));
    return scenario->fault[0] == '\0';
}
