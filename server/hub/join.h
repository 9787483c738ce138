/* The `join` and `leave` messages: finding or opening a room, which does the rest. */
#pragma once

#include "server/hub/state.h"

void join_room(Session *session, const JoinMessage *message, double now_ms);
void leave_room(Session *session, double now_ms);
