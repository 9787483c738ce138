/* The sessions of a room that another process owns. directory.h has the picture. */
#pragma once

#include "proto/json/client_message.h"
#include "server/hub/room.h"

/* Sends a message to the owner if it concerns a seat. True if nothing is left to do here. */
bool mirror_forward(Hub *hub, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text);
/* Does nothing for a session that has none. */
void mirror_close_tunnel(Hub *hub, Session *session);
/* Leaves a room with only its spectators, ready for a game. */
void mirror_end(Hub *hub, Room *room, double now_ms);
