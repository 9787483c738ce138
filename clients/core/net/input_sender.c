#include "clients/core/net/input_sender.h"

enum {
    /* Input is still sent if the tick stands still for this long, as in a stall or after the clock
     * jumped back. */
    STANDSTILL_MS = 50,
    UNSTAMPED_MS = 5000,
    /* Likewise for a batch. It is longer than any wait while ticks pass at 30 frames a second. */
    BATCH_STANDSTILL_MS = 75,
};

void input_sender_start(InputSender *sender)
{
    sender->decided_tick = -1;
    sender->decided_ms = 0;
    sender->unstamped_until_ms = 0;
    sender->repeats = sender->owes_echo = false;
    sender->log.count = 0;
    sender->batch_ticks = 1;
    sender->batch.count = 0;
    sender->batch.has_ping = false;
    sender->batch.ping_id = 0;
    sender->flushed_tick = 0;
    sender->flushed_ms = 0;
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
    InputMessage message = {stamped && now_ms >= sender->unstamped_until_ms ? tick : 0, input};
    sender->batch.inputs[sender->batch.count++] = message;
    /* Inputs without a tick would replace each other if they arrived together. */
    if (sender->batch_ticks == 1 || message.tick == 0 || sender->batch.count == MAX_BATCH_INPUTS)
        input_sender_flush(sender, outbox, now_ms);
    return true;
}

void input_sender_flush(InputSender *sender, Outbox *outbox, double now_ms)
{
    InputBatch *batch = &sender->batch;
    if (batch->count == 0 && !batch->has_ping)
        return;
    uint8_t buffer[MAX_BATCH_MESSAGE];
    batch->snapshot_ticks = (uint8_t)sender->batch_ticks;
    outbox_add(outbox, COMMAND_SEND_BINARY,
               sender->batch_ticks > 1 ? input_batch_write(batch, buffer)
                                       : input_message_write(batch->inputs[0], buffer));
    input_log_note_sent(&sender->log, batch->count, now_ms);
    batch->count = 0;
    batch->has_ping = false;
    sender->flushed_tick = sender->decided_tick;
    sender->flushed_ms = now_ms;
}

void input_sender_set_batch(InputSender *sender, uint32_t ticks, Outbox *outbox, double now_ms)
{
    if (ticks == sender->batch_ticks)
        return;
    input_sender_flush(sender, outbox, now_ms);
    sender->batch_ticks = ticks;
    sender->repeats = true; /* the form of an input tells the server which pace is wanted */
}

void input_sender_poll(InputSender *sender, Link *link, double ping_interval_ms, double now_ms)
{
    if (sender->decided_tick < sender->flushed_tick + sender->batch_ticks &&
        now_ms - sender->flushed_ms < BATCH_STANDSTILL_MS)
        return;
    sender->batch.has_ping = link_ping_is_due(link, ping_interval_ms, now_ms);
    if (sender->batch.has_ping)
        sender->batch.ping_id = link_note_ping(link, now_ms);
    input_sender_flush(sender, link->outbox, now_ms);
}
