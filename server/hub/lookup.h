/* Joins that wait while the directory finds out where their room is. */
#pragma once

#include "server/hub/parts.h"

/* True if this join has to wait. Then it is handled again by lookup_settle. */
bool lookup_begin(Hub *hub, Session *session, Bytes join);
/* True if the session is waiting. Then the message waits behind its join. */
bool lookup_hold(Hub *hub, Session *session, Bytes message, bool is_text);
void lookup_abandon(Session *session);

typedef void Handler(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms);
/* Hands on what has waited for `name`, or refuses it if the room is not `here`. */
void lookup_settle(Hub *hub, const char *name, bool here, uint64_t fence, Handler *handle,
                   double now_ms);

/* The fence for a room that is opened now. */
uint64_t lookup_fence(const Hub *hub);
void lookup_forget_all(Hub *hub);
