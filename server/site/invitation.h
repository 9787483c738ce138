/* How others can reach this server: the text at its start, /api/server and /api/qr. */
#pragma once

#include "server/net/http.h"
#include "server/net/options.h"

typedef struct Invitation {
    const NetworkOptions *options;
    uint16_t port; /* the one that was bound, which for --port 0 is another */
    const Routes *routes;
} Invitation;

/* Its first line is "listening on URL". */
void invitation_print(const Invitation *invitation, FILE *file);
void invitation_add_routes(Routes *routes, Invitation *invitation);
