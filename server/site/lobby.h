/* The routes that the lobby reads: /api/rooms, /api/worlds and /api/levels. */
#pragma once

#include "server/hub/hub.h"
#include "server/levels/catalogue.h"
#include "server/net/http.h"

void lobby_add_routes(Routes *routes, Hub *hub, Catalogue *catalogue);

/* Reads the query of /api/rooms, whose texts last as long as the request. If it is wrong, answers
 * the request and returns false. */
bool lobby_read_query(HttpRequest *request, LobbyQuery *query);
