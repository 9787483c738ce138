/* The `join` and `leave` messages: finding or opening a room, whose kind does the rest. */
#pragma once

#include "proto/json/client_message.h"
#include "server/hub/parts.h"

/* Whether it is a newcomer's, and this process is too busy for those. */
bool join_is_shed(const Hub *hub, const Session *session, const JoinMessage *join);
void join_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms);
void join_undo(Hub *hub, Session *session, double now_ms);
