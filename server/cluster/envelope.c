#include "server/cluster/envelope.h"

#include "proto/bits.h"

/* With its NUL, so that the reader need not copy it. */
static void write_string(BitWriter *writer, const char *string)
{
    bits_write_bytes(writer, (Bytes){(const uint8_t *)string, string_length(string) + 1});
}

static const char *read_string(BitReader *reader, size_t most)
{
    Bytes bytes = bits_read_bytes(reader);
    if (bytes.size == 0 || bytes.size > most || bytes.data[bytes.size - 1] != '\0') {
        reader->failed = true;
        return "";
    }
    return (const char *)bytes.data;
}

Bytes envelope_write(const Envelope *envelope, uint8_t *buffer, size_t capacity)
{
    BitWriter writer = bits_writer(buffer, capacity);
    bits_write_varint(&writer, CLUSTER_VERSION);
    bits_write_varint(&writer, envelope->kind);
    write_string(&writer, envelope->sender);
    write_string(&writer, envelope->room);
    bits_write_varint(&writer, envelope->fence);
    bits_write_varint(&writer, envelope->tunnel);
    bits_write_varint(&writer, envelope->number);
    bits_write_varint(&writer, envelope->detail);
    bits_write_bytes(&writer, envelope->payload);
    bits_write_bytes(&writer, envelope->extra);
    bits_write_bytes(&writer, envelope->status);
    return bits_finish(&writer);
}

bool envelope_read(Bytes bytes, Envelope *envelope)
{
    BitReader reader = {.bytes = bytes};
    uint64_t version = bits_read_varint(&reader);
    uint64_t kind = bits_read_varint(&reader);
    if (version != CLUSTER_VERSION || kind >= ENVELOPE_KIND_COUNT)
        return false;
    envelope->kind = (EnvelopeKind)kind;
    envelope->sender = read_string(&reader, NODE_ID_SIZE);
    envelope->room = read_string(&reader, ROOM_NAME_SIZE);
    envelope->fence = bits_read_varint(&reader);
    envelope->tunnel = bits_read_varint(&reader);
    envelope->number = bits_read_varint(&reader);
    envelope->detail = bits_read_varint(&reader);
    envelope->payload = bits_read_bytes(&reader);
    envelope->extra = bits_read_bytes(&reader);
    envelope->status = bits_read_bytes(&reader);
    return !reader.failed;
}
