/* The host of a party of bots. It opens the party, starts it when they have all come, and starts it
 * again after each podium. */
#pragma once

#include "clients/bot/bot_client.h"

typedef struct PartyHost {
    const Options *options;
    WebConnection *connection; /* NULL once it has ended */
    bool is_open;              /* the party is, with this as its host */
    double start_ms;           /* when to start it, or infinity */
} PartyHost;

/* The host must not move from now on. It logs why, if it ends by itself. */
void party_host_start(PartyHost *host, const RunContext *context);
void party_host_update(PartyHost *host, double now_ms);
void party_host_stop(PartyHost *host);
