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
    bool is_host; /* of the party, and its big screen */
    Audit audit;
    void (*on_seated)(void *context, struct Client *client);
    void *context;

    int socket;
    int table; /* in a party, from 0 */
    int crowd; /* as the welcome gave it, or 0 */
    int batch_ticks;
    InputBatch batch; /* what waits for the next message */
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
/* Sends an input, or adds it to a batch. Each coordinate of `hand` is from -1 to 1. */
void client_steer(Client *client, const Plan *plan, Vec2 hand, bool late, Tally *tally);
void client_ping(Client *client, const Plan *plan, Tally *tally);
/* For a party's host. */
void client_start_party(const Client *client);
