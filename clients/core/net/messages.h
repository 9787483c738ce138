/* The server's JSON messages, as structs whose every member is in bounds whatever was sent. */
#pragma once

#include "clients/core/net/json.h"
#include "clients/core/net/roster.h"

enum {
    OPTIONS_SIZE = 4096,
};

typedef struct Welcome {
    int player;      /* NO_PLAYER for a spectator */
    int guest;       /* NO_GUEST for a mere spectator */
    int chosen_team; /* or NO_TEAM */
    bool unasked;    /* the server sent it without a join */
    bool idle;       /* the seat was taken away because the player was idle */
    bool moved;      /* to another team */
    bool returned;   /* to an absent guest's place, by the host */
    bool admitted;   /* to a party that was full */
    bool paused;     /* this player had paused the game, and it still is */
    bool waiting;    /* in the queue for a seat */
    bool party;
    bool overview; /* every table is sent */
    double tick;
    double rate;
    uint32_t crowd; /* a table of so many people wants batches; 0 if the server takes none */
    char token[TOKEN_SIZE];
    char host_token[TOKEN_SIZE];
    char world[WORLD_NAME_SIZE];
    char build[BUILD_SIZE];
    char options[OPTIONS_SIZE]; /* a JSON object that would open the same room again */
    Json settings;              /* the same, parsed */
} Welcome;

typedef struct Pong {
    uint32_t id;
    double now;         /* the room's tick when the ping arrived, or below 0 outside a room */
    int64_t input_tick; /* of the input with the least time to spare since the last pong, or 0 */
    double input_early;
    double held_ms; /* how long the server delayed it to send it with a snapshot */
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
    MESSAGE_QUEUE,
    MESSAGE_ERROR,
    MESSAGE_PARTY,
    MESSAGE_OUTCOME,
    MESSAGE_OUTCOME_OVER,
} MessageKind;

typedef struct ServerMessage {
    MessageKind type;
    union {
        Welcome welcome;
        SeatList roster;
        Pong pong;
        char replay[REPLAY_ID_SIZE];
        uint32_t queue_place;
        Problem error;
        Json json; /* of a party or an outcome, which are too large to copy: see room_info.h */
    };
} ServerMessage;

void server_message_parse(JsonDocument *document, Bytes text, ServerMessage *message);
