/* What another process of a cluster publishes. Whatever is read must be written back the same. */
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/cluster/envelope.h"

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
           same_bytes(a->extra, b->extra) && a->release == b->release &&
           same_bytes(a->news, b->news);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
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
