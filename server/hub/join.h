/* The `join` and `leave` messages: finding or opening a room, whose kind does the rest. */
#pragma once

#include "proto/json/client_message.h"
#include "server/hub/parts.h"

void join_room(Hub *hub, Session *session, const JoinMessage *join, double now_ms);
void join_undo(Hub *hub, Session *session, double now_ms);
