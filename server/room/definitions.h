/* What a room is given and gives back. room.h says how to use one. */
#pragma once

#include "common/text.h"
#include "proto/json/client_message.h"
#include "server/base/limits.h"
#include "server/base/list.h"
#include "server/table/table.h"

enum {
    MAX_GUESTS = 1024, /* of a party; as many again may wait for a place in it */
    MAX_ROUNDS = 20,
    MAX_TABLES = MAX_GUESTS,
    PARTY_ID_SIZE = 32 + 1,
};

typedef struct Room Room;

/* Why something was refused. `code` is NULL if it was not. */
typedef struct Denial {
    const char *code;
    char sentence[512];
} Denial;

static inline Denial deny(const char *code, const char *sentence)
{
    Denial denial = {.code = code};
    text_copy(denial.sentence, sizeof denial.sentence, sentence);
    return denial;
}

/* Who a connection is in its room, and where it sits. */
typedef struct Placement {
    uint32_t guest; /* 0 for a connection that only watches */
    uint32_t table;
    int seat; /* or NO_SEAT */
} Placement;

#define NOT_PLACED ((Placement){.seat = NO_SEAT})

/* What happens in a room that its caller must act on. A room sends nothing itself. `connection` is
 * that of a JoinRequest. These may read the room, and must not change it. */
typedef struct RoomListener {
    /* It is another guest now, or none, or has another seat or team. `reason` is the welcome's. */
    void (*moved)(void *connection, Placement placement, const char *reason);
    /* It is no longer in the room. `denial` may be NULL. With CLOSE_NORMAL it may stay open. */
    void (*dismissed)(void *connection, const Denial *denial, CloseCode code);
    void (*promoted)(void *connection, const char *host_token);
    void (*queued)(void *connection, uint32_t place);
    /* Once for each recorded game that ends, while its table is still as it ended. */
    void (*finished)(Room *room, uint32_t table, const GameResult *result);
    /* Something has happened that should be stored without delay. */
    void (*changed)(Room *room);
    /* A host or the operator has replaced a guest's name, which stored results must follow. */
    void (*renamed)(Room *room, uint32_t guest, const char *name);
} RoomListener;

/* What all the rooms of a process share. It must outlive them. */
typedef struct RoomEnvironment {
    const World *const *worlds; /* ends in NULL */
    Limits limits;
    bool volatile_storage; /* results are only in memory, so their links end with the server */
    RoomListener listener;
    Guard *guard;
    ListNode contents; /* the level sets in use; begin with an empty list */

    void *context; /* for these two, which are as in a HubDef */
    void (*random)(void *context, void *bytes, size_t size);
    Bytes (*find_content)(void *context, const World *world, const char *name);
} RoomEnvironment;

/* What a client has said about itself in a join. */
typedef struct Capabilities {
    bool binary;
    bool stated;     /* it has listed what it knows */
    bool parties;    /* it knows guests, results and holds */
    bool attended;   /* and a person is at it, who is worth waiting for */
    uint64_t worlds; /* a bit for each world that it can play */
} Capabilities;

/* A join, and what is known of the connection that sent it. */
typedef struct JoinRequest {
    const JoinMessage *message;
    void *connection;
    Capabilities capabilities;
    bool inside; /* it is in the room already, so it needs no password */
    /* Its secrets from earlier joins, or "". A join that succeeds updates them. */
    char *token, *host_token;
} JoinRequest;

/* What a room's policy needs of the code around it. */
typedef struct RoomTraits {
    bool has_hosts;        /* `hosted` in the lobby and in checkpoints */
    bool changes_world;    /* so a join need not name the one that it has */
    bool vets_spectators;  /* so a mirror cannot let them in by itself */
    bool personal_notices; /* a guest or a host gets a notice of their own, and not the crowd's */
    bool takes_cheers;     /* and votes */
    bool never_idle;       /* it runs at full speed even while no person plays */
} RoomTraits;

typedef struct Ballot {
    uint32_t number;    /* changes when the votes are to be cleared */
    uint32_t rounds;    /* how many there are to vote on; 0 while there is no voting */
    uint32_t finalists; /* how many seats there are to cheer for; 0 outside a final */
} Ballot;

/* What storage needs to know of a party's present run, from its Start to its podium. */
typedef struct RunInfo {
    uint32_t version;           /* changes when anything that is stored of it does */
    uint32_t number;            /* from 1; 0 until the first start */
    char id[PARTY_ID_SIZE];     /* of its results page, and no key to the party */
    char series[PARTY_ID_SIZE]; /* what all the runs of the room share. No client is told it */
    bool lists_heats; /* they name its guests, and may be among the public replays and scores */
    bool has_results; /* a heat has been played */
    char deleted_id[PARTY_ID_SIZE]; /* of the run, or the series, that was deleted last */
} RunInfo;

typedef struct RoomSummary {
    char room[ROOM_NAME_SIZE];
    char world[WORLD_NAME_SIZE];
    char mode[WORLD_NAME_SIZE];
    uint32_t players, bots, seats, free, spectators;
    bool hosted;
    bool quick; /* a stranger who joins now is welcome, and gets a game at once */
    char title[TITLE_SIZE];
} RoomSummary;
