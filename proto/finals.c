#include "proto/finals.h"

enum {
    NOTE_HEAD = 2, /* its kind, and an age, which is 0 in the opening */
};

void finals_start(Finals *finals)
{
    finals->open_ticks = 0;
    finals_forget(finals);
}

void finals_forget(Finals *finals)
{
    finals->first_tick = finals->newest_tick = -1;
}

/* The states lie close together, so that a small world touches little memory. */
static uint8_t *state_at(const Finals *finals, const History *history, int64_t tick)
{
    size_t stride = (history->state_size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return (uint8_t *)finals->states + (size_t)(tick % (MAX_OPEN_TICKS + 1)) * stride;
}

void finals_read_note(Finals *finals, const History *history, Bytes body)
{
    Record note = {RECORD_NOTE, body};
    if (!finals_is_note(note))
        return;
    if (finals_is_opening(note)) {
        finals->open_ticks = body.data[2] < MAX_OPEN_TICKS ? body.data[2] : MAX_OPEN_TICKS;
        return;
    }
    uint32_t age = body.data[1];
    int64_t tick = finals->newest_tick + 1 - age;
    if (finals->newest_tick < 0 || age > finals->open_ticks || tick < finals->first_tick)
        return;
    uint8_t *state = state_at(finals, history, tick);
    History patched = history_at_rest(history->fields, history->state_size, finals->images, state);
    if (history_read_delta(&patched, (Bytes){body.data + NOTE_HEAD, body.size - NOTE_HEAD}))
        memory_copy(state, history_state(&patched), history->state_size);
}

void finals_add(Finals *finals, const History *history)
{
    if (finals->newest_tick < 0 || history->tick != finals->newest_tick + 1)
        finals->first_tick = history->tick;
    finals->newest_tick = history->tick;
    memory_copy(state_at(finals, history, history->tick), history_state(history),
                history->state_size);
}

int64_t finals_tick(const Finals *finals)
{
    int64_t tick = finals->newest_tick - finals->open_ticks;
    return tick > finals->first_tick ? tick : finals->first_tick;
}

const void *finals_state(const Finals *finals, const History *history)
{
    return state_at(finals, history, finals_tick(finals));
}

static Bytes write_note(uint32_t age, Bytes rest, uint8_t *buffer)
{
    BitWriter note = record_begin(buffer, MAX_RECORD_SIZE);
    if (rest.size == 0 || rest.size > note.capacity - NOTE_HEAD)
        return (Bytes){0};
    memory_move(note.data + NOTE_HEAD, rest.data, rest.size);
    note.data[0] = NOTE_FINALITY;
    note.data[1] = (uint8_t)age;
    note.size = NOTE_HEAD + rest.size;
    return record_end(&note, RECORD_NOTE);
}

Bytes finals_write_opening(uint32_t open_ticks, uint8_t *buffer)
{
    return write_note(0, (Bytes){(uint8_t[]){(uint8_t)open_ticks}, 1}, buffer);
}

Bytes finals_write_patch(const World *world, const void *sent, const void *actual, uint32_t age,
                         void *images, uint8_t *buffer)
{
    History history = history_at_rest(world->fields, world->state_size, images, sent);
    Bytes bytes = history_write_delta(&history, actual, buffer);
    Record delta = {0};
    record_take(&bytes, &delta);
    return write_note(age, delta.body, buffer);
}
