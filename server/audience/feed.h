/*
 * What a room's clients are served from: its stream, encoded once however many read it. The ticks
 * come from a game here (feed_publish) or from another process's feed (feed_relay).
 */
#pragma once

#include "proto/decoder.h"
#include "server/audience/news.h"
#include "server/base/buffer.h"
#include "server/table/definitions.h"

enum {
    MAX_BACKLOG_TICKS = 128,
    MAX_EXTRAS_SIZE = 320, /* of its note */
};

/* A message that was made for one tick. */
typedef struct Cache {
    Buffer buffer;
    bool valid;
} Cache;

/* All zeroes is a feed with nothing to give yet. */
typedef struct Feed {
    History *history;
    History encoder;
    Decoder *decoder; /* only while relaying */
    uint32_t stream;  /* counts the tables that it has had */
    size_t table_size;
    Cache opening; /* the table, which stays, and a keyframe */
    Cache json;
    Buffer patches; /* only while relaying: those that wait for the next delta */
    News news;      /* only while publishing */

    /* The snapshots' extras: what they carry beside the state, as a note and as JSON keys. */
    Buffer extras_note, extras_keys;
    bool extras_are_new;

    /* The newest deltas, one after another, so that any bundle is a slice of them. */
    Buffer backlog;
    uint32_t backlog_ticks;
    uint32_t starts[MAX_BACKLOG_TICKS]; /* of each tick's delta, by tick modulo the length */
} Feed;

/* How far one reader has got. All zeroes is a newcomer. */
typedef struct Cursor {
    uint32_t stream;
    bool in_step; /* it holds the history of `tick` */
    int64_t tick;
} Cursor;

/* Each `scratch` has MAX_SERVER_MESSAGE bytes. What is returned lasts until the next call. */

/* Adds a table's next tick, and returns the records that lead to it: a delta after any notes that
 * patch earlier ticks, or a field table and a keyframe. Deltas older than `keep_ticks` may be
 * dropped. */
Bytes feed_publish(Feed *feed, const TableTick *tick, uint32_t keep_ticks, uint8_t *scratch);
/* A tick's delta, or nothing if that has been dropped. */
Bytes feed_delta(const Feed *feed, int64_t tick);
/* Adds records from another feed. False if they are damaged; then it has nothing to give until
 * it gets a table and a keyframe. */
bool feed_relay(Feed *feed, Bytes records, uint32_t keep_ticks);
/* From the next tick on, every reader's messages have brought this too. `keys` opens with a comma.
 */
void feed_set_extras(Feed *feed, Bytes note, Bytes keys);
void feed_destroy(Feed *feed);

static inline int64_t feed_tick(const Feed *feed)
{
    return feed->history != NULL ? feed->history->tick : 0;
}

/* The message that brings a reader to the present; empty if it is there. */
Bytes feed_binary(Feed *feed, Cursor cursor, uint8_t *scratch);
Bytes feed_json(Feed *feed, Cursor cursor, uint8_t *scratch);
/* Where a reader stands who has taken that message. */
Cursor feed_present(const Feed *feed);
