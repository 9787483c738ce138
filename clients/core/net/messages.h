/* The server's JSON messages, as structs whose every member is in bounds whatever was sent. */
#pragma once

#include "clients/core/net/roster.h"

enum {
    OPTIONS_SIZE = 1024,
};

typedef struct Welcome {
    int player; /* NO_PLAYER for a spectator */
    bool idle;  /* the seat was taken away for that */
    double tick;
    double rate;
    char token[TOKEN_SIZE];
    char world[WORLD_NAME_SIZE];
    char build[BUILD_SIZE];
    char options[OPTIONS_SIZE]; /* a JSON object that would open the same room again */
} Welcome;

typedef struct Pong {
    uint32_t id;
    double now;         /* the room's tick when the ping arrived, or below 0 outside a room */
    int64_t input_tick; /* of the tightest input since the last pong, or 0 */
    double input_early;
} Pong;

typedef struct Problem {
    char code[PROBLEM_CODE_SIZE];
    char sentence[PROBLEM_SIZE];
} Problem;

typedef enum MessageKind {
    MESSAGE_UNKNOWN,
    MESSAGE_WELCOME,
    MESSAGE_ROSTER,
    MESSAGE_PONG,
    MESSAGE_RESULT,
    MESSAGE_ERROR,
} MessageKind;

typedef struct ServerMessage {
    MessageKind type;
    union {
        Welcome welcome;
        SeatList roster;
        Pong pong;
        char replay[REPLAY_ID_SIZE];
        Problem error;
    };
} ServerMessage;

void server_message_parse(Bytes text, ServerMessage *message);
