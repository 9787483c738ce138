/* The sessions of a room that another process owns. directory.h has the picture. */
#pragma once

#include "proto/json/client_message.h"
#include "server/hub/parts.h"

/* True if a message waits for the directory, or has gone to the owner of its room. */
bool mirror_diverts(Hub *hub, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text);
void mirror_cut_tunnels(Hub *hub, Room *room, double now_ms);
/* Leaves a room with only its spectators, ready for a game. */
void mirror_end(Hub *hub, Room *room, double now_ms);
