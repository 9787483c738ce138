/*
 * A write watcher waits until a response can be written, while the library's reading is paused.
 *
 * From 4.3 libwebsockets reads during a response, and closes at a pipelined request or a
 * half-close. Its flow control stops that, but stops its writable callback too. So a watcher
 * watches a copy of the descriptor. Under TLS, and past a few at once, the library's callback is
 * used.
 */
#pragma once

#include "server/net/connection.h"

/* Does nothing if there is one. `writable` takes the place of that callback: if it does not return
 * 0, the connection ends. */
void write_watcher_open(Connection *connection, int (*writable)(Connection *connection));
/* Does nothing if there is none. */
void write_watcher_close(Connection *connection);

/* Asks for one call of `writable`, or of the library's callback if there is no write watcher. */
void write_watcher_await(Connection *connection);
