/* A room that is a party. */
#pragma once

#include "server/hub/parts.h"
#include "server/party/state.h"

extern const RoomKind PARTY_ROOM;

/* Answers the join that opens one. */
void hosting_open(Hub *hub, Session *session, const JoinMessage *join, uint64_t fence,
                  double now_ms);
/* What PARTY_ROOM saved, for a room that is about to be restored. NULL if it is damaged. */
struct Hosting *hosting_load(Hub *hub, Archive *archive, const RoomImage *image, double now_ms);
void hosting_command(Hub *hub, Session *session, const cJSON *message, double now_ms);
/* NULL for an open room. */
const Party *hosting_party(const Room *room);
