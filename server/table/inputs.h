/* One player's inputs, waiting for the steps that they are meant for. */
#pragma once

#include "proto/input_message.h"

/* All zeroes is empty. */
typedef struct InputQueue {
    InputMessage *waiting; /* in order of tick, one for each at most */
    uint32_t count, capacity;
} InputQueue;

/* Whether a press waits for `next_tick` that `input` would end. */
bool inputs_hold_a_press(const InputQueue *queue, Input input, int64_t next_tick);
/* It replaces all that wait for its tick or a later one. A late one goes to `next_tick`. */
void inputs_add(InputQueue *queue, InputMessage message, int64_t next_tick);
/* False if the last input still holds. */
bool inputs_take(InputQueue *queue, int64_t tick, Input *input);
void inputs_clear(InputQueue *queue);
