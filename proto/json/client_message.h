/* Reads a client's JSON message into a form that is known to be well-formed. */
#pragma once

#include "common/world.h"
#include "proto/input_message.h"
#include "proto/json/room_options.h"

typedef enum ClientMessageType {
    MESSAGE_JOIN,
    MESSAGE_INPUT,
    MESSAGE_LEAVE,
    MESSAGE_PING,
} ClientMessageType;

/* A string that was left out is empty. One that is too long to be right is cut to something that
 * is wrong too. */
typedef struct JoinMessage {
    bool spectator, fresh;
    bool has_world, has_token;
    uint32_t rate;
    char name[NAME_SIZE + 4]; /* cleaned, and one character longer than any limit */
    char world[WORLD_NAME_SIZE + 1];
    char token[TOKEN_SIZE + 1];
    char mode[WORLD_NAME_SIZE + 1];
    RoomOptions options;
} JoinMessage;

typedef struct ClientMessage {
    ClientMessageType type;
    const char *fault; /* NULL, or what is wrong with it */
    char sentence[160];
    union {
        JoinMessage join;
        InputMessage input;
        uint32_t ping_id;
    };
} ClientMessage;

enum {
    DEFAULT_SPECTATOR_RATE = 10,
};

/* Says what is wrong with the message, or returns NULL. */
const char *client_message_read(Bytes bytes, ClientMessage *message);
