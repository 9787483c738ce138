/* Who is sent a snapshot when. Players are served within the tick. Spectators take turns, spread
 * evenly over the ticks, and are served in slices with whatever time is left. */
#pragma once

#include "server/hub/parts.h"

void broadcast_begin(Hub *hub, Session *session, uint32_t rate);
void broadcast_to_players(Hub *hub, Room *room, double now_ms);
/* Queues the spectators whose turn is the hub's tick, for hub_serve. */
void broadcast_turn_wheel(Hub *hub);

bool broadcast_to_spectators(Hub *hub, double now_ms);
