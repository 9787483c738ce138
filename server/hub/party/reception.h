/* Sessions coming into a party, and going. */
#pragma once

#include "server/hub/party/state.h"

/* Whether the client can take part in every round. If not, it is told. */
bool reception_check_client(Hub *hub, Session *session, const PartyPlan *plan, bool watches);

/* As a RoomKind has them. */
void reception_join(Hub *hub, Room *room, Session *session, const JoinMessage *join, double now_ms);
void reception_part(Hub *hub, Session *session, bool left, double now_ms);
void reception_add_to_welcome(const Session *session, cJSON *welcome);

/* After a command: closes the session of whoever is no longer a guest, sends `host_token` to the
 * guest who was `promoted`, and makes a spectator of a host whose token no longer holds. */
void reception_follow_command(Hub *hub, Room *room, uint32_t promoted, const char *host_token,
                              double now_ms);
