/* Whether this process has time for a newcomer, and which of its rooms matter least. */
#pragma once

#include "server/hub/parts.h"

/* Always true for someone who is in the room already, or comes back to it with a token. */
bool admission_allows(const Hub *hub, const Session *session, const JoinMessage *join);
/* Counts on what a session will cost that has come into a room, and perhaps `opened` it. */
void admission_note(Hub *hub, const Session *session, bool opened);
bool join_is_newcomer(const Session *session, const JoinMessage *join);

/* Once in each window. */
void admission_review(Hub *hub, double now_ms);
