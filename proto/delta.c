/*
 * A delta walks the fields in order. Each number, each array of bytes and the shape of each list
 * is a slot, and the delta says how many slots to pass before the next one whose guess was wrong.
 * The writer and the reader change their histories through the same few functions, which is what
 * keeps them equal.
 */
#include "proto/history.h"

static uint64_t guess_of(const Field *field, Images images)
{
    uint64_t guess = 0;
    for (unsigned order = 0; order <= field->guess; order++)
        guess += field_bits(field, images_order(images, order));
    return guess;
}

/* A number in a `fresh` element has no history, so its differences start at 0. */
static void remember(const Field *field, Images images, uint64_t bits, bool fresh)
{
    for (unsigned order = 0; order <= field->guess; order++) {
        uint8_t *image = images_order(images, order);
        uint64_t difference = fresh ? 0 : bits - field_bits(field, image);
        field_set_bits(field, image, bits);
        bits = difference;
    }
}

static void remove_element(const Field *list, Images owner, uint32_t index)
{
    uint32_t count = field_count(list, owner.values) - 1;
    field_set_count(list, owner.values, count);
    for (unsigned order = 0; order < HISTORY_IMAGES; order++) {
        uint8_t *place = images_order(images_element(owner, list, index), order);
        memory_move(place, place + list->stride, (size_t)(count - index) * list->stride);
    }
}

/* Elements that this adds are all zeroes. */
static void resize(const Field *array, Images owner, uint32_t count)
{
    uint32_t before = field_count(array, owner.values);
    field_set_count(array, owner.values, count);
    for (unsigned order = 0; order < HISTORY_IMAGES && count > before; order++) {
        memory_clear(images_order(images_element(owner, array, before), order),
                     (size_t)(count - before) * array->stride);
    }
}

/* Writing. */

typedef struct DeltaWriter {
    BitWriter bits;
    uint32_t passed; /* slots since the last that was written */
    bool has_news;
} DeltaWriter;

static void open_slot(DeltaWriter *writer)
{
    bits_write_count(&writer->bits, writer->passed + 1);
    writer->passed = 0;
}

static void write_number(DeltaWriter *writer, const Field *field, Images images,
                         const uint8_t *state, bool fresh)
{
    uint64_t bits = field_bits(field, state);
    /* Most numbers stand still, in most ticks. */
    if (field->guess == GUESS_SAME && bits == field_bits(field, images.values)) {
        writer->passed++;
        return;
    }
    int64_t error = signed_bits(field, bits - guess_of(field, images));
    if (error == 0) {
        writer->passed++;
    } else {
        open_slot(writer);
        writer->has_news |= field->news;
        bits_write_change(&writer->bits, error);
    }
    remember(field, images, bits, fresh);
}

static void write_bytes(DeltaWriter *writer, const Field *field, Images images,
                        const uint8_t *state)
{
    uint32_t count = field_count(field, state);
    uint8_t *known = images.values + field->offset;
    const uint8_t *actual = state + field->offset;
    if (count == field_count(field, images.values) && memory_equal(known, actual, count)) {
        writer->passed++;
        return;
    }
    open_slot(writer);
    bits_write_count(&writer->bits, count);
    resize(field, images, count);
    for (uint32_t i = 0, next = 0; i < count; i++) {
        if (known[i] == actual[i])
            continue;
        bits_write_count(&writer->bits, i - next + 1);
        bits_write(&writer->bits, actual[i], 8);
        known[i] = actual[i];
        next = i + 1;
    }
    bits_write_count(&writer->bits, 0);
}

static bool is_key(const Field *field)
{
    return field->type < FIELD_FIXED &&
           (string_equal(field->name, "id") || string_equal(field->name, "player"));
}

/* The number of leading elements whose ids still match, given that the first `count` do. */
static uint32_t count_kept(const Field *list, Images images, const uint8_t *state, uint32_t count)
{
    uint32_t known = field_count(list, images.values);
    uint32_t actual = field_count(list, state);
    const Field *key = list->members;
    bool keyed = is_key(key);
    while (count < known && count < actual &&
           (!keyed || field_bits(key, images.values + field_element(list, count)) ==
                          field_bits(key, state + field_element(list, count))))
        count++;
    return count;
}

/* Returns how many of the list's elements existed in the previous tick. */
static uint32_t write_shape(DeltaWriter *writer, const Field *list, Images images,
                            const uint8_t *state)
{
    uint32_t count = field_count(list, state);
    uint32_t kept = count_kept(list, images, state, 0);
    if (kept == count && kept == field_count(list, images.values)) {
        writer->passed++;
        return kept;
    }
    open_slot(writer);
    for (uint32_t from = 0; kept < field_count(list, images.values);) {
        bits_write_count(&writer->bits, kept - from + 1);
        remove_element(list, images, kept);
        from = kept;
        kept = count_kept(list, images, state, kept);
    }
    bits_write_count(&writer->bits, 0);
    bits_write_count(&writer->bits, count - kept);
    resize(list, images, count);
    return kept;
}

/* How many slots a struct has, if all are numbers that are guessed to stay as they are. Else 0. */
static uint32_t count_still_slots(const Field *fields)
{
    uint32_t count = 0;
    for (const Field *field = fields; field->name != NULL; field++) {
        uint32_t slots = field->type == FIELD_OBJECT
                             ? count_still_slots(field->members)
                             : field_is_number(field) && field->guess == GUESS_SAME;
        if (slots == 0)
            return 0;
        count += slots;
    }
    return count;
}

static void write_struct(DeltaWriter *writer, const Field *fields, Images images,
                         const uint8_t *state, bool fresh);

static void write_list(DeltaWriter *writer, const Field *list, Images images, const uint8_t *state)
{
    uint32_t kept = write_shape(writer, list, images, state), count = field_count(list, state);
    uint32_t still_slots = count > 1 ? count_still_slots(list->members) : 0;
    for (uint32_t i = 0; i < count; i++) {
        Images known = images_element(images, list, i);
        const uint8_t *actual = state + field_element(list, i);
        if (still_slots > 0 && memory_equal(known.values, actual, list->stride))
            writer->passed += still_slots;
        else
            write_struct(writer, list->members, known, actual, i >= kept);
    }
}

static void write_struct(DeltaWriter *writer, const Field *fields, Images images,
                         const uint8_t *state, bool fresh)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field_is_number(field)) {
            write_number(writer, field, images, state, fresh);
        } else if (field->type == FIELD_OBJECT) {
            write_struct(writer, field->members, images_element(images, field, 0),
                         state + field->offset, fresh);
        } else if (field->type == FIELD_LIST) {
            write_list(writer, field, images, state);
        } else {
            write_bytes(writer, field, images, state);
        }
    }
}

Bytes history_write_delta(History *history, const void *state, uint8_t *buffer)
{
    DeltaWriter writer = {.bits = record_begin(buffer, MAX_RECORD_SIZE)};
    write_struct(&writer, history->fields, images_of(history), state, false);
    bits_write_count(&writer.bits, 0);
    history->tick++;
    history->has_news = writer.has_news;
    return record_end(&writer.bits, RECORD_DELTA);
}

/* Reading. */

typedef struct DeltaReader {
    BitReader bits;
    uint32_t until; /* 1 if the next slot was written, 2 if the one after it; 0 if no more were */
} DeltaReader;

static void read_bytes(BitReader *bits, const Field *field, Images images)
{
    uint32_t count = bits_read_count(bits);
    if (count > field->capacity) {
        bits->failed = true;
        return;
    }
    resize(field, images, count);
    for (uint32_t next = 0, step; (step = bits_read_count(bits)) != 0;) {
        if (step > count - next) {
            bits->failed = true;
            return;
        }
        next += step;
        images.values[field->offset + next - 1] = (uint8_t)bits_read(bits, 8);
    }
}

/* Returns how many of the list's elements existed in the previous tick. */
static uint32_t read_shape(BitReader *bits, const Field *list, Images images)
{
    for (uint32_t index = 0, step; (step = bits_read_count(bits)) != 0;) {
        if (step > field_count(list, images.values) - index) {
            bits->failed = true;
            break;
        }
        index += step - 1;
        remove_element(list, images, index);
    }
    uint32_t kept = field_count(list, images.values);
    uint32_t added = bits_read_count(bits);
    if (added <= list->capacity - kept)
        resize(list, images, kept + added);
    else
        bits->failed = true;
    return kept;
}

/* Returns what read_shape does, for a list. */
static uint32_t read_slot(DeltaReader *reader, const Field *field, Images images, bool fresh)
{
    bool written = reader->until == 1;
    uint32_t kept = 0;
    if (field_is_number(field)) {
        uint64_t error = written ? (uint64_t)bits_read_change(&reader->bits) : 0;
        if (written || field->guess != GUESS_SAME)
            remember(field, images, guess_of(field, images) + error, fresh);
    } else if (field->type == FIELD_LIST) {
        kept =
            written ? read_shape(&reader->bits, field, images) : field_count(field, images.values);
    } else if (written) {
        read_bytes(&reader->bits, field, images);
    }
    if (written)
        reader->until = bits_read_count(&reader->bits);
    else if (reader->until > 0)
        reader->until--;
    return kept;
}

static void read_struct(DeltaReader *reader, const Field *fields, Images images, bool fresh)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field->type == FIELD_OBJECT) {
            read_struct(reader, field->members, images_element(images, field, 0), fresh);
            continue;
        }
        uint32_t kept = read_slot(reader, field, images, fresh);
        for (uint32_t i = 0; field->type == FIELD_LIST && i < field_count(field, images.values);
             i++)
            read_struct(reader, field->members, images_element(images, field, i), i >= kept);
    }
}

bool history_read_delta(History *history, Bytes body)
{
    DeltaReader reader = {.bits = {.bytes = body}};
    reader.until = bits_read_count(&reader.bits);
    read_struct(&reader, history->fields, images_of(history), false);
    history->tick++;
    return !reader.bits.failed && reader.until == 0;
}
