#include "server/game/rewind.h"

#include <math.h>
#include <stdlib.h>

#include "common/state.h"
#include "server/base/allocate.h"

/* A stream may begin at tick 0, and has states before that. */
static size_t slot_of(const Rewind *past, int64_t tick)
{
    int64_t length = past->forgiveness.ticks + 1 + HISTORY_IMAGES;
    return (size_t)((tick + length) % length);
}

static void *state_at(const Rewind *past, int64_t tick)
{
    return past->states + slot_of(past, tick) * past->world->state_size;
}

void rewind_start(Rewind *past, Forgiveness forgiveness, const void *state, int64_t tick)
{
    rewind_destroy(past);
    *past = (Rewind){.world = past->world,
                     .content = past->content,
                     .forgiveness = forgiveness,
                     .tick = tick,
                     .settled_tick = tick};
    if (forgiveness.ticks == 0)
        return;
    size_t size = past->world->state_size;
    past->states = reallocate(NULL, (forgiveness.ticks + 1 + HISTORY_IMAGES) * size);
    for (int age = 0; age <= HISTORY_IMAGES; age++)
        memory_copy(state_at(past, tick - age), state, size);
}

void rewind_destroy(Rewind *past)
{
    free(past->states);
    buffer_free(&past->late);
    buffer_free(&past->patches);
}

int64_t rewind_final_tick(const Rewind *past)
{
    int64_t aged = past->tick - past->forgiveness.ticks;
    int64_t settled = past->settled_tick < past->tick ? past->settled_tick : past->tick;
    return aged > settled ? aged : settled;
}

const void *rewind_state(const Rewind *past, int64_t tick)
{
    return state_at(past, tick);
}

static void change_seat(const World *world, void *state, SeatChange change)
{
    if (change.kind == SEAT_JOINED)
        world_join_team(world, state, change.seat, change.team);
    else if (change.kind == SEAT_LEFT)
        world_leave(world, state, change.seat);
    else
        world_set_present(state, change.seat, change.kind == SEAT_RETURNED);
}

static void change_seats(const Rewind *past, void *state, const KeptTick *tick)
{
    for (uint32_t i = 0; i < tick->change_count; i++)
        change_seat(past->world, state, tick->changes[i]);
}

void rewind_change_seat(Rewind *past, void *state, SeatChange change)
{
    if (change.kind == SEAT_LEFT && world_player(state, change.seat) == NULL)
        return;
    change_seat(past->world, state, change);
    past->debtors[change.seat].acted_tick = past->tick;
    if (past->coming.change_count < MAX_SEAT_CHANGES)
        past->coming.changes[past->coming.change_count++] = change;
}

void rewind_note_input(Rewind *past, int seat)
{
    past->debtors[seat].acted_tick = past->tick + 1;
}

/* What a stall held back comes in one tick, and only its oldest input is paid for. */
static bool charge(Rewind *past, Debtor *debtor, int64_t ticks)
{
    if (debtor->charged_tick == past->tick && debtor->debt > 0)
        return debtor->solvent;
    double budget = past->forgiveness.budget;
    double repaid = (double)(past->tick - debtor->charged_tick) * budget / TICKS_PER_SECOND;
    double debt = fmax(debtor->debt - repaid, 0) + (double)ticks;
    double most = budget * FORGIVENESS_SAVED_SECONDS;
    /* What is refused is owed too, so whoever is always late is never forgiven. */
    debtor->debt = fmin(debt, most);
    debtor->charged_tick = past->tick;
    debtor->solvent = debt <= most;
    return debtor->solvent;
}

bool rewind_forgive(Rewind *past, int seat, InputMessage message)
{
    Debtor *debtor = &past->debtors[seat];
    if (!rewind_is_kept(past) || message.tick > past->tick ||
        message.tick <= rewind_final_tick(past) || message.tick <= debtor->acted_tick ||
        past->late.size == MAX_LATE_INPUTS * sizeof(LateInput) ||
        !charge(past, debtor, past->tick + 1 - message.tick))
        return false;
    debtor->acted_tick = message.tick;
    message.input = world_allowed_input(past->world, message.input);
    buffer_add(&past->late, (Bytes){(uint8_t *)&(LateInput){seat, message}, sizeof(LateInput)});
    return true;
}

#define EACH_LATE_INPUT(input, past)                                                   \
    for (const LateInput *(input) = (LateInput *)(past)->late.data,                    \
                         *end_ = (LateInput *)((past)->late.data + (past)->late.size); \
         (input) < end_; (input)++)

static void step(const Rewind *past, void *state, Stepping how)
{
    const WorldBase *base = state;
    if (how.held)
        return;
    for (uint32_t i = 0; i < base->player_count && how.bots != 0; i++) {
        int seat = base->players[i].player;
        if (how.bots >> seat & 1) {
            Input input = past->world->bot(state, seat, how.skill);
            world_set_input(state, seat, world_allowed_input(past->world, input));
        }
    }
    world_step(past->world, state, past->content);
}

/* A seat's input is the newest that was forgiven by then, or else the one that it had. */
static void set_inputs(const Rewind *past, void *state, int64_t tick, uint32_t bots, uint32_t *late)
{
    EACH_LATE_INPUT (input, past) {
        if (input->message.tick == tick) {
            world_set_input(state, input->seat, input->message.input);
            *late |= 1U << input->seat;
        }
    }
    const WorldBase *was = state_at(past, tick);
    for (const Player *player = was->players; player < was->players + was->player_count; player++) {
        if (((bots | *late) >> player->player & 1) == 0)
            world_set_input(state, player->player, player->input);
    }
}

static void replace_state(Rewind *past, int64_t tick, const void *state, uint8_t *scratch)
{
    void *kept = state_at(past, tick);
    if (memory_equal(kept, state, past->world->state_size))
        return;
    Bytes patch = finals_write_patch(past->world, kept, state, (uint32_t)(past->tick + 1 - tick),
                                     scratch + MAX_RECORD_SIZE, scratch);
    if (past->patches.size + patch.size <= MAX_PATCH_BYTES)
        buffer_add(&past->patches, patch);
    memory_copy(kept, state, past->world->state_size);
    past->ticks[slot_of(past, tick)].corrected = true;
}

static void step_again(Rewind *past, void *state, int64_t first_tick)
{
    uint8_t *scratch = reallocate(NULL, MAX_RECORD_SIZE + HISTORY_IMAGES * past->world->state_size);
    memory_copy(state, state_at(past, first_tick - 1), past->world->state_size);
    uint32_t late = 0;
    for (int64_t tick = first_tick; tick <= past->tick; tick++) {
        const KeptTick *was = &past->ticks[slot_of(past, tick)];
        change_seats(past, state, was);
        set_inputs(past, state, tick, was->how.bots, &late);
        step(past, state, was->how);
        if (was->refitted)
            past->world->refit(state, past->content);
        replace_state(past, tick, state, scratch);
    }
    change_seats(past, state, &past->coming);
    free(scratch);
}

/* Whether the state is the newest that is kept, but for the changes of seat that are noted. */
static bool follows_from_the_past(const Rewind *past, const void *state)
{
    const World *world = past->world;
    const void *newest = state_at(past, past->tick);
    if (past->coming.change_count == 0)
        return memory_equal(newest, state, world->state_size);
    void *expected = reallocate(NULL, world->state_size);
    memory_copy(expected, newest, world->state_size);
    change_seats(past, expected, &past->coming);
    bool follows = state_difference(world->fields, expected, state) == NULL;
    free(expected);
    return follows;
}

void rewind_correct(Rewind *past, void *state)
{
    if (!rewind_is_kept(past))
        return;
    /* The tick that will hold such a change cannot be stepped again either. */
    if (!follows_from_the_past(past, state))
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
            if (input->message.tick == past->debtors[input->seat].acted_tick)
                world_set_input(state, input->seat, input->message.input);
        }
    }
    past->late.size = 0;
}

void rewind_step(Rewind *past, void *state, Stepping how)
{
    past->coming.how = how;
    step(past, state, how);
}

void rewind_refit(Rewind *past, void *state)
{
    past->coming.refitted = past->world->refit != NULL;
    if (past->coming.refitted)
        past->world->refit(state, past->content);
}

void rewind_keep(Rewind *past, const void *state, int64_t tick)
{
    past->tick = tick;
    if (rewind_is_kept(past)) {
        past->ticks[slot_of(past, tick)] = past->coming;
        memory_copy(state_at(past, tick), state, past->world->state_size);
    }
    past->coming = (KeptTick){0};
}

void rewind_settle(Rewind *past, void *state)
{
    rewind_correct(past, state);
    if (past->settled_tick < past->tick)
        past->settled_tick = past->tick;
}

bool rewind_was_sent_truly(const Rewind *past, int64_t tick)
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
    History history =
        history_at_rest(world->fields, world->state_size, images, state_at(past, first));
    history.tick = first;
    Bytes record = {0};
    while (history.tick < tick)
        record = history_write_delta(&history, state_at(past, history.tick + 1), buffer);
    if (keyframe)
        record = history_write_keyframe(&history, buffer);
    free(images);
    return record;
}

bool rewind_is_at_rest(const Rewind *past)
{
    if (!rewind_is_kept(past) || !past->stamped)
        return true;
    const WorldBase *final = state_at(past, rewind_final_tick(past));
    const WorldBase *newest = state_at(past, past->tick);
    return final->tick == newest->tick;
}
