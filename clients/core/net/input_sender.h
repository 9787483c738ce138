/* Sends this player's inputs: each for a tick, and only when it differs from the last. At a
 * crowded table they wait for one another, and leave in batches. */
#pragma once

#include "clients/core/net/input_log.h"
#include "clients/core/net/link.h"
#include "proto/input_message.h"

typedef struct InputSender {
    int64_t decided_tick; /* the newest tick whose input is fixed */
    double decided_ms;
    double unstamped_until_ms;
    bool repeats;   /* the next input is sent even if it is the same as the last */
    bool owes_echo; /* the last input has yet to be sent a second time */
    InputLog log;

    uint32_t batch_ticks; /* the least between two messages; with 1, each input leaves alone */
    InputBatch batch;     /* the inputs that wait */
    int64_t flushed_tick;
    double flushed_ms;
} InputSender;

void input_sender_start(InputSender *sender);
/*
 * The server refused an input as stamped too far ahead (--max-input-lead). This sends the input
 * again, and sends inputs without a tick for a while. The paddle is then pulled back at times, but
 * it moves.
 */
void input_sender_refused(InputSender *sender, double now_ms);
/* Whether to ask for an input, now that `tick` is the newest to be shown. */
bool input_sender_is_due(const InputSender *sender, int64_t tick, double now_ms);
/* Fixes the input of `tick`, and returns whether it changed. An input that is not `stamped` takes
 * effect whenever it arrives. */
bool input_sender_decide(InputSender *sender, Input input, int64_t tick, bool stamped,
                         Outbox *outbox, double now_ms);

void input_sender_set_batch(InputSender *sender, uint32_t ticks, Outbox *outbox, double now_ms);
/* If the time for a batch has come, sends the inputs that wait, with a ping if one is due. */
void input_sender_poll(InputSender *sender, Link *link, double ping_interval_ms, double now_ms);
/* Sends the inputs that wait, however recent the last batch was. */
void input_sender_flush(InputSender *sender, Outbox *outbox, double now_ms);
