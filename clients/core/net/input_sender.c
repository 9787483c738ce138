#include "clients/core/net/input_sender.h"

#include "proto/input_message.h"

enum {
    /* Input is still sent if the tick stands still for this long, as in a stall or after the clock
     * jumped back. */
    STANDSTILL_MS = 50,
    UNSTAMPED_MS = 5000,
};

void input_sender_start(InputSender *sender)
{
    sender->decided_tick = -1;
    sender->decided_ms = 0;
    sender->unstamped_until_ms = 0;
    sender->repeats = sender->owes_echo = false;
    sender->log.count = 0;
}

void input_sender_refused(InputSender *sender, double now_ms)
{
    sender->unstamped_until_ms = now_ms + UNSTAMPED_MS;
    sender->log.count = 0;
}

/* A tick that has been drawn keeps its input. Otherwise a hit that the player saw could be
 * undone. */
bool input_sender_is_due(const InputSender *sender, int64_t tick, double now_ms)
{
    return tick > sender->decided_tick || now_ms - sender->decided_ms >= STANDSTILL_MS;
}

bool input_sender_decide(InputSender *sender, Input input, int64_t tick, bool stamped,
                         Outbox *outbox, double now_ms)
{
    sender->decided_tick = tick;
    sender->decided_ms = now_ms;

    const SentInput *last = input_log_newest(&sender->log);
    bool changed = last == NULL || last->tick > tick || !input_equal(last->input, input);
    /* TCP is slowest to retransmit the last packet in flight, so each change is sent again in the
     * next tick. */
    bool echoes = sender->owes_echo && stamped && last != NULL && last->tick < tick;
    if (!changed && !sender->repeats && !echoes)
        return false;
    sender->repeats = false;
    sender->owes_echo = changed;
    input_log_add(&sender->log, (SentInput){tick, now_ms, input});
    uint8_t buffer[MAX_INPUT_MESSAGE];
    InputMessage message = {stamped && now_ms >= sender->unstamped_until_ms ? tick : 0, input};
    outbox_add(outbox, COMMAND_SEND_BINARY, input_message_write(message, buffer));
    return true;
}
