/* The list of rooms that /api/rooms gives. */
#pragma once

#include "server/hub/state.h"

/* False for an unlisted room or a mirror. */
bool lobby_summarise(const HubRoom *room, RoomSummary *summary);
Bytes lobby_json(Hub *hub, LobbyQuery query);
void lobby_destroy(Lobby *lobby);
