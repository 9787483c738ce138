/* Holds a hub's clients to what its Doorkeeper says. The checks answer whom they refuse. */
#pragma once

#include "server/hub/parts.h"

/* Why this session may not be here, or NULL. */
const char *doorkeeping_bar(const Hub *hub, const Session *session);
/* Tells it why, and closes it so that its client does not come back by itself. */
void doorkeeping_turn_out(Hub *hub, Session *session, const char *sentence, double now_ms);

bool doorkeeping_admits(Hub *hub, Session *session, const JoinMessage *join, double now_ms);
/* For the join that opens a room: the room's name and its title. */
bool doorkeeping_allows_room(Hub *hub, Session *session, const JoinMessage *join);
/* For a host's command: any name or title that it gives. */
bool doorkeeping_allows_command(Hub *hub, Session *session, const cJSON *message);
