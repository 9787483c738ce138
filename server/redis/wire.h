/*
 * One attempt at a connection: a socket that takes bytes and gives Redis's replies.
 *
 * hiredis parses them, but libuv holds the socket. The adapter in hiredis 0.14 would resolve the
 * host's name on the loop, and never hears of a connection that was refused or reset.
 */
#pragma once

#include "server/base/buffer.h"
#include "server/redis/url.h"

#include <hiredis/hiredis.h>
#include <uv.h>

typedef struct Wire Wire;

/* None is called from within the functions below, nor after wire_close. */
typedef struct WireDef {
    uv_loop_t *loop;
    const RedisUrl *url;
    void *context;
    void (*connected)(void *context);
    void (*replied)(void *context, const redisReply *reply);
    /* The connection has failed. The caller must still call wire_close. */
    void (*failed)(void *context, const char *reason);
} WireDef;

/* Tries each of the host's addresses in turn. NULL if it cannot even begin. */
Wire *wire_open(const WireDef *def);
void wire_close(Wire *wire);

/* Takes the buffer's bytes, leaving it empty. False if the socket is broken. */
bool wire_send(Wire *wire, Buffer *bytes);

/* As redis_send_last. */
void wire_send_last(const Wire *wire, Bytes bytes);

/* Whether any bytes have arrived since the last call, even if only part of a long reply. */
bool wire_heard(Wire *wire);
