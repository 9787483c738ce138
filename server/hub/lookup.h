/* Joins that wait while the directory finds out where their room is. */
#pragma once

#include "server/hub/session.h"

/* True if this join has to wait. Then it is handled again by hub_settle. */
bool lookup_begin(Hub *hub, Session *session, Bytes join);
/* True if the session is waiting. Then the message waits behind its join. */
bool lookup_hold(Hub *hub, Session *session, Bytes message, bool is_text);
void lookup_abandon(Session *session);

/* The fence for a room that is opened now. */
uint64_t lookup_fence(const Hub *hub);
void lookup_forget_all(Hub *hub);
