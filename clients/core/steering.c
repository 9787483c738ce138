#include "clients/core/steering.h"

#include "proto/input_message.h"

enum {
    /* While a stall holds the tick still, or after the clock jumped back, input must not wait. */
    STANDSTILL_MS = 50,
    UNSTAMPED_MS = 5000,
};

void steering_start(Steering *steering)
{
    steering->decided_tick = -1;
    steering->decided_ms = 0;
    steering->unstamped_until_ms = 0;
    steering->log.count = 0;
}

void steering_refused(Steering *steering, double now_ms)
{
    steering->unstamped_until_ms = now_ms + UNSTAMPED_MS;
    steering->log.count = 0;
}

/* A tick that has been drawn keeps its input, or a hit that was seen could be taken back. */
bool steering_is_due(const Steering *steering, int64_t tick, double now_ms)
{
    return tick > steering->decided_tick || now_ms - steering->decided_ms >= STANDSTILL_MS;
}

bool steering_decide(Steering *steering, Input input, int64_t tick, bool stamped, Outbox *outbox,
                     double now_ms)
{
    steering->decided_tick = tick;
    steering->decided_ms = now_ms;

    const SentInput *last = input_log_newest(&steering->log);
    if (last != NULL && last->tick <= tick && input_equal(last->input, input))
        return false;
    input_log_add(&steering->log, (SentInput){tick, now_ms, input});
    uint8_t buffer[MAX_INPUT_MESSAGE];
    InputMessage message = {stamped && now_ms >= steering->unstamped_until_ms ? tick : 0, input};
    outbox_add(outbox, COMMAND_SEND_BINARY, input_message_write(message, buffer));
    return true;
}
