/* Whether this process has time and memory for a newcomer, and which of its rooms matter least. */
#pragma once

#include "server/hub/definitions.h"

/* For someone who is not known to the room. False, with an error sent, if there is no capacity. */
bool admission_check(Session *session, const JoinMessage *join, double now_ms);
/* Counts on what a session will cost that has come into a room, with the bots of one it opened. */
void admission_note(const Session *session, uint32_t bots);

/* Once in each window. */
void admission_review(Hub *hub, double now_ms);
