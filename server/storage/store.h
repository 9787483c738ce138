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

/* A finished game. */
typedef struct Result {
    const char *id;    /* the game's, which is also its replay's */
    const char *board; /* the list of high scores that it competes in */
    uint64_t score;
    const char *json;     /* an object, which the store only keeps */
    const char *replaces; /* the id of a result that it moves to BOARD_NONE, or NULL */
    bool has_replay;      /* when read: the cap has not yet taken its replay */
} Result;

/* A party's standings so far. They outlast its room. */
typedef struct PartyRecord {
    const char *id, *json, *csv;
} PartyRecord;

/* One room's news, which is stored whole or not at all. */
typedef struct RoomWrite {
    const char *room;
    uint64_t fence;   /* below 2⁵³. Lower than the stored one is STORE_FENCED */
    Bytes checkpoint; /* empty removes the room, with its content and its recording */
    bool urgent;      /* someone is waiting, so it is not held back to fill a batch */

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
} RoomWrite;

typedef struct SavedRoom {
    const char *name;
    uint64_t fence;
    Bytes checkpoint, content;
} SavedRoom;

typedef enum ReadKind {
    READ_ROOMS,      /* gives `rooms`: the one named by `key`, or all of them if that is NULL */
    READ_ROOM_NAMES, /* gives `rooms`, with only their names and fences */
    READ_SCORES,     /* gives `results` and `next`: a slice of the boards; see below */
    READ_REPLAYS,    /* gives `results`: a page of the listed ones with a replay, newest first */
    READ_REPLAY,     /* gives `file`: the replay whose id is `key`, or nothing */
    READ_PARTY_JSON, /* these give `file`: of the party whose id is `key`, or nothing */
    READ_PARTY_CSV,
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

    size_t count; /* of `rooms` or `results` */
    const SavedRoom *rooms;
    const Result *results;
    uint64_t total;   /* of all pages of READ_REPLAYS */
    const char *next; /* the `key` for the next slice of READ_SCORES, or NULL after the last */
    Bytes file;
    int descriptor;
} StoreReply;

typedef void StoreCallback(void *context, const StoreReply *reply);

typedef struct StoreCaps {
    uint64_t replays, replay_bytes; /* past either, the oldest replays go */
    uint64_t parties;               /* likewise */
    /* Unless this is 0, a result goes once it has no replay and is not among so many best of a
     * board. Each new result takes at most RESULTS_PER_SWEEP of its own board with it. */
    uint64_t results;
} StoreCaps;

enum {
    RESULTS_PER_SWEEP = 64,
    REPLAYS_PER_SWEEP = 16, /* likewise, after a cap has been lowered */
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
        EDIT_NOTE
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

/* Removes the result with that id and its replay, or the party. The reply's `count` says how many.
 */
static inline void store_erase(Store *store, const char *id, StoreCallback *done, void *context)
{
    store->edit(store, (StoreEdit){EDIT_ERASE, id, ""}, done, context);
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
