/* What an open room knows beyond its guests and its one table. For this folder alone. */
#pragma once

#include "server/room/state.h"

enum {
    MAX_QUEUE_LENGTH = 128,
};

typedef struct QueueEntry {
    uint32_t guest;
    uint32_t told_place; /* 0 for none yet */
} QueueEntry;

typedef struct OpenRoom {
    /* Each has a bit for each seat. */
    uint32_t attended;  /* a result waits for its player */
    uint32_t paused;    /* when their link dropped */
    uint32_t launching; /* in the last tick */
    uint32_t ready;     /* for a game that has not been started */

    uint32_t level;          /* that the scores were banked for */
    uint32_t result_ticks;   /* for how long the result has shown */
    uint32_t deserted_ticks; /* since the last person gave up their seat */
    uint32_t pause_ticks;
    bool unstarted; /* the game waits for its players to be ready */
    bool awaiting;  /* the game stands still, for its people's links are down */
    bool unseen;    /* it began when its people had all gone, and nobody has come since */

    uint32_t queue_length;
    QueueEntry queue[MAX_QUEUE_LENGTH];
} OpenRoom;

static inline OpenRoom *open_room_of(const Room *room)
{
    return room->policy_state;
}

static inline bool seat_bit(uint32_t bits, int seat)
{
    return (bits >> seat & 1) != 0;
}

static inline void set_seat_bit(uint32_t *bits, int seat, bool value)
{
    *bits = (*bits & ~(1U << seat)) | (uint32_t)value << seat;
}
