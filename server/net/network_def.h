#pragma once

#include "server/hub/hub.h"
#include "server/net/options.h"
#include "server/net/pacer.h"
#include "server/net/refusals.h"
#include "server/net/routes.h"

typedef struct Network Network;

/* All of these must outlive the network. */
typedef struct NetworkDef {
    const NetworkOptions *options;
    double silence_timeout_ms; /* for which a response may go unread */
    uv_loop_t *loop;
    Hub *hub;
    Pacer *pacer;
    Routes *routes;
    Refusals *refusals;
} NetworkDef;
