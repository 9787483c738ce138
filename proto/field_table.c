#include "proto/field_table.h"

#include "common/text.h"

static void write_string(BitWriter *writer, const char *string)
{
    bits_write_bytes(writer, bytes_of_string(string));
}

static void write_names(BitWriter *writer, const char *const *names)
{
    size_t count = 0;
    while (names[count] != NULL)
        count++;
    bits_write_varint(writer, count);
    for (size_t i = 0; i < count; i++)
        write_string(writer, names[i]);
}

static bool has_capacity(const Field *field)
{
    return !field_is_number(field) && field->type != FIELD_OBJECT;
}

static void write_fields(BitWriter *writer, const Field *fields)
{
    size_t count = 0;
    while (fields[count].name != NULL)
        count++;
    bits_write_varint(writer, count);
    for (const Field *field = fields; field->name != NULL; field++) {
        write_string(writer, field->name);
        bits_write_varint(writer, field->type);
        if (field_is_number(field))
            bits_write_varint(writer, field->guess);
        if (field->type == FIELD_ENUM)
            write_names(writer, field->names);
        if (has_capacity(field))
            bits_write_varint(writer, field->capacity);
        if (field->members != NULL)
            write_fields(writer, field->members);
    }
}

Bytes field_table_write(const World *world, uint8_t *buffer)
{
    BitWriter writer = record_begin(buffer, MAX_RECORD_SIZE);
    bits_write_varint(&writer, STREAM_FORMAT);
    write_string(&writer, world->name);
    write_string(&writer, world->mode);
    bits_write_varint(&writer, world->rules);
    write_fields(&writer, world->fields);
    return record_end(&writer, RECORD_TABLE);
}

typedef struct TableReader {
    BitReader bits;
    FieldTable *table;
    size_t fields_used, names_used, text_used;
} TableReader;

static bool require(TableReader *reader, bool condition)
{
    reader->bits.failed |= !condition;
    return !reader->bits.failed;
}

static size_t read_at_most(TableReader *reader, size_t most)
{
    uint64_t value = bits_read_varint(&reader->bits);
    return require(reader, value <= most) ? (size_t)value : 0;
}

static void read_string_into(TableReader *reader, char *buffer, size_t capacity)
{
    Bytes bytes = bits_read_bytes(&reader->bits);
    if (!require(reader, bytes.size < capacity && utf8_valid(bytes)))
        return;
    memory_copy(buffer, bytes.data, bytes.size);
    buffer[bytes.size] = '\0';
    require(reader, string_length(buffer) == bytes.size);
}

static const char *read_string(TableReader *reader)
{
    char *string = reader->table->text + reader->text_used;
    read_string_into(reader, string, MAX_TABLE_TEXT - reader->text_used);
    if (reader->bits.failed)
        return "";
    reader->text_used += string_length(string) + 1;
    return string;
}

static const char *const *read_names(TableReader *reader)
{
    size_t count = read_at_most(reader, MAX_TABLE_NAMES);
    if (!require(reader, count < MAX_TABLE_NAMES - reader->names_used))
        return NULL;
    const char **names = reader->table->enum_names + reader->names_used;
    reader->names_used += count + 1;
    for (size_t i = 0; i < count; i++)
        names[i] = read_string(reader);
    names[count] = NULL;
    return names;
}

static const Field *read_fields(TableReader *reader, int depth, size_t *size);

/* Lays the field out at `*size`, which it advances. Fields are copied bytewise, so none needs
 * aligning. */
static Field read_field(TableReader *reader, int depth, size_t *size)
{
    Field field = {.name = read_string(reader)};
    field.type = (uint8_t)read_at_most(reader, FIELD_LIST);
    size_t element_size = 1;
    if (field_is_number(&field)) {
        field.guess = (uint8_t)read_at_most(reader, GUESS_CURVE);
        element_size = field_width(&field);
    }
    if (field.type == FIELD_ENUM)
        field.names = read_names(reader);
    if (has_capacity(&field)) {
        field.capacity = (uint16_t)read_at_most(reader, MAX_STATE_SIZE);
        field.count_offset = (uint16_t)*size;
        *size += sizeof(uint32_t);
    }
    if (field.type >= FIELD_OBJECT)
        field.members = read_fields(reader, depth + 1, &element_size);

    field.offset = (uint16_t)*size;
    field.stride = (uint16_t)element_size;
    *size += element_size * (has_capacity(&field) ? field.capacity : 1);
    if (!require(reader, *size <= MAX_STATE_SIZE))
        *size = 0;
    return field;
}

static const Field *read_fields(TableReader *reader, int depth, size_t *size)
{
    *size = 0;
    size_t count = read_at_most(reader, MAX_TABLE_FIELDS);
    if (!require(reader, count > 0 && count < MAX_TABLE_FIELDS - reader->fields_used &&
                             depth < MAX_TABLE_DEPTH))
        return NULL;
    Field *fields = reader->table->fields + reader->fields_used;
    reader->fields_used += count + 1;
    for (size_t i = 0; i < count && !reader->bits.failed; i++)
        fields[i] = read_field(reader, depth, size);
    fields[count] = (Field)END_OF_FIELDS;
    return fields;
}

bool field_table_read(FieldTable *table, Bytes body)
{
    TableReader reader = {.bits = {.bytes = body}, .table = table};
    require(&reader, bits_read_varint(&reader.bits) == STREAM_FORMAT);
    read_string_into(&reader, table->world, sizeof table->world);
    read_string_into(&reader, table->mode, sizeof table->mode);
    table->rules = (uint32_t)read_at_most(&reader, UINT32_MAX);
    read_fields(&reader, 0, &table->state_size);
    return !reader.bits.failed;
}

static bool field_matches(const Field *a, const Field *b)
{
    return string_equal(a->name, b->name) && a->type == b->type && a->capacity == b->capacity &&
           (!field_is_number(a) || a->guess == b->guess) &&
           (a->members == NULL || field_tables_match(a->members, b->members));
}

bool field_tables_match(const Field *a, const Field *b)
{
    for (; a->name != NULL && b->name != NULL; a++, b++) {
        if (!field_matches(a, b))
            return false;
    }
    return a->name == NULL && b->name == NULL;
}
