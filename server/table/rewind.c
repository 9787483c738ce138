#include "server/table/rewind.h"

#include <math.h>
#include <stdlib.h>

#include "common/state.h"
#include "server/base/allocate.h"
#include "server/base/prefetch.h"

/* A stream may begin at tick 0, and has states before that. */
static size_t slot_of(const Rewind *past, int64_t tick)
{
    int64_t length = past->forgiveness.ticks + 1 + HISTORY_IMAGES;
    return (size_t)((tick + length) % length);
}

static Bytes packed_at(const Rewind *past, int64_t tick)
{
    return buffer_bytes(&past->ticks[slot_of(past, tick)].state);
}

static void store_state(Rewind *past, int64_t tick, const WorldBase *state)
{
    KeptTick *kept = &past->ticks[slot_of(past, tick)];
    packing_write(&past->packing, state, &kept->state);
    kept->world_tick = state->tick;
    kept->over = rules_outcome(past->rules, state).over;
}

void rewind_start(Rewind *past, Forgiveness forgiveness, const void *state, int64_t tick)
{
    rewind_destroy(past);
    *past = (Rewind){.world = past->world,
                     .rules = past->rules,
                     .mail = past->mail,
                     .forgiveness = forgiveness,
                     .tick = tick,
                     .settled_tick = tick,
                     .packing = packing_of(past->world)};
    if (forgiveness.ticks == 0)
        return;
    for (int age = 0; age <= HISTORY_IMAGES; age++)
        store_state(past, tick - age, state);
}

void rewind_destroy(Rewind *past)
{
    for (size_t i = 0; i < COUNT_OF(past->ticks); i++)
        buffer_free(&past->ticks[i].state);
    buffer_free(&past->late);
    buffer_free(&past->patches);
}

int64_t rewind_final_tick(const Rewind *past)
{
    int64_t aged = past->tick - past->forgiveness.ticks;
    int64_t settled = past->settled_tick < past->tick ? past->settled_tick : past->tick;
    return aged > settled ? aged : settled;
}

void rewind_read_state(const Rewind *past, int64_t tick, void *state)
{
    packing_read(&past->packing, packed_at(past, tick), state);
}

bool rewind_was_over(const Rewind *past, int64_t tick)
{
    return past->ticks[slot_of(past, tick)].over;
}

/* `state` may be a copy. */
static void change_seat(Rules *rules, void *state, SeatChange change)
{
    WorldCall call = {.kind = change.kind == SEAT_JOINED ? CALL_JOIN : CALL_LEAVE,
                      .state = state,
                      .player = change.seat,
                      .team = change.team};
    if (change.kind == SEAT_DROPPED || change.kind == SEAT_RETURNED)
        world_set_present(state, change.seat, change.kind == SEAT_RETURNED);
    else if (state == rules->state)
        rules_change(rules, &call);
    else
        rules_ask(rules, &call);
}

static void change_seats(const Rewind *past, void *state, const KeptTick *tick)
{
    for (uint32_t i = 0; i < tick->change_count; i++)
        change_seat(past->rules, state, tick->changes[i]);
}

void rewind_change_seat(Rewind *past, void *state, SeatChange change)
{
    if (change.kind == SEAT_LEFT && world_player(state, change.seat) == NULL)
        return;
    change_seat(past->rules, state, change);
    past->budgets[change.seat].acted_tick = past->tick;
    if (past->coming.change_count < MAX_SEAT_CHANGES)
        past->coming.changes[past->coming.change_count++] = change;
}

void rewind_note_input(Rewind *past, int seat)
{
    past->budgets[seat].acted_tick = past->tick + 1;
}

/* The inputs that a stall delayed arrive in one tick, so only the oldest of them is charged. */
static bool charge(Rewind *past, LateInputBudget *account, int64_t ticks)
{
    if (account->charged_tick == past->tick && account->debt > 0)
        return account->solvent;
    double budget = past->forgiveness.budget;
    double repaid = (double)(past->tick - account->charged_tick) * budget / TICKS_PER_SECOND;
    double debt = fmax(account->debt - repaid, 0) + (double)ticks;
    double most = budget * FORGIVENESS_SAVED_SECONDS;
    /* Refused inputs are charged too, so a client that is always late is never forgiven. */
    account->debt = fmin(debt, most);
    account->charged_tick = past->tick;
    account->solvent = debt <= most;
    return account->solvent;
}

bool rewind_forgive(Rewind *past, int seat, InputMessage message)
{
    LateInputBudget *account = &past->budgets[seat];
    if (!rewind_is_kept(past) || message.tick > past->tick ||
        message.tick <= rewind_final_tick(past) || message.tick <= account->acted_tick ||
        past->late.size == MAX_LATE_INPUTS * sizeof(LateInput) ||
        !charge(past, account, past->tick + 1 - message.tick))
        return false;
    account->acted_tick = message.tick;
    message.input = world_allowed_input(past->world, message.input);
    buffer_add(&past->late, (Bytes){(uint8_t *)&(LateInput){seat, message}, sizeof(LateInput)});
    return true;
}

#define EACH_LATE_INPUT(input, past)                                                   \
    for (const LateInput *(input) = (LateInput *)(past)->late.data,                    \
                         *end_ = (LateInput *)((past)->late.data + (past)->late.size); \
         (input) < end_; (input)++)

static void step(const Rewind *past, Stepping how)
{
    if (how.held)
        return;
    WorldCall call = {.kind = CALL_STEP, .bots = how.bots, .skill = how.skill};
    if (past->mail != NULL)
        mail_step(past->mail, past->rules, &call);
    else
        rules_change(past->rules, &call);
}

/* A seat's input is the newest that was forgiven by then, or else the one that it had. */
static void set_inputs(const Rewind *past, void *state, int64_t tick, const WorldBase *was,
                       uint32_t *late)
{
    uint32_t bots = past->ticks[slot_of(past, tick)].how.bots;
    EACH_LATE_INPUT (input, past) {
        if (input->message.tick == tick) {
            world_set_input(state, input->seat, input->message.input);
            *late |= 1U << input->seat;
        }
    }
    for (const Player *player = was->players; player < was->players + was->player_count; player++) {
        if (((bots | *late) >> player->player & 1) == 0)
            world_set_input(state, player->player, player->input);
    }
}

static void replace_state(Rewind *past, int64_t tick, const void *sent, const void *state,
                          uint8_t *scratch)
{
    if (packing_matches(&past->packing, packed_at(past, tick), state))
        return;
    Bytes patch = finals_write_patch(past->world, sent, state, (uint32_t)(past->tick + 1 - tick),
                                     scratch + MAX_RECORD_SIZE, scratch);
    if (past->patches.size + patch.size <= MAX_PATCH_BYTES)
        buffer_add(&past->patches, patch);
    store_state(past, tick, state);
    past->ticks[slot_of(past, tick)].corrected = true;
}

static void step_again(Rewind *past, void *state, int64_t first_tick)
{
    uint8_t *scratch = reallocate(NULL, MAX_RECORD_SIZE + HISTORY_IMAGES * past->world->state_size);
    AnyState sent;
    Rules *rules = past->rules;
    WorldBase present = *rules->state;
    rewind_read_state(past, first_tick - 1, state);
    rules_note_rewind(rules);
    uint32_t late = 0;
    for (int64_t tick = first_tick; tick <= past->tick && !rules->halted; tick++) {
        const KeptTick *was = &past->ticks[slot_of(past, tick)];
        change_seats(past, state, was);
        rewind_read_state(past, tick, &sent);
        set_inputs(past, state, tick, &sent.base, &late);
        step(past, was->how);
        if (was->refitted)
            rules_change(rules, &(WorldCall){.kind = CALL_REFIT});
        if (!rules->halted)
            replace_state(past, tick, &sent, state, scratch);
    }
    change_seats(past, state, &past->coming);
    /* The game has stopped in the past, but its seats must be those of the present. */
    if (rules->halted)
        *rules->state = present;
    free(scratch);
}

/* Whether the state is the newest that is kept, but for the changes of seat that are noted. */
static bool follows_from_the_past(const Rewind *past, const void *state)
{
    if (past->coming.change_count == 0)
        return packing_matches(&past->packing, packed_at(past, past->tick), state);
    AnyState expected;
    rewind_read_state(past, past->tick, &expected);
    change_seats(past, &expected, &past->coming);
    return state_difference(past->world->fields, &expected, state) == NULL;
}

void rewind_correct(Rewind *past, void *state)
{
    if (!rewind_is_kept(past))
        return;
    /* The tick that will hold such a change cannot be stepped again either. */
    if (!follows_from_the_past(past, state) || past->rules->halted)
        past->settled_tick = past->tick + 1;
    if (past->late.size == 0)
        return;
    int64_t first_tick = past->tick;
    EACH_LATE_INPUT (input, past)
        first_tick = input->message.tick < first_tick ? input->message.tick : first_tick;
    if (past->settled_tick <= past->tick) {
        step_again(past, state, first_tick);
    } else {
        EACH_LATE_INPUT (input, past) {
            if (input->message.tick == past->budgets[input->seat].acted_tick)
                world_set_input(state, input->seat, input->message.input);
        }
    }
    past->late.size = 0;
}

void rewind_step(Rewind *past, void *state, Stepping how)
{
    past->coming.how = how;
    if (past->mail != NULL && !how.held)
        mail_accept(past->mail, state);
    step(past, how);
}

void rewind_refit(Rewind *past)
{
    past->coming.refitted = past->world->refit != NULL;
    if (past->coming.refitted)
        rules_change(past->rules, &(WorldCall){.kind = CALL_REFIT});
}

void rewind_keep(Rewind *past, const void *state, int64_t tick)
{
    past->tick = tick;
    packing_note_use(&past->packing, state);
    if (rewind_is_kept(past)) {
        KeptTick *kept = &past->ticks[slot_of(past, tick)];
        past->coming.state = kept->state;
        *kept = past->coming;
        store_state(past, tick, state);
    }
    past->coming = (KeptTick){0};
}

void rewind_settle(Rewind *past, void *state)
{
    rewind_correct(past, state);
    if (past->settled_tick < past->tick)
        past->settled_tick = past->tick;
}

void rewind_prefetch(const Rewind *past, const void *const *states, size_t count)
{
    for (size_t i = 0; i < count; i++)
        packing_prefetch(&past->packing, states[i]);
    for (int64_t tick = past->tick; rewind_is_kept(past) && tick <= past->tick + 1; tick++)
        prefetch(packed_at(past, tick).data, packed_at(past, tick).size);
}

bool rewind_delta_is_unchanged(const Rewind *past, int64_t tick)
{
    for (int age = 0; age <= HISTORY_IMAGES; age++) {
        if (past->ticks[slot_of(past, tick - age)].corrected)
            return false;
    }
    return true;
}

/* A history holds nothing but what its last three states imply. */
Bytes rewind_write_record(const Rewind *past, int64_t tick, bool keyframe, uint8_t *buffer)
{
    const World *world = past->world;
    void *images = reallocate(NULL, HISTORY_IMAGES * world->state_size);
    int64_t first = tick - HISTORY_IMAGES + keyframe;
    AnyState state;
    rewind_read_state(past, first, &state);
    History history = history_at_rest(world->fields, world->state_size, images, &state);
    history.tick = first;
    Bytes record = {0};
    while (history.tick < tick) {
        rewind_read_state(past, history.tick + 1, &state);
        record = history_write_delta(&history, &state, buffer);
    }
    if (keyframe)
        record = history_write_keyframe(&history, buffer);
    free(images);
    return record;
}

bool rewind_is_at_rest(const Rewind *past)
{
    if (!rewind_is_kept(past) || !past->stamped)
        return true;
    return past->ticks[slot_of(past, rewind_final_tick(past))].world_tick ==
           past->ticks[slot_of(past, past->tick)].world_tick;
}
