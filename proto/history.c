/* Starting a history, from nothing or from a keyframe. Deltas are in delta.c. */
#include "proto/history.h"

History history_create(const Field *fields, size_t state_size, void *memory)
{
    memory_clear(memory, HISTORY_IMAGES * state_size);
    return (History){.fields = fields, .state_size = state_size, .images = memory};
}

History history_at_rest(const Field *fields, size_t state_size, void *memory, const void *state)
{
    History history = history_create(fields, state_size, memory);
    memory_copy(memory, state, state_size);
    return history;
}

static void write_number(BitWriter *writer, const Field *field, Images images)
{
    for (unsigned order = 0; order <= field->guess; order++) {
        int64_t value = signed_bits(field, field_bits(field, images_order(images, order)));
        bits_write(writer, value != 0, 1);
        if (value != 0)
            bits_write_change(writer, value);
    }
}

static void read_number(BitReader *reader, const Field *field, Images images)
{
    for (unsigned order = 0; order <= field->guess; order++) {
        int64_t value = bits_read(reader, 1) ? bits_read_change(reader) : 0;
        field_set_bits(field, images_order(images, order), (uint64_t)value);
    }
}

static void write_struct(BitWriter *writer, const Field *fields, Images images)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field_is_number(field)) {
            write_number(writer, field, images);
            continue;
        }
        uint32_t count = 1;
        if (field->type != FIELD_OBJECT) {
            count = field_count(field, images.values);
            bits_write_count(writer, count);
        }
        for (uint32_t i = 0; i < count; i++) {
            Images element = images_element(images, field, i);
            if (field->members != NULL)
                write_struct(writer, field->members, element);
            else
                bits_write(writer, *element.values, 8);
        }
    }
}

static void read_struct(BitReader *reader, const Field *fields, Images images)
{
    for (const Field *field = fields; field->name != NULL && !reader->failed; field++) {
        if (field_is_number(field)) {
            read_number(reader, field, images);
            continue;
        }
        uint32_t count = 1;
        if (field->type != FIELD_OBJECT) {
            count = bits_read_count(reader);
            if (count > field->capacity) {
                reader->failed = true;
                return;
            }
            field_set_count(field, images.values, count);
        }
        for (uint32_t i = 0; i < count; i++) {
            Images element = images_element(images, field, i);
            if (field->members != NULL)
                read_struct(reader, field->members, element);
            else
                *element.values = (uint8_t)bits_read(reader, 8);
        }
    }
}

Bytes history_write_keyframe(const History *history, uint8_t *buffer)
{
    BitWriter writer = record_begin(buffer, MAX_RECORD_SIZE);
    bits_write_varint(&writer, (uint64_t)history->tick);
    write_struct(&writer, history->fields, images_of(history));
    return record_end(&writer, RECORD_KEYFRAME);
}

bool history_read_keyframe(History *history, Bytes body)
{
    *history = history_create(history->fields, history->state_size, history->images);
    BitReader reader = {.bytes = body};
    uint64_t tick = bits_read_varint(&reader);
    if (tick > MAX_TICK)
        return false;
    history->tick = (int64_t)tick;
    read_struct(&reader, history->fields, images_of(history));
    return !reader.failed;
}
