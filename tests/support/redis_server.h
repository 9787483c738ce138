/* A real redis-server for a C test, on a free loopback port. It ends with the test's process. */
#pragma once

#include "server/redis/connection.h"

#include <sys/types.h>

typedef struct RedisServer {
    const char *password; /* may be NULL */
    pid_t process;
    RedisUrl url; /* with the password */
} RedisServer;

/* Starts it empty, on the port that it had before if it had one. It may not be listening yet. */
void redis_server_start(RedisServer *server);
void redis_server_stop(RedisServer *server);

/* Runs the loop until the condition holds, and fails the test if that takes half a minute. */
#define RUN_UNTIL(loop, condition)                       \
    for (uint64_t since_ns = uv_hrtime(); !(condition);) \
    run_loop_once(loop, since_ns, #condition)

void run_loop_once(uv_loop_t *loop, uint64_t since_ns, const char *awaited);
/* Runs it until nothing is left, and fails the test if a handle was left open. */
void finish_loop(uv_loop_t *loop);
