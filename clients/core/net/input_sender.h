/* Sends this player's inputs: each for a tick, and only when it differs from the last. */
#pragma once

#include "clients/core/net/input_log.h"
#include "clients/core/net/outbox.h"

typedef struct InputSender {
    int64_t decided_tick; /* the newest whose input is settled */
    double decided_ms;
    double unstamped_until_ms;
    bool repeats;   /* the next input is sent even if it is the same as the last */
    bool owes_echo; /* of the input that it sent last */
    InputLog log;
} InputSender;

void input_sender_start(InputSender *sender);
/* A host can set how far ahead an input may be stamped, and this link needs more. Sends the input
 * again, and stamps none for a while: a paddle that is pulled back beats one that does not move. */
void input_sender_refused(InputSender *sender, double now_ms);
/* Whether to ask for an input, now that `tick` is the newest to be shown. */
bool input_sender_is_due(const InputSender *sender, int64_t tick, double now_ms);
/* Settles the input of `tick`, and says whether that was a change. One that is not `stamped` takes
 * effect whenever it arrives. */
bool input_sender_decide(InputSender *sender, Input input, int64_t tick, bool stamped,
                         Outbox *outbox, double now_ms);
