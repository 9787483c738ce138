/* Sends this player's inputs: each for a tick, and only when it differs from the last. */
#pragma once

#include "clients/core/input_log.h"
#include "clients/core/outbox.h"

typedef struct Steering {
    int64_t decided_tick; /* the newest whose input is settled */
    double decided_ms;
    double unstamped_until_ms;
    InputLog log;
} Steering;

void steering_start(Steering *steering);
/* A host can set how far ahead an input may be stamped, and this link needs more. Sends the input
 * again, and stamps none for a while: a paddle that is pulled back beats one that does not move. */
void steering_refused(Steering *steering, double now_ms);
/* Whether to ask the pilot, now that `tick` is the newest to be shown. */
bool steering_is_due(const Steering *steering, int64_t tick, double now_ms);
/* Settles the input of `tick`, and says whether that was a change. One that is not `stamped` takes
 * effect whenever it arrives. */
bool steering_decide(Steering *steering, Input input, int64_t tick, bool stamped, Outbox *outbox,
                     double now_ms);
