/* What the core gives a front end to show. See client.h. */
#pragma once

#include "clients/core/types/room_info.h"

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
    bool ready; /* for a game that waits for its players */
    char name[NAME_SIZE];
    int32_t team; /* from 0; or NO_TEAM */
} Standing;

typedef struct TeamStanding {
    int32_t team;
    Colour colour;
    uint32_t score;
    const char *name;
} TeamStanding;

/* Something that has happened to this client's place, of which the user should hear once. */
typedef enum PlaceChange {
    PLACE_UNCHANGED,
    PLACE_SEAT_LOST,
    PLACE_QUEUE_LOST,
    PLACE_NEW_TEAM,
    PLACE_ADMITTED, /* to a party that was full */
    PLACE_RETURNED, /* the host has given it an absent guest's */
} PlaceChange;

enum {
    TALLIED_CHEERS = 6,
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
    Standing standings[MAX_SEATS]; /* best first */
    uint32_t spectators, seats, free_seats;

    LinkState link;
    double round_trip_ms; /* 0 until measured */
    /* Why the link failed, or why this client watches though it asked to play. The code is the
     * server's, or "idle", "replaced", "kicked", "forgotten", "unreachable", "bad_stream" or
     * "bad_replay". */
    char problem_code[PROBLEM_CODE_SIZE];
    char problem[PROBLEM_SIZE];  /* a sentence */
    char token[TOKEN_SIZE];      /* to keep for a reload; empty for a mere spectator */
    char replay[REPLAY_ID_SIZE]; /* of the game whose result shows, once it is saved */

    double position_ms, duration_ms; /* of a replay */
    char build[BUILD_SIZE];          /* the server's; a page that came from another should reload */

    uint32_t team_count;
    TeamStanding teams[MAX_TEAMS]; /* best first */
    int32_t seconds_left;          /* on the game's clock, rounded up; -1 if it has none */
    bool held;      /* the server is not stepping the game: a pause, an intro, a result */
    bool paused;    /* this player asks for a pause */
    bool following; /* the view follows the player, and `picture` holds a part of the world */

    bool unstarted;           /* an open room's game waits until its players are ready */
    bool awaits_result;       /* the game is over, and the server has yet to say who won */
    PlaceChange place_change; /* it stays for some seconds */
    int32_t team;             /* this client's, or NO_TEAM */

    bool in_party;
    int32_t guest;               /* this client's number in the room, seated or not; or NO_GUEST */
    char host_token[TOKEN_SIZE]; /* to keep for a reload; empty unless this client is a host */
    uint32_t queue_place;        /* from 1, while it waits for a seat in an open room; else 0 */
    int64_t room_tick;           /* the newest that has come */
    int32_t party_seconds_left;  /* until the party goes on by itself, rounded up; or -1 */
    const RoomInfo *room;        /* never NULL. clients/core/wording puts it into words */
    /* The cheers of each kind since the last frame, and the votes for each round of the plan. */
    uint32_t cheers[TALLIED_CHEERS];
    uint32_t votes[TALLIED_ROUNDS];
    uint32_t fans[MAX_SEATS]; /* in a final, all the cheers for each seat */
    uint32_t ballot;          /* it changes when the votes are cleared */
    int32_t vote;             /* the round that this client has voted for, or 0 */

    const Scene *awaited; /* one that cannot be shown until the page has fetched its code */

    /* For bots, tests and the curious. */
    View view;               /* what the scene was given; only client_frame places its bodies */
    Canvas canvas;           /* from the world's units to pixels */
    int64_t tick;            /* the room's, of `view.state` */
    int64_t confirmed_tick;  /* and of `view.confirmed` */
    uint64_t ticks_received; /* in snapshots, since client_connect */
} Frame;

typedef struct Step {
    const void *before, *after;
    int64_t tick;           /* of `after`. A prediction goes over the same ticks again and again */
    int64_t confirmed_tick; /* of the snapshot that it follows from */
} Step;

typedef void StepObserver(void *context, Step step);
