/* The standings of a room's parties that the store does not have yet, oldest first. */
#pragma once

#include "server/party/standings.h"
#include "server/storage/store.h"

enum {
    MAX_UNSTORED_PARTIES = 16, /* past which the oldest is dropped */
};

/* All zeroes is empty. */
typedef struct PartyQueue {
    size_t count;
    PartyRecord records[MAX_UNSTORED_PARTIES];
    bool offered;       /* the first is being written, and has not changed since */
    const Party *party; /* that was followed last */
    uint32_t version;
} PartyQueue;

/* Takes the standings if they have changed, and says whether they had. `party` may be NULL. */
bool party_queue_follow(PartyQueue *queue, const Party *party);
/* The one to write next, or NULL. */
const PartyRecord *party_queue_offer(PartyQueue *queue);
/* The write of what was offered has succeeded. */
void party_queue_confirm(PartyQueue *queue);
const PartyRecord *party_queue_find(const PartyQueue *queue, const char *id);
void party_queue_free(PartyQueue *queue);
