/* One player or spectator, in whichever dialect the server speaks. */
#pragma once

#include "tests/bench/load/audit.h"
#include "tests/bench/load/plan.h"

typedef enum ClientPhase {
    CLIENT_UPGRADING,
    CLIENT_JOINING,
    CLIENT_STREAMING,
    CLIENT_LOST, /* refused, or closed by the server */
} ClientPhase;

typedef struct Client {
    int room;
    bool is_player;
    Audit audit;

    int socket;
    int seat; /* as Carom's welcome gave it */
    ClientPhase phase;
    double last_snapshot_ms;
    int64_t stamped_tick; /* of its last input */
    uint32_t pings;
    uint8_t *unread; /* the start of a frame whose end has not come */
    size_t unread_size;
} Client;

void client_open(Client *client, const Plan *plan);
/* Handles whatever has arrived, without waiting. */
void client_read(Client *client, const Plan *plan, Tally *tally);
/* Sends an input that aims the paddle at `target`, and serves. */
void client_steer(Client *client, const Plan *plan, double target, bool late);
void client_ping(Client *client, const Plan *plan);
