/*
 * Puts a question to the other processes of a cluster, and gathers their answers. It has a Redis
 * channel of its own.
 */
#pragma once

#include <cJSON.h>

#include "server/redis/connection.h"

typedef struct Peers Peers;

typedef struct PeersDef {
    uv_loop_t *loop;
    const RedisUrl *url;
    void *context;
    /* Returns an object, which is then deleted. */
    cJSON *(*answer)(void *context, const cJSON *question);
    /* It hears the others from now on, and may have missed what they asked before. */
    void (*listening)(void *context);
} PeersDef;

/* `answers` is an array, valid during the call. Unless it is `whole`, some process was not heard.
 */
typedef void PeersCallback(void *context, const cJSON *answers, bool whole);

Peers *peers_open(const PeersDef *def);
/* Ends what was asked, and frees it. The loop runs until it has. */
void peers_close(Peers *peers);

/* `done` is called once, later, and within two seconds. */
void peers_ask(Peers *peers, const cJSON *body, PeersCallback *done, void *context);
