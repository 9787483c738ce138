/* The routes that the lobby reads: /api/rooms, /api/worlds and /api/levels. */
#pragma once

#include "server/hub/hub.h"
#include "server/levels/catalogue.h"
#include "server/net/http.h"

void lobby_add_routes(Routes *routes, Hub *hub, Catalogue *catalogue);
