/* Whether this process has time and memory for a newcomer, and which of its rooms matter least. */
#pragma once

#include "server/hub/definitions.h"

/* For someone who is not known to the room. False, with an error sent, if there is no capacity. */
bool admission_check(Session *session, const JoinMessage *join, double now_ms);
/* Reserves CPU time for a session that has come into a room, and for the bots of one it opened. */
void admission_note(const Session *session, uint32_t bots);

/* Measures the load, and marks the rooms that nobody plays in. Call it every
 * OVERLOAD_WINDOW_TICKS. */
void admission_review(Hub *hub, double now_ms);
