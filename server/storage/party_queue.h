/* What the store does not know yet of a room's parties: their standings, and which of them have
 * been deleted or have left the public lists. Each is written oldest first. */
#pragma once

#include "server/room/room.h"
#include "server/storage/store.h"

enum {
    MAX_UNSTORED_PARTIES = 16, /* past which the oldest is dropped */
    /* Each takes a heat of its own, so this outlasts the results that a room can have waiting. */
    MAX_UNSTORED_IDS = 512,
};

typedef struct IdQueue {
    Buffer ids;                 /* of PARTY_ID_SIZE bytes each */
    bool offered;               /* the first is being written */
    char newest[PARTY_ID_SIZE]; /* that was added, stored or not */
} IdQueue;

/* All zeroes is empty. */
typedef struct PartyQueue {
    size_t count;
    PartyRecord records[MAX_UNSTORED_PARTIES];
    bool offered;                   /* the first is being written, and has not changed since */
    char offered_id[PARTY_ID_SIZE]; /* of the one that was offered last */
    IdQueue erasures, unlistings;
    const RunInfo *run; /* that was followed last */
    uint32_t version;
} PartyQueue;

/* Takes what has changed, and says whether anything had. */
bool party_queue_follow(PartyQueue *queue, const Room *room);
/* Gives a write its `party`, `erases` and `unlists`. True if that leaves nothing out. */
bool party_queue_offer(PartyQueue *queue, RoomWrite *write);
/* The write of what was offered has succeeded. */
void party_queue_confirm(PartyQueue *queue);
const PartyRecord *party_queue_find(const PartyQueue *queue, const char *id);
/* Whether that series, which may be NULL, must now be in no public list. */
bool party_queue_is_unlisted(const PartyQueue *queue, const char *series);
void party_queue_free(PartyQueue *queue);
