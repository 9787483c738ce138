#include "server/table/inputs.h"

#include <stdlib.h>

#include "server/base/allocate.h"

static bool ends_a_press(Input before, Input after)
{
    return (before.launch && !after.launch) || (before.touching && !after.touching) ||
           (before.buttons & ~after.buttons) != 0;
}

bool inputs_hold_a_press(const InputQueue *queue, Input input, int64_t next_tick)
{
    return queue->count > 0 && queue->waiting[0].tick == next_tick &&
           ends_a_press(queue->waiting[0].input, input);
}

void inputs_add(InputQueue *queue, InputMessage message, int64_t next_tick)
{
    /* A network may hand over a press and its release together. The press still counts. */
    if (message.tick <= next_tick)
        message.tick = next_tick + inputs_hold_a_press(queue, message.input, next_tick);
    while (queue->count > 0 && queue->waiting[queue->count - 1].tick >= message.tick)
        queue->count--;
    if (queue->count == queue->capacity) {
        queue->capacity = queue->capacity * 2 + 4;
        queue->waiting = reallocate(queue->waiting, queue->capacity * sizeof *queue->waiting);
    }
    queue->waiting[queue->count++] = message;
}

bool inputs_take(InputQueue *queue, int64_t tick, Input *input)
{
    if (queue->count == 0 || queue->waiting[0].tick > tick)
        return false;
    *input = queue->waiting[0].input;
    ARRAY_REMOVE(queue->waiting, queue->count, 0);
    return true;
}

void inputs_clear(InputQueue *queue)
{
    free(queue->waiting);
    *queue = (InputQueue){0};
}
