/* The names and sizes that both ends of a connection agree on. docs/protocol.md describes them. */
#pragma once

#define PROTOCOL_VERSION 1
#define PROTOCOL_JSON "carom.v1.json"
#define PROTOCOL_BINARY "carom.v1.bin"

/* Each size includes the final NUL. */
enum {
    ROOM_NAME_SIZE = 32 + 1,
    WORLD_NAME_SIZE = 31 + 1,
    SET_NAME_SIZE = 63 + 1,
    MAX_NAME_CHARACTERS = 64, /* the most that --max-name may allow */
    NAME_SIZE = 4 * MAX_NAME_CHARACTERS + 1,
    MAX_TEAM_NAME_CHARACTERS = 16,
    TEAM_NAME_SIZE = 4 * MAX_TEAM_NAME_CHARACTERS + 1,
    MAX_TITLE_CHARACTERS = 60,
    TITLE_SIZE = 4 * MAX_TITLE_CHARACTERS + 1,
    TOKEN_SIZE = 32 + 1,
    REPLAY_ID_SIZE = 32 + 1,
    MAX_SERVER_MESSAGE = 256 * 1024,
    NOTE_PONG = 'P',            /* a note whose body is the JSON of a pong */
    NOTE_HEAT = 'T',            /* in an overview: which table the next records are of */
    MAX_OVERVIEW_TABLES = 128,  /* any others are left out of an overview */
    MAX_QUIET_TICKS = 6,        /* in one message, to a player who asked for `news` */
    CROWDED_TABLE = 9,          /* people, from which a welcome asks players for batches */
    BATCH_TICKS = 3,            /* in each message of Carom's own clients there, either way */
    MAX_INPUT_LEAD_TICKS = 120, /* unless --max-input-lead says otherwise */
};

typedef enum CloseCode {
    CLOSE_NORMAL = 1000,
    CLOSE_GOING_AWAY = 1001,
    CLOSE_BROKEN_FRAME = 1002,
    CLOSE_ABNORMAL = 1006, /* never sent: the socket closed with no close frame */
    CLOSE_INVALID_TEXT = 1007,
    CLOSE_POLICY = 1008,
    CLOSE_TOO_BIG = 1009,
    CLOSE_RECONNECT = 1012, /* the room has moved to another process */
    CLOSE_REPLACED = 4000,  /* the seat's token was used on another connection */
    CLOSE_KICKED = 4001,    /* a party's host has removed the guest */
} CloseCode;
