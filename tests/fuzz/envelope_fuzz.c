/* What another process of a cluster publishes or lists. An envelope that is read must be written
 * back the same. */
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/cluster/listing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool same_bytes(Bytes a, Bytes b)
{
    return a.size == b.size && memory_equal(a.data, b.data, a.size);
}

static bool same_envelope(const Envelope *a, const Envelope *b)
{
    return a->kind == b->kind && strcmp(a->sender, b->sender) == 0 &&
           strcmp(a->room, b->room) == 0 && a->fence == b->fence && a->tunnel == b->tunnel &&
           a->number == b->number && a->detail == b->detail && same_bytes(a->payload, b->payload) &&
           same_bytes(a->extra, b->extra) && same_bytes(a->status, b->status);
}

static void read_as_listing(const uint8_t *data, size_t size)
{
    static Cluster cluster;
    if (cluster.hub == NULL)
        cluster.hub = hub_create(&(HubDef){.limits = DEFAULT_LIMITS});
    redisReply text = {.type = REDIS_REPLY_STRING, .str = (char *)data, .len = size};
    listing_read(&cluster, &(redisReply){.elements = 1, .element = (redisReply *[]){&text}});
    hub_lobby_json(cluster.hub, (LobbyQuery){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as_listing(data, size);
    Envelope envelope;
    if (!envelope_read((Bytes){data, size}, &envelope))
        return 0;
    if (strlen(envelope.sender) >= NODE_ID_SIZE || strlen(envelope.room) >= ROOM_NAME_SIZE)
        abort();
    uint8_t *buffer = allocate(size);
    Envelope again;
    if (!envelope_read(envelope_write(&envelope, buffer, size), &again) ||
        !same_envelope(&envelope, &again))
        abort();
    free(buffer);
    return 0;
}
