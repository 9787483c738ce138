/* Answers to pings. One that may ride waits for the next snapshot message, and so costs no send. */
#pragma once

#include "server/audience/definitions.h"

/* A player's input for that tick, or 0 for none, has come. The next pong says how early it was. */
void pongs_note_input(Viewer *viewer, int64_t tick, double now_ms);
void pongs_answer(Viewer *viewer, PingMessage ping, double now_ms);

/* A binary snapshot message with the viewer's waiting pong behind it, in the broadcaster's scratch.
 */
Bytes pongs_ride(Viewer *viewer, Bytes message, double now_ms);
