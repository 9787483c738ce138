/* What a front end asks of a room, and what the core asks of its socket. See client.h. */
#pragma once

#include "common/memory.h"

enum {
    MAX_SENT_TEXT = 8 * 1024,
};

/* What a token stands for, which decides what follows if the room no longer knows it. */
typedef enum TokenClaim {
    CLAIM_SEAT,  /* the client takes a new one, and says so */
    CLAIM_QUEUE, /* likewise */
    CLAIM_PARTY, /* it watches, with the problem "forgotten": the device may have changed hands */
} TokenClaim;

/* When the server is told the user's name. A room with nicknames never asks for it. */
typedef enum NameOffer {
    NAME_AT_ONCE,
    NAME_ON_REQUEST,
    NAME_UNCHOSEN, /* a request fails the link with "name_wanted", so that the user can be asked */
} NameOffer;

/* Zero means the default. The strings are copied. */
typedef struct ClientDef {
    const char *name;
    NameOffer name_offer;
    bool watch;
    const char *world;   /* opens the room if it is new */
    const char *options; /* a JSON object: the `options` of the join message */
    bool fresh;          /* fails with "room_exists" unless it opens the room */
    const char *token;   /* of a place to take back */
    TokenClaim claim;
    uint32_t seed;       /* spreads out the retries of many clients */
    bool no_prediction;  /* draws the newest snapshot, to show what prediction is worth */
    bool all_in_present; /* ignores Body.doubt, to show what that is worth */

    const char *browser;    /* a random id that this device keeps from visit to visit */
    const char *password;   /* of a party that has one */
    const char *host_token; /* makes this connection a host of the party */
    bool wait;              /* in a full open room, queues for a seat */
} ClientDef;

typedef enum CommandKind {
    COMMAND_OPEN,  /* answer with client_opened or client_closed */
    COMMAND_CLOSE, /* close the socket, and report nothing more of it */
    COMMAND_SEND_TEXT,
    COMMAND_SEND_BINARY,
} CommandKind;

typedef struct Command {
    CommandKind kind;
    Bytes message; /* valid until the next call on this client */
} Command;
