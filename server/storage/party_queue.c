#include "server/storage/party_queue.h"

#include "server/base/allocate.h"

#include <stdlib.h>

static void drop(PartyQueue *queue, size_t index)
{
    PartyRecord *record = &queue->records[index];
    free((char *)record->id);
    free((char *)record->json);
    free((char *)record->csv);
    memmove(record, record + 1, (--queue->count - index) * sizeof *record);
    queue->offered &= index > 0;
}

bool party_queue_follow(PartyQueue *queue, const Party *party)
{
    if (party == NULL || (party == queue->party && party->standings_version == queue->version))
        return false;
    queue->party = party;
    queue->version = party->standings_version;
    char id[PARTY_ID_SIZE];
    standings_id(party, id);
    if (id[0] == '\0')
        return false;
    if (queue->count > 0 && string_equal(queue->records[queue->count - 1].id, id))
        drop(queue, queue->count - 1);
    else if (queue->count == MAX_UNSTORED_PARTIES)
        drop(queue, 0);
    char *own_id = memcpy(allocate(sizeof id), id, sizeof id);
    queue->records[queue->count++] =
        (PartyRecord){own_id, standings_json(party), standings_csv(party)};
    return true;
}

const PartyRecord *party_queue_offer(PartyQueue *queue)
{
    queue->offered = queue->count > 0;
    return queue->offered ? &queue->records[0] : NULL;
}

void party_queue_confirm(PartyQueue *queue)
{
    if (queue->offered)
        drop(queue, 0);
}

const PartyRecord *party_queue_find(const PartyQueue *queue, const char *id)
{
    for (size_t i = 0; i < queue->count; i++) {
        if (string_equal(queue->records[i].id, id))
            return &queue->records[i];
    }
    return NULL;
}

void party_queue_free(PartyQueue *queue)
{
    while (queue->count > 0)
        drop(queue, 0);
}
