/*
 * Everything that a client does but I/O: joining, reconnecting, decoding, the clock, prediction,
 * and turning a state into shapes and sounds. A front end owns a socket, some devices and a
 * surface, and passes the time:
 *
 *     Client *client = client_create(malloc(client_size()));
 *     client_connect(client, &(ClientDef){.name = "Ada"}, now_ms);
 *     for (;;) {
 *         ... client_opened, client_received, client_closed, client_key, client_pointer ...
 *         const Frame *frame = client_frame(client, now_ms);
 *         for (Command command; client_next_command(client, &command);)
 *             ... open, close or write to the socket ...
 *         ... draw frame->shapes and play frame->tones ...
 *     }
 *
 * Any call may leave commands behind, so drain them after each. Times are milliseconds on a clock
 * that never goes back. Pixels are the front end's logical ones, before any pixel ratio.
 */
#pragma once

#include "common/draw/scene.h"
#include "proto/protocol.h"

typedef struct Client Client;

size_t client_size(void);
/* `memory` has client_size() bytes, aligned as by malloc. There is nothing to destroy. */
Client *client_create(void *memory);

/* What to show. Each of these three ends whatever came before it. */

/* Zero means the default. The strings are copied. */
typedef struct ClientDef {
    const char *name;
    bool watch;
    const char *world;   /* opens the room if it is new */
    const char *options; /* a JSON object: the `options` of the join message */
    bool fresh;          /* fails with "room_exists" unless it opens the room */
    const char *token;   /* of a seat to take back */
    uint32_t seed;       /* spreads out the retries of many clients */
    bool no_prediction;  /* draws the newest snapshot, to show what prediction is worth */
} ClientDef;

void client_connect(Client *client, const ClientDef *def, double now_ms);

/* Runs a world here, played by bots. */
void client_demonstrate(Client *client, const Scene *scene, int bots, uint32_t seed, double now_ms);

/* Plays a replay file, which must outlive the playing. A damaged one gives LINK_FAILED. */
void client_play_replay(Client *client, Bytes file, double now_ms);
void client_seek(Client *client, double position_ms);
/* 0 pauses, 1 is as it was played. */
void client_set_speed(Client *client, double speed);

/* The socket, which speaks PROTOCOL_BINARY. */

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

bool client_next_command(Client *client, Command *command);
void client_opened(Client *client, double now_ms);
/* One whole message, of at most MAX_SERVER_MESSAGE bytes. */
void client_received(Client *client, Bytes message, bool is_text, double now_ms);
/* `code` is the close frame's, or 1006 without one. */
void client_closed(Client *client, int code, double now_ms);
/* Retries and watches the link, for when no frames are drawn. Once a second is enough. */
void client_poll(Client *client, double now_ms);

/* The seat. */

/* Asks for a seat, or for a new name in the one held. */
void client_take_seat(Client *client, const char *name);
/* Gives the seat up and stays to watch. */
void client_watch(Client *client);
/* Gives the seat up and closes the socket. */
void client_leave(Client *client);
/* Tries again at once, from LINK_RECONNECTING or LINK_FAILED. */
void client_retry(Client *client, double now_ms);

/* The devices. */

typedef enum Key {
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_LAUNCH,
    KEY_PAUSE, /* each press toggles */
} Key;

typedef enum PointerState {
    POINTER_GONE, /* a finger lifted */
    POINTER_HOVERING,
    POINTER_PRESSED,
} PointerState;

typedef struct Viewport {
    Box area;   /* the pixels in which to show the world */
    bool touch; /* a finger steers, so keep it from hiding what it steers */
    bool calm;  /* reduced motion: no sparks or trails */
} Viewport;

void client_set_viewport(Client *client, Viewport viewport);
/* `source` (0 to 31) tells apart the keys and buttons that mean the same, such as A and Left. A
 * press that is over before the next tick still counts for one. */
void client_key(Client *client, Key key, int source, bool down);
void client_pointer(Client *client, Vec2 pixel, PointerState state);
/* Lets go of everything at once, as when the window loses the focus. */
void client_release(Client *client);
/* Has a bot play in place of the devices. */
void client_use_bot(Client *client, Skill skill);

/* The result. */

typedef enum LinkState {
    LINK_IDLE,
    LINK_CONNECTING,
    LINK_LIVE,
    LINK_STALLED, /* open, but nothing has come for a while */
    LINK_RECONNECTING,
    LINK_FAILED, /* trying again would not help; `problem` says why */
} LinkState;

typedef struct Standing {
    int32_t player;
    Colour colour;
    uint32_t score; /* as the server confirmed it */
    bool bot, connected;
    char name[NAME_SIZE];
} Standing;

enum {
    MAX_TONES = 16,
    PROBLEM_CODE_SIZE = 32,
    PROBLEM_SIZE = 256,
    BUILD_SIZE = 64 + 1,
};

typedef struct Frame {
    const Scene *scene; /* NULL until there is a state to show */
    ShapeList shapes;
    Box picture; /* the pixels that the world's bounds cover */
    uint32_t tone_count;
    Tone tones[MAX_TONES]; /* to start now */
    Status status;

    int32_t me; /* NO_PLAYER while watching */
    uint32_t standing_count;
    Standing standings[MAX_PLAYERS]; /* best first */
    uint32_t spectators, seats, free_seats;

    LinkState link;
    double round_trip_ms; /* 0 until measured */
    /* Why the link failed, or why this client watches though it asked to play. The code is the
     * server's, or "idle", "replaced", "unreachable", "bad_stream" or "bad_replay". */
    char problem_code[PROBLEM_CODE_SIZE];
    char problem[PROBLEM_SIZE];  /* a sentence */
    char token[TOKEN_SIZE];      /* to keep for a reload; empty without a seat */
    char replay[REPLAY_ID_SIZE]; /* of the game whose result shows, once it is saved */

    double position_ms, duration_ms; /* of a replay */
    char build[BUILD_SIZE];          /* the server's; a page that came from another should reload */

    /* For bots, tests and the curious. */
    View view;               /* what the scene was given; only client_frame places its bodies */
    int64_t tick;            /* the room's, of `view.state` */
    int64_t confirmed_tick;  /* and of `view.confirmed` */
    uint64_t ticks_received; /* in snapshots, since client_connect */
} Frame;

/* Advances to `now_ms`. The frame is valid until the next call on this client. */
const Frame *client_frame(Client *client, double now_ms);
/* The same, but it lists no shapes or tones: for bots. */
const Frame *client_advance(Client *client, double now_ms);

/* A frame may span several ticks. This shows each of them, for measuring what players see. */

typedef struct Step {
    const void *before, *after;
    int64_t tick;           /* of `after`. A prediction goes over the same ticks again and again */
    int64_t confirmed_tick; /* of the snapshot that it follows from */
} Step;

typedef void StepObserver(void *context, Step step);

void client_observe(Client *client, StepObserver *observer, void *context);
