/* How messages reach a client. */
#pragma once

#include "common/memory.h"
#include "proto/protocol.h"

/* Each is given a SessionDef's `link`. A message is valid only during the call. */
typedef struct Transport {
    /* Sends a snapshot now, or returns false if the link is backed up. It queues nothing. */
    bool (*try_send)(void *link, Bytes message, bool is_text);
    /* Sends a JSON message that must arrive, after all that went before it. */
    void (*send_reliable)(void *link, Bytes message);
    /* Asks for a sign of life, which is reported with hub_heard. */
    void (*ping)(void *link);
    /* Closes the link after what was delivered, or at once for CLOSE_ABNORMAL. Nothing more is
     * sent to it, and its session lives until hub_closed. */
    void (*close)(void *link, CloseCode code, const char *reason);
} Transport;
