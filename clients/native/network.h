/* The event loop on which a program's connections run: libwebsockets, on libuv. */
#pragma once

#include <libwebsockets.h>
#include <uv.h>

typedef struct EventLoop {
    uv_loop_t loop;
    uv_timer_t alarm;
    struct lws_context *context;
    size_t connections; /* those that are still closing too */
} EventLoop;

/* Returns NULL, or a sentence that says what is wrong. */
const char *network_start(EventLoop *network, const struct lws_protocols *protocols);
/* Gives closed connections a moment to send their last words. All must have been closed. */
void network_stop(EventLoop *network);

/* Serves the connections until the given time, and at least once. */
void network_run_until(EventLoop *network, double time_ms);

/* The time that the core is told. */
double monotonic_ms(void);
