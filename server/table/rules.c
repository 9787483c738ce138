#include "server/table/rules.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/base/prefetch.h"

enum {
    /* A list that overflows the end of the state lands here, and not in the heap. */
    MARGIN_SIZE = 256,
    MARGIN_BYTE = 0xa5,
};

#define MARGIN_WORD UINT64_C(0xa5a5a5a5a5a5a5a5)

static uint8_t *margin_of(const Rules *rules)
{
    return (uint8_t *)rules->state + rules->world->state_size;
}

void rules_start(Rules *rules, const World *world, Guard *guard, const void *room, Bytes content)
{
    size_t size = bounds_padded_size(world);
    *rules = (Rules){.world = world,
                     .guarded = guard != NULL ? guard_world(guard, world) : NULL,
                     .room = room,
                     .content = content,
                     .state = allocate(size + MARGIN_SIZE),
                     .good = allocate(size)};
    memset(margin_of(rules), MARGIN_BYTE, MARGIN_SIZE);
    WorldCall call = {.kind = CALL_DEFAULT_CONTENT};
    if (content.size == 0 && rules_ask(rules, &call))
        rules->content = call.content;
}

void rules_destroy(Rules *rules)
{
    free(rules->state);
    free(rules->good);
}

static bool make_call(Rules *rules, WorldCall *call, const WorldBase *before)
{
    call->world = rules->world;
    call->content = rules->content;
    if (rules->guarded == NULL)
        world_call_run(call);
    else if (!rules->halted)
        rules->halted = !guard_call(rules->guarded, rules->room, call, before);
    return !rules->halted;
}

static bool halt_for_bounds(Rules *rules, const WorldCall *call, const WorldBase *before,
                            const char *sentence)
{
    guard_report_bounds(rules->guarded, call, before, sentence);
    rules->halted = true;
    return false;
}

/* False only if it has refused. If it fails, that is a fault of its own, and halts the rules. */
static bool passes_check(Rules *rules, Text *refusal)
{
    WorldCall check = {.kind = CALL_CHECK, .state = rules->state, .refusal = refusal};
    return rules->world->check == NULL || !make_call(rules, &check, rules->state) || !check.answer;
}

/* Makes the state that the call has left the good one, if it is good. */
static bool accept(Rules *rules, const WorldCall *call)
{
    const Bounds *bounds = rules->guarded->bounds;
    char sentence[FAULT_SENTENCE_SIZE];
    Text fault = TEXT_IN(sentence);
    Changes changes;
    bool is_plain =
        call->kind != CALL_START &&
        (call->kind != CALL_STEP || call->mail == NULL || call->mail->sent.count <= MAX_PARCELS) &&
        bounds_compare(bounds, &rules->spans, rules->state, rules->good, &changes);
    if (!is_plain && world_call_fault(call, rules->good, &fault))
        return halt_for_bounds(rules, call, rules->good, sentence);
    if (!memory_equal(margin_of(rules), &(uint64_t){MARGIN_WORD}, sizeof(uint64_t)))
        return halt_for_bounds(rules, call, rules->good, "it wrote past the end of the state");
    if (!rules->awaits_refit && !passes_check(rules, &fault))
        return halt_for_bounds(rules, call, rules->good, sentence);
    if (!rules->halted)
        bounds_keep(bounds, &rules->spans, rules->state, rules->good, is_plain ? &changes : NULL);
    return !rules->halted;
}

static void clamp_numbers(const Field *fields, uint8_t *owner)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field->type == FIELD_OBJECT)
            clamp_numbers(field->members, owner + field->offset);
        else if (field_is_number(field) && !field_accepts(field, field_number(field, owner)))
            field_set_number(field, owner, field->min);
    }
}

/* A client reads only a state that passes the world's check. */
static void show_a_spare_state(Rules *rules)
{
    const void *spare = rules->guarded->spare;
    memory_copy(rules->good, spare != NULL ? spare : rules->state, rules->world->state_size);
}

void rules_deal(Rules *rules, uint32_t seed, const Setup *setup)
{
    const World *world = rules->world;
    WorldCall call = {.kind = CALL_START, .state = rules->state, .seed = seed, .setup = setup};
    rules->awaits_refit = false;
    bool started = make_call(rules, &call, NULL);
    if (rules->guarded == NULL)
        return;
    if (!started || !accept(rules, &call)) {
        world_prepare(world, rules->state, seed,
                      setup->seconds > 0 ? setup->seconds : world->seconds, setup->teams);
        clamp_numbers(world->fields, (uint8_t *)rules->state);
        show_a_spare_state(rules);
    } else if (rules->guarded->spare == NULL) {
        rules->guarded->spare =
            memcpy(allocate(world->state_size), rules->state, world->state_size);
    }
}

void rules_restore(Rules *rules, const void *state)
{
    memory_copy(rules->state, state, rules->world->state_size);
    if (rules->guarded == NULL)
        return;
    rules_note_rewind(rules);
    char sentence[FAULT_SENTENCE_SIZE];
    rules->refused = !passes_check(rules, (Text[]){TEXT_IN(sentence)});
    rules->halted |= rules->refused;
    if (rules->halted)
        show_a_spare_state(rules);
}

void rules_note_rewind(Rules *rules)
{
    if (rules->guarded != NULL)
        bounds_keep(rules->guarded->bounds, &rules->spans, rules->state, rules->good, NULL);
}

static void change_seat_without_rules(const Rules *rules, const WorldCall *call)
{
    World seats_only = {.max_players = rules->world->max_players};
    if (call->kind == CALL_JOIN)
        world_join_team(&seats_only, rules->state, call->player, call->team);
    else if (call->kind == CALL_LEAVE)
        world_leave(&seats_only, rules->state, call->player);
}

void rules_change(Rules *rules, WorldCall *call)
{
    WorldBase *state = call->state = rules->state;
    if (rules->guarded == NULL) {
        make_call(rules, call, NULL);
        return;
    }
    if (!rules->halted) {
        memory_copy(rules->good, state,
                    offsetof(WorldBase, players) + state->player_count * sizeof(Player));
        rules->good->contest = state->contest;
        if (call->kind >= CALL_JOIN && call->kind <= CALL_REFIT)
            rules->awaits_refit = call->kind != CALL_REFIT && rules->world->refit != NULL;
        if (make_call(rules, call, rules->good) && accept(rules, call))
            return;
        memory_copy(state, rules->good, rules->world->state_size);
    }
    change_seat_without_rules(rules, call);
}

bool rules_ask(Rules *rules, WorldCall *call)
{
    /* A copy that a call has left half changed is no state to report. */
    return make_call(rules, call, call->kind < CALL_OUTCOME ? rules->good : call->state);
}

const void *rules_checkable_state(Rules *rules, AnyState *space)
{
    char sentence[FAULT_SENTENCE_SIZE];
    if (!rules->awaits_refit || passes_check(rules, (Text[]){TEXT_IN(sentence)}))
        return rules->state;
    memory_copy(space, rules->state, rules->world->state_size);
    bool refitted = rules_ask(rules, &(WorldCall){.kind = CALL_REFIT, .state = space});
    return refitted ? (const void *)space : rules->state;
}

Outcome rules_outcome(Rules *rules, const void *state)
{
    Outcome outcome;
    WorldCall call = {.kind = CALL_OUTCOME, .state = (void *)state, .outcome = &outcome};
    if (rules_ask(rules, &call) && (outcome_is_sound(&outcome) || rules->guarded == NULL))
        return outcome;
    char sentence[FAULT_SENTENCE_SIZE];
    if (!rules->halted && world_call_fault(&call, state, (Text[]){TEXT_IN(sentence)}))
        halt_for_bounds(rules, &call, state, sentence);
    return (Outcome){.level = 1, .kind = OUTCOME_PLACES, .winning_team = NO_TEAM};
}

uint8_t rules_tally(Rules *rules, uint32_t tally, int seat)
{
    WorldCall call = {
        .kind = CALL_TALLY, .state = rules->state, .number = tally, .player = (uint8_t)seat};
    return rules_ask(rules, &call) ? (uint8_t)call.answer : 0;
}

void rules_prefetch(const Rules *rules)
{
    const Spans *spans = &rules->spans;
    for (const struct BlockSpan *span = spans->all; span < spans->all + spans->count; span++)
        prefetch((const uint8_t *)rules->good + span->start, span->end - span->start);
    __builtin_prefetch(margin_of(rules));
}
