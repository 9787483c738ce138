#include "server/table/call.h"

#include <stdio.h>

#include "common/state.h"

const char *const CALL_NAMES[] = {
    "start", "step",   "join", "leave", "refit",           "resume", "divide",  "outcome", "check",
    "tally", "places", "band", "count", "default_content", "bot",    "receive", "send",    NULL};

static void let_bots_act(WorldCall *call)
{
    const WorldBase *base = call->state;
    call->running = CALL_BOT;
    for (uint32_t i = 0; i < base->player_count; i++) {
        int seat = base->players[i].player;
        if (call->bots >> seat & 1) {
            Input input = call->world->bot(base, seat, call->skill);
            world_set_input(call->state, seat, world_allowed_input(call->world, input));
        }
    }
}

static void step_panel(WorldCall *call, CallMail *mail)
{
    const Panels *panels = call->world->panels;
    call->running = CALL_RECEIVE;
    for (uint32_t i = 0; i < mail->received_count; i++) {
        if (!panels->receive(call->state, &mail->received[i]))
            mail->refused[mail->refused_count++] = mail->received[i];
    }
    call->running = CALL_STEP;
    world_step(call->world, call->state, call->content);
    call->running = CALL_SEND;
    panels->send(call->state, &mail->sent);
}

static void step(WorldCall *call)
{
    if (call->bots != 0)
        let_bots_act(call);
    call->running = CALL_STEP;
    if (call->mail == NULL)
        world_step(call->world, call->state, call->content);
    else if (!world_is_over(call->state))
        step_panel(call, call->mail);
}

static void check(WorldCall *call)
{
    const char *refusal = call->world->check(call->state);
    call->answer = refusal != NULL;
    if (refusal != NULL)
        text_add(call->refusal, refusal);
}

void world_call_run(void *argument)
{
    WorldCall *call = argument;
    const World *world = call->world;
    void *state = call->state;
    call->running = call->kind;
    switch (call->kind) {
    case CALL_START: world_deal(world, state, call->seed, call->content, call->setup); break;
    case CALL_STEP: step(call); break;
    case CALL_JOIN: world_join_team(world, state, call->player, call->team); break;
    case CALL_LEAVE: world_leave(world, state, call->player); break;
    case CALL_REFIT: world->refit(state, call->content); break;
    case CALL_RESUME: world_resume(world, state); break;
    case CALL_DIVIDE: world->panels->divide(state, call->crowd, call->number); break;
    case CALL_OUTCOME:
        *call->outcome = world_outcome(world, state);
        if (call->outcome->kind != OUTCOME_TEAMS)
            call->outcome->winning_team = NO_TEAM;
        break;
    case CALL_CHECK: check(call); break;
    case CALL_TALLY: call->answer = world->tallies[call->number].count(state, call->player); break;
    case CALL_PLACES: call->answer = world->panels->places(state); break;
    case CALL_BAND: call->answer = world->panels->band(state); break;
    case CALL_COUNT: call->answer = world->panels->count(call->crowd); break;
    default: call->content = world_default_content(world);
    }
}

static bool say(Text *fault, const char *cause)
{
    text_add(fault, cause);
    return true;
}

static uint32_t seats_of(const WorldBase *base)
{
    uint32_t seats = 0;
    for (uint32_t i = 0; i < base->player_count; i++)
        seats |= 1U << base->players[i].player;
    return seats;
}

static bool seating_fault(const WorldCall *call, const WorldBase *before, Text *fault)
{
    uint32_t seats = call->kind == CALL_START ? 0 : seats_of(before);
    if (call->kind == CALL_JOIN && call->player < world_max_players(call->world))
        seats |= 1U << call->player;
    if (call->kind == CALL_LEAVE)
        seats &= ~(1U << call->player);
    const WorldBase *after = call->state;
    if (seats_of(after) != seats)
        return say(fault, "players: the rules may not seat or unseat anyone");
    return call->kind != CALL_START && after->contest.team_count != before->contest.team_count &&
           say(fault, "contest.teams: the rules may not change how many there are");
}

bool world_call_fault(const WorldCall *call, const WorldBase *before, Text *fault)
{
    if (call->kind == CALL_OUTCOME)
        return !outcome_is_sound(call->outcome) &&
               say(fault, "the outcome's `kind` or `winning_team` is none that exists");
    if (call->kind == CALL_STEP && call->mail != NULL && call->mail->sent.count > MAX_PARCELS)
        return say(fault, "`send` has listed more than MAX_PARCELS");
    return call->kind < CALL_OUTCOME &&
           (state_fault(call->world, call->state, fault) || seating_fault(call, before, fault));
}

static void describe_value(const Field *field, double value, Text *fault)
{
    double min, max;
    field_range(field, &min, &max);
    char words[128];
    snprintf(words, sizeof words, " is %.15g, outside %.15g to %.15g", value, min, max);
    text_add(fault, words);
}

static void add_index(Text *fault, uint32_t index)
{
    text_add(fault, "[");
    text_add_integer(fault, index);
    text_add(fault, "]");
}

static void describe_struct(const Field *fields, const uint8_t *owner, Text *fault);

static void describe_array(const Field *field, const uint8_t *owner, Text *fault)
{
    uint32_t count = field_count(field, owner), index = 0;
    const uint8_t *element = owner + field->offset;
    if (count > field->capacity) {
        char words[64];
        snprintf(words, sizeof words, " has %u elements, and room for %u", count, field->capacity);
        text_add(fault, words);
    } else if (field->type == FIELD_TEXT) {
        text_add(fault, " is not UTF-8, or holds a NUL");
    } else if (field->type == FIELD_BYTES) {
        while (field_accepts(field, element[index]))
            index++;
        add_index(fault, index);
        describe_value(field, element[index], fault);
    } else {
        for (; state_out_of_bounds(field->members, element) == NULL; element += field->stride)
            index++;
        add_index(fault, index);
        text_add(fault, ".");
        describe_struct(field->members, element, fault);
    }
}

/* One of the fields must be out of its bounds. */
static void describe_struct(const Field *fields, const uint8_t *owner, Text *fault)
{
    const Field *field = fields;
    while (state_out_of_bounds((Field[]){*field, END_OF_FIELDS}, owner) == NULL)
        field++;
    text_add(fault, field->name);
    if (field_is_number(field)) {
        describe_value(field, field_number(field, owner), fault);
    } else if (field->type == FIELD_OBJECT) {
        text_add(fault, ".");
        describe_struct(field->members, owner + field->offset, fault);
    } else {
        describe_array(field, owner, fault);
    }
}

bool state_fault(const World *world, const void *state, Text *fault)
{
    World without_check = *world;
    without_check.check = NULL;
    const char *cause = world_check(&without_check, state);
    if (cause == NULL)
        return false;
    if (state_out_of_bounds(world->fields, state) == NULL)
        return say(fault, cause);
    describe_struct(world->fields, state, fault);
    return true;
}
