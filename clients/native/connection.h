/*
 * A WebSocket to a room, or one HTTP request. Nothing here blocks, and a handler is only ever
 * called from network_run_until. A handler may send on its connection, and close it.
 */
#pragma once

#include "clients/native/failure.h"
#include "clients/native/network.h"
#include "common/memory.h"

typedef struct WebConnection WebConnection;

typedef struct ConnectionHandlers {
    void (*opened)(void *owner); /* not for a request */
    /* A whole message; or the body of a request's answer, if its status was 200. */
    void (*received)(void *owner, Bytes message, bool is_text);
    /* The last call: the connection is gone, so do not close it. */
    void (*closed)(void *owner, int code, Failure failure);
} ConnectionHandlers;

typedef struct ConnectionDef {
    const WebAddress *address;
    const char *request; /* a path to GET, below the prefix. NULL opens the room's socket */
    size_t max_message;  /* in bytes; 0 is MAX_SERVER_MESSAGE */
    const ConnectionHandlers *handlers;
    void *owner;
} ConnectionDef;

WebConnection *connection_open(EventLoop *network, const ConnectionDef *def);
void connection_send(WebConnection *connection, Bytes message, bool is_text);
/* Sends what is waiting, and closes. No handler is called after this. NULL is fine. */
void connection_close(WebConnection *connection);

/* For network_start. */
extern const struct lws_protocols CONNECTION_PROTOCOLS[];
