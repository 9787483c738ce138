/*
 * One connection to Redis or Valkey on the libuv loop. It signs in, notices a server that has
 * gone or frozen, and connects again until it is closed.
 *
 *     Redis *redis = redis_open(&(RedisDef){.loop = loop, .url = &url, .up = on_up});
 *     REDIS_SEND(redis, on_reply, context, redis_text("GET"), redis_text("carom:key"));
 *
 * No callback is ever called from within a function of this header, and any callback may call
 * any of them.
 */
#pragma once

#include "server/redis/url.h"
#include "server/redis/values.h"

#include <uv.h>

typedef struct Redis Redis;

/* Zero means the default. Any callback may be NULL. */
typedef struct RedisDef {
    uv_loop_t *loop;
    const RedisUrl *url; /* copied */
    uint32_t timeout_ms; /* the server is down if a reply takes this long; 2,000 by default */
    size_t max_backlog;  /* bytes of unanswered commands, past which more fail; 64 MiB by default */

    void *context;
    /* Commands work from now on. A subscriber has no channels yet, so it subscribes here. */
    void (*up)(void *context);
    /* The connection was lost, or the first could not be made. While it stays down, this is called
     * again only if the reason changes. */
    void (*down)(void *context, const char *reason);
    /* Having this makes the connection a subscriber, which takes no commands but the two below. */
    void (*message)(void *context, const char *channel, Bytes payload);
    /* The server has confirmed a subscription: nothing published from now on is missed. */
    void (*subscribed)(void *context, const char *channel);
} RedisDef;

Redis *redis_open(const RedisDef *def);
/* Fails all unanswered commands, calls none of RedisDef's callbacks again, and frees the
 * connection. The loop keeps running until that is done. */
void redis_close(Redis *redis);
bool redis_is_up(const Redis *redis);

/* Called exactly once for each command. `reply` is valid during the call, and may be of type
 * REDIS_REPLY_ERROR. It is NULL if the connection was down, backed up or lost; a lost command may
 * still have been run. */
typedef void RedisCallback(void *context, const redisReply *reply);

/* Commands are run and answered in order. `done` may be NULL. */
void redis_send(Redis *redis, const Bytes *arguments, size_t count, RedisCallback *done,
                void *context);

#define REDIS_SEND(redis, done, context, ...)                                                 \
    redis_send(redis, (Bytes[]){__VA_ARGS__}, sizeof((Bytes[]){__VA_ARGS__}) / sizeof(Bytes), \
               done, context)

/* For a process that is dying, from a signal handler: writes a whole command to the socket, unless
 * that is down or in the middle of another. Commands that still wait are passed over. */
void redis_send_last(const Redis *redis, Bytes command);

/* These do nothing while the connection is down. */
void redis_subscribe(Redis *redis, const char *channel);
void redis_unsubscribe(Redis *redis, const char *channel);
