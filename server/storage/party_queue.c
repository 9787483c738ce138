#include "server/storage/party_queue.h"

#include "server/base/allocate.h"

#include <stdlib.h>

static void drop(PartyQueue *queue, size_t index)
{
    PartyRecord *record = &queue->records[index];
    free((char *)record->id);
    free((char *)record->json);
    free((char *)record->series);
    memmove(record, record + 1, (--queue->count - index) * sizeof *record);
    queue->offered &= index > 0;
}

/* False if it is "", or the one that was added last. */
static bool add_id(IdQueue *queue, const char id[PARTY_ID_SIZE])
{
    if (id[0] == '\0' || string_equal(id, queue->newest))
        return false;
    memcpy(queue->newest, id, PARTY_ID_SIZE);
    if (queue->ids.size < (size_t)MAX_UNSTORED_IDS * PARTY_ID_SIZE)
        buffer_add(&queue->ids, (Bytes){(const uint8_t *)id, PARTY_ID_SIZE});
    return true;
}

static const char *offer_id(IdQueue *queue)
{
    queue->offered = queue->ids.size > 0;
    return queue->offered ? (const char *)queue->ids.data : NULL;
}

static void confirm_id(IdQueue *queue)
{
    if (queue->offered)
        buffer_drop(&queue->ids, PARTY_ID_SIZE);
    queue->offered = false;
}

static bool follow_deletion(PartyQueue *queue, const char *id)
{
    for (size_t i = queue->count; i-- > 0;) {
        if (string_equal(queue->records[i].id, id) || string_equal(queue->records[i].series, id))
            drop(queue, i);
    }
    return add_id(&queue->erasures, id);
}

static bool follow_listing(PartyQueue *queue, const RunInfo *run)
{
    if (run->lists_heats)
        queue->unlistings.newest[0] = '\0';
    return !run->lists_heats && run->number > 0 && add_id(&queue->unlistings, run->series);
}

static const char *copy_id(const char id[PARTY_ID_SIZE])
{
    return memcpy(allocate(PARTY_ID_SIZE), id, PARTY_ID_SIZE);
}

static bool follow_standings(PartyQueue *queue, const Room *room, const RunInfo *run)
{
    if (!run->has_results)
        return false;
    if (queue->count > 0 && string_equal(queue->records[queue->count - 1].id, run->id))
        drop(queue, queue->count - 1);
    else if (queue->count == MAX_UNSTORED_PARTIES)
        drop(queue, 0);
    queue->records[queue->count++] = (PartyRecord){.id = copy_id(run->id),
                                                   .json = room_standings_json(room),

                                                   .series = copy_id(run->series)};
    return true;
}

bool party_queue_follow(PartyQueue *queue, const Room *room)
{
    const RunInfo *run = room_run(room);
    if (run == NULL || (run == queue->run && run->version == queue->version))
        return false;
    queue->run = run;
    queue->version = run->version;
    bool changed = follow_standings(queue, room, run);
    changed |= follow_listing(queue, run);
    changed |= follow_deletion(queue, run->deleted_id);
    return changed;
}

bool party_queue_offer(PartyQueue *queue, RoomWrite *write)
{
    queue->offered = queue->count > 0;
    write->party = queue->offered ? &queue->records[0] : NULL;
    text_copy(queue->offered_id, PARTY_ID_SIZE, queue->offered ? write->party->id : "");
    write->erases = offer_id(&queue->erasures);
    write->unlists = offer_id(&queue->unlistings);
    return queue->count <= 1 && queue->erasures.ids.size <= PARTY_ID_SIZE &&
           queue->unlistings.ids.size <= PARTY_ID_SIZE;
}

void party_queue_confirm(PartyQueue *queue)
{
    if (queue->offered)
        drop(queue, 0);
    confirm_id(&queue->erasures);
    confirm_id(&queue->unlistings);
}

bool party_queue_is_unlisted(const PartyQueue *queue, const char *series)
{
    return series != NULL && string_equal(series, queue->unlistings.newest);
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
    buffer_free(&queue->erasures.ids);
    buffer_free(&queue->unlistings.ids);
}
