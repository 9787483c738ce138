/*
 * One client of a run. A player is the whole client core with a bot at the controls. A spectator
 * is little more than a socket: it counts the ticks of its stream without decoding them, so that
 * thousands fit in a few megabytes. A thousand cores would need several processors, so in a crowd
 * most players are such sockets too, and steer at random unless they are in a squad.
 */
#pragma once

#include <cJSON.h>

#include "clients/bot/options.h"
#include "clients/bot/squad.h"
#include "clients/bot/tally.h"
#include "clients/native/net_client.h"

/* What the clients of a run share. */
typedef struct RunContext {
    const Options *options;
    EventLoop *network;
    RunTally tally;
    bool reached;    /* some socket has opened */
    Failure failure; /* of the last one that did not */
    Squad **squads;  /* for each table of each room, once someone has sat there */
} RunContext;

typedef enum BotClientState {
    BOT_CLIENT_JOINING,
    BOT_CLIENT_PLACED, /* welcomed in the role that it asked for */
    BOT_CLIENT_AWAY,   /* it lost its connection or never had one, and tries again */
    BOT_CLIENT_REFUSED,
} BotClientState;

typedef struct BotClient {
    RunContext *context;
    int room, number; /* the players of a room come first, from 0 */
    BotClientState state;
    bool was_placed;
    const char *world;
    bool needs_world; /* the room is not there, so the next try must open it */
    Meter meter;

    NetClient *remote; /* of a player with a core */
    uint32_t best_score;

    WebConnection *connection; /* of any other client */
    char token[TOKEN_SIZE];
    bool seated;
    Squad *squad;    /* of its table, while it is seated */
    double steer_ms; /* when to choose the next direction */
    double retry_ms;
} BotClient;

/* The client must not move from now on. */
void bot_client_start(BotClient *client, RunContext *context, int room, int number);
/* A player needs this at every tick, and a spectator a few times a second. */
void bot_client_update(BotClient *client, double now_ms);
void bot_client_stop(BotClient *client);

/* Once every client has stopped. */
void bot_clients_forget_squads(RunContext *context);

bool bot_client_is_player(const BotClient *client);
/* Completes a `join` for a client that decodes nothing, sends it, and deletes it. */
void bot_client_send_join(WebConnection *connection, cJSON *join);
