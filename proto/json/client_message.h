/* Reads a client's JSON message into a form that is known to be well-formed. */
#pragma once

#include <cJSON.h>

#include "proto/input_message.h"
#include "proto/protocol.h"

typedef enum ClientMessageType {
    MESSAGE_JOIN,
    MESSAGE_INPUT,
    MESSAGE_LEAVE,
    MESSAGE_PING,
    MESSAGE_AGAIN,
    MESSAGE_COMMAND,
    MESSAGE_CHEER,
    MESSAGE_VOTE,
    MESSAGE_READY,
    MESSAGE_TEAM,
    MESSAGE_BATCH, /* which has no JSON form */
} ClientMessageType;

/* Its pointers point into the message. An absent key is NULL, except that `name` and `mode` are
 * "". */
typedef struct JoinMessage {
    bool spectator, fresh, wait, unattended, news, hosted, overview, name_on_request;
    uint32_t rate;
    const char *name; /* as it was sent */
    const char *world, *mode;
    const char *token, *host_token, *password, *browser;
    const cJSON *knows;   /* an array of strings */
    const cJSON *options; /* an object, which only a world or a party can check in full */
} JoinMessage;

typedef struct PingMessage {
    uint32_t id;
    bool may_ride; /* the pong may be sent inside a snapshot message */
} PingMessage;

typedef struct CheerMessage {
    uint32_t kind;
    int seat; /* of the finalist whom it is for, or -1 */
} CheerMessage;

typedef struct ClientMessage {
    ClientMessageType type;
    const char *fault; /* NULL, or what is wrong with it */
    cJSON *json;
    union {
        JoinMessage join;
        InputMessage input; /* without the buttons that `json` names */
        InputBatch batch;
        PingMessage ping;
        CheerMessage cheer;
        uint32_t round, team;
        bool for_all; /* of `ready`: do not wait for the others */
    };
    char sentence[160];
} ClientMessage;

enum {
    DEFAULT_SPECTATOR_RATE = 10,
    MAX_BROWSER_ID = 64,
};

/* Follow it with client_message_free, even if there is a fault. */
void client_message_read(Bytes bytes, ClientMessage *message);
void client_message_free(ClientMessage *message);
