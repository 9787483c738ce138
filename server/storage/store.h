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

typedef enum StoreStatus {
    STORE_OK,
    STORE_FAILED,   /* it may or may not have happened, and is safe to try again */
    STORE_FENCED,   /* the room has a later owner; nothing was written */
    STORE_MISMATCH, /* the store does not hold what the write continues; nothing was written */
} StoreStatus;

/* A finished game. */
typedef struct Result {
    const char *id; /* the game's, which is also its replay's */
    const char
        *board; /* the list of high scores that it competes in; "" keeps it out of all lists */
    uint64_t score;
    const char *json; /* an object, which the store only keeps */
    bool has_replay;  /* when read: the cap has not yet taken its replay */
} Result;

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
} RoomWrite;

typedef struct SavedRoom {
    const char *name;
    uint64_t fence;
    Bytes checkpoint, content;
} SavedRoom;

typedef enum ReadKind {
    READ_ROOMS,      /* gives `rooms`: the one named by `key`, or all of them if that is NULL */
    READ_ROOM_NAMES, /* gives `rooms`, with only their names and fences */
    READ_SCORES,     /* gives `results`: board by board, the best `limit`, earlier first on a tie */
    READ_REPLAYS,    /* gives `results`: a page of the listed ones with a replay, newest first */
    READ_REPLAY,     /* gives `file`: the replay whose id is `key`, or nothing */
} ReadKind;

typedef struct StoreQuery {
    ReadKind kind;
    const char *key;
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
    uint64_t total; /* of all pages of READ_REPLAYS */
    Bytes file;
} StoreReply;

typedef void StoreCallback(void *context, const StoreReply *reply);

/* Past either, the oldest replays go. Their results stay. */
typedef struct ReplayCap {
    uint64_t count, bytes;
} ReplayCap;

/* A back end's struct begins with this. */
typedef struct Store Store;
struct Store {
    void (*write)(Store *store, const RoomWrite *write, StoreCallback *done, void *context);
    void (*read)(Store *store, StoreQuery query, StoreCallback *done, void *context);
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

/* Answers what was asked before, and then frees the store. The loop runs until it has. */
static inline void store_close(Store *store)
{
    store->close(store);
}
