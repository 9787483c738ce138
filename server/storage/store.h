/*
 * Where checkpoints, recordings, results and replays are kept: in SQLite (sqlite_store.h), on disk
 * or in memory, or in Redis (redis_store.h).
 *
 *     store_read(store, (StoreQuery){.kind = READ_REPLAY, .key = id}, send_replay, request);
 *
 * No call waits. Each copies its arguments, and is answered exactly once, later, on the loop.
 * Writes take effect in the order in which they were made.
 */
#pragma once

#include "common/memory.h"

#include <string.h>

typedef enum StoreStatus {
    STORE_OK,
    STORE_FAILED,   /* it may or may not have happened, and is safe to try again */
    STORE_FENCED,   /* the room has a later owner; nothing was written */
    STORE_MISMATCH, /* the store does not hold what the write continues; nothing was written */
} StoreStatus;

/* In place of a board: among the replays but not the high scores, and in no list at all. */
#define BOARD_NONE "-"
#define BOARD_UNLISTED ""

/* A finished game. One that is on no board is kept only as long as its replay. */
typedef struct Result {
    const char *id;    /* the game's, which is also its replay's */
    const char *board; /* the list of high scores that it competes in */
    uint64_t score;
    const char *json;     /* an object, which the store only keeps */
    const char *replaces; /* the id of a result that it moves to BOARD_NONE, or NULL */
    bool has_replay;      /* when read: the cap has not yet taken its replay */
    /* As in the PartyRecord of the run that it is a heat of. An open room is like one run, so its
     * series is in `party`. Either may be NULL. */
    const char *party, *series;
} Result;

/* The standings so far of one run of a party. They outlast its room. */
typedef struct PartyRecord {
    const char *id, *json;
    const char *series; /* the id that all the runs of that party share */
    uint64_t written_s; /* when read: when it was first stored, since 1970 */
} PartyRecord;

/* One room's news, which is stored whole or not at all. */
typedef struct RoomWrite {
    const char *room;
    uint64_t fence;   /* below 2⁵³. Lower than the stored one is STORE_FENCED */
    Bytes checkpoint; /* empty removes the room, with its content and its recording */
    bool urgent;      /* someone is waiting, so it is not held back to fill a batch */
    bool scrub;       /* no copy of what it removes may be left in the store's files */
    /* The address whose share of the caps the room uses. The store keeps a keyed hash of it with
     * the room, which stands in when this is NULL. */
    const char *opener;

    /* A room has one recording, that of the game named here. `chunk` is added at `offset`, which
     * must be the recording's size: 0 for a new game. "" is for a removal with nothing to add. */
    const char *game;
    uint64_t offset;
    Bytes chunk;

    /* The content is kept from write to write. The first write of each game must bring it. */
    bool has_content;
    Bytes content;

    /* Ends the game: its recording becomes its replay. If a result with this id is there already,
     * that one and its replay stay, and the rest of the write succeeds. May be NULL. */
    const Result *result;
    /* Takes the place of any with its id. May be NULL. */
    const PartyRecord *party;
    /* An id to treat as store_erase does, before the rest. May be NULL. */
    const char *erases;
    /* A series whose heats move to BOARD_UNLISTED, after the rest. May be NULL. */
    const char *unlists;
    /* JSON: for each series, a list as in name_list.h. Those names replace the ones in its results
     * and standings, before the rest. May be NULL. */
    const char *renames;
} RoomWrite;

typedef struct SavedRoom {
    const char *name;
    uint64_t fence;
    Bytes checkpoint, content;
    uint32_t crashes; /* if its last owner crashed in it, how many have done so; else 0 */
} SavedRoom;

typedef enum ReadKind {
    READ_ROOMS,      /* gives `rooms`: the one named by `key`, or all of them if that is NULL */
    READ_ROOM_NAMES, /* gives `rooms`, with only their names and fences */
    READ_SCORES,     /* gives `results` and `next`: a slice of the boards; see below */
    READ_REPLAYS,    /* gives `results`: a page of the listed ones with a replay, newest first */
    READ_REPLAY,     /* gives `file` and `json`: the recording and result whose id is `key` */
    READ_PARTY_JSON, /* gives `file`: of the party whose id is `key`, or nothing */
    /* For the operator. They give `cursor`, and `limit` of all that are stored, newest first, from
     * the cursor in `offset` on: `results`, or `parties` without their series. */
    READ_ALL_RESULTS,
    READ_ALL_PARTIES,
    READ_NOTE,   /* gives `file`: the note named `key`, or nothing */
    READ_BACKUP, /* gives `descriptor`: a copy of the whole database, for the caller to close */
} ReadKind;

/* READ_SCORES takes the boards whose names begin with `prefix` and come after `key`, in order, and
 * of each the best `limit`, earlier first on a tie. It stops after the board that fills the slice,
 * so its cost does not depend on how much is stored. */
enum {
    SCORES_PER_SLICE = 100,
};

typedef struct StoreQuery {
    ReadKind kind;
    const char *key, *prefix;
    uint32_t offset, limit;
} StoreQuery;

/* Valid only during the callback. */
typedef struct StoreReply {
    StoreStatus status;
    const char *problem;     /* with STORE_FAILED */
    uint64_t recording_size; /* with STORE_MISMATCH: how much it does hold of that game */

    bool erased; /* the party that was written, or read, has been erased */

    size_t count; /* of `rooms`, `results` or `parties` */
    const SavedRoom *rooms;
    const Result *results;
    const PartyRecord *parties;
    uint32_t cursor;  /* where a list of all goes on; 0 after its end, as before its start */
    uint64_t total;   /* of all pages of READ_REPLAYS */
    const char *next; /* the `key` for the next slice of READ_SCORES, or NULL after the last */
    Bytes file;
    const char *json;
    int descriptor;
} StoreReply;

typedef void StoreCallback(void *context, const StoreReply *reply);

/*
 * Past a cap, the store takes from the opener who holds most of what is capped: their oldest replay
 * or party, or their lowest score. So a flood pushes out only itself.
 *
 * By that rule alone, a store that many openers have filled would leave a newcomer room for one
 * replay. So while nobody holds more than 1/FAIR_SHARES of the cap, or more than one, it takes the
 * lowest score of all, or the oldest of all if that is over a day old.
 */
typedef struct StoreCaps {
    uint64_t replays, replay_bytes;
    uint64_t parties, party_bytes;
    uint64_t results; /* on each board; those past it move to BOARD_NONE. 0 is no cap */
    uint64_t seconds; /* after which a sweep erases a result or a party; 0 is never */
} StoreCaps;

enum {
    FAIR_SHARES = 8,
    DAY_S = 24 * 60 * 60,
    /* So few that the hash fits hundreds of IPv4 addresses, even for whoever has the key. */
    OWNER_DIGITS = 6,
    MAX_TAKEN = 64,      /* by one write or sweep, of each kind, so that neither takes long */
    MAX_ERASED = 100000, /* ids that are remembered; the oldest are forgotten */
};

/* Where READ_SCORES begins. */
static inline const char *store_query_start(StoreQuery query)
{
    const char *start = BOARD_NONE;
    if (query.prefix != NULL && strcmp(query.prefix, start) > 0)
        start = query.prefix;
    return query.key != NULL && strcmp(query.key, start) > 0 ? query.key : start;
}

/* A change that belongs to no room. */
typedef struct StoreEdit {
    enum {
        EDIT_ERASE,
        EDIT_NOTE,
        EDIT_SWEEP
    } kind;
    const char *key, *text;
} StoreEdit;

/* A back end's struct begins with this. */
typedef struct Store Store;
struct Store {
    void (*write)(Store *store, const RoomWrite *write, StoreCallback *done, void *context);
    void (*read)(Store *store, StoreQuery query, StoreCallback *done, void *context);
    void (*edit)(Store *store, StoreEdit edit, StoreCallback *done, void *context);
    /* The last writes are about to come. May be NULL. */
    void (*prepare_to_close)(Store *store);
    void (*close)(Store *store);
};

static inline void store_write(Store *store, const RoomWrite *write, StoreCallback *done,
                               void *context)
{
    store->write(store, write, done, context);
}

static inline void store_read(Store *store, StoreQuery query, StoreCallback *done, void *context)
{
    store->read(store, query, done, context);
}

/* Removes the result with that id and its replay; or the party, or the whole series, with its
 * heats. Nothing is stored under that id again. The reply's `count` is 0 if there was nothing. */
static inline void store_erase(Store *store, const char *id, StoreCallback *done, void *context)
{
    store->edit(store, (StoreEdit){EDIT_ERASE, id, ""}, done, context);
}

/* Erases some of what is past its time, and indexes some of what an earlier release has stored. The
 * reply's `count` is 0 once there is no more to do. */
static inline void store_sweep(Store *store, StoreCallback *done, void *context)
{
    store->edit(store, (StoreEdit){EDIT_SWEEP, "", ""}, done, context);
}

/* Keeps a short text for READ_NOTE. */
static inline void store_set_note(Store *store, const char *key, const char *text,
                                  StoreCallback *done, void *context)
{
    store->edit(store, (StoreEdit){EDIT_NOTE, key, text}, done, context);
}

/* Answers what was asked before, and then frees the store. The loop runs until it has. */
static inline void store_close(Store *store)
{
    store->close(store);
}
