/* Answers to pings. One that may ride waits for the next snapshot message, and so costs no send. */
#pragma once

#include "server/hub/parts.h"

void pongs_answer(const Hub *hub, Session *session, PingMessage ping, double now_ms);

/* A binary snapshot message, with the session's waiting pong behind it if it has one. That is in
 * the hub's scratch. */
Bytes pongs_ride(Hub *hub, Session *session, Bytes message, double now_ms);
