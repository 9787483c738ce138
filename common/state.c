#include "common/state.h"

#include "common/text.h"

static const uint8_t *element_of(const Field *field, const void *owner, uint32_t index)
{
    return (const uint8_t *)owner + field_element(field, index);
}

/* An object is walked as a list of one. */
static uint32_t elements_in(const Field *field, const void *owner)
{
    return field->type == FIELD_OBJECT ? 1 : field_count(field, owner);
}

static void reset_field(const Field *field, void *owner)
{
    if (field_is_number(field)) {
        field_set_bits(field, owner, 0);
        field_set_number(field, owner, field->initial);
    } else if (field->type == FIELD_OBJECT) {
        state_reset(field->members, (uint8_t *)owner + field->offset);
    } else {
        field_set_count(field, owner, 0);
    }
}

void state_reset(const Field *fields, void *state)
{
    for (const Field *field = fields; field->name != NULL; field++)
        reset_field(field, state);
}

static uint64_t hash_in(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

uint64_t state_hash(const Field *fields, const void *state)
{
    uint64_t hash = 1;
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field_is_number(field)) {
            hash = hash_in(hash, field_bits(field, state));
            continue;
        }
        uint32_t count = elements_in(field, state);
        hash = hash_in(hash, count);
        for (uint32_t i = 0; i < count; i++) {
            const uint8_t *element = element_of(field, state, i);
            hash = hash_in(hash, field->members ? state_hash(field->members, element) : *element);
        }
    }
    return hash;
}

static const Field *field_difference(const Field *field, const void *a, const void *b)
{
    if (field_is_number(field))
        return field_bits(field, a) == field_bits(field, b) ? NULL : field;
    uint32_t count = elements_in(field, a);
    if (count != elements_in(field, b))
        return field;
    if (field->members == NULL)
        return memory_equal(element_of(field, a, 0), element_of(field, b, 0), count) ? NULL : field;

    const Field *fault = NULL;
    for (uint32_t i = 0; i < count && fault == NULL; i++)
        fault = state_difference(field->members, element_of(field, a, i), element_of(field, b, i));
    return fault;
}

const Field *state_difference(const Field *fields, const void *a, const void *b)
{
    const Field *fault = NULL;
    for (const Field *field = fields; field->name != NULL && fault == NULL; field++)
        fault = field_difference(field, a, b);
    return fault;
}

static bool accepts_bytes(const Field *field, Bytes bytes)
{
    double min, max;
    field_range(field, &min, &max);
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] < min || bytes.data[i] > max)
            return false;
    }
    return field->type != FIELD_TEXT || utf8_valid(bytes);
}

static const Field *field_out_of_bounds(const Field *field, const void *owner)
{
    if (field_is_number(field))
        return field_accepts(field, field_number(field, owner)) ? NULL : field;
    uint32_t count = elements_in(field, owner);
    if (field->type != FIELD_OBJECT && count > field->capacity)
        return field;
    if (field->members == NULL)
        return accepts_bytes(field, (Bytes){element_of(field, owner, 0), count}) ? NULL : field;

    const Field *fault = NULL;
    for (uint32_t i = 0; i < count && fault == NULL; i++)
        fault = state_out_of_bounds(field->members, element_of(field, owner, i));
    return fault;
}

const Field *state_out_of_bounds(const Field *fields, const void *state)
{
    const Field *fault = NULL;
    for (const Field *field = fields; field->name != NULL && fault == NULL; field++)
        fault = field_out_of_bounds(field, state);
    return fault;
}

static const Field *convert_field(const Field *field, void *to, const Field *source,
                                  const void *from)
{
    if (field_is_number(field) && field_is_number(source))
        return field_set_number(field, to, field_number(source, from)) ? NULL : field;
    if (field->type != source->type)
        return field;

    uint32_t count = elements_in(source, from);
    if (field->type != FIELD_OBJECT) {
        if (count > field->capacity)
            return field;
        field_set_count(field, to, count);
    }
    if (field->members == NULL) {
        memory_copy((uint8_t *)to + field->offset, element_of(source, from, 0), count);
        return field_out_of_bounds(field, to);
    }

    const Field *fault = NULL;
    for (uint32_t i = 0; i < count && fault == NULL; i++)
        fault = state_convert(field->members, (uint8_t *)to + field_element(field, i),
                              source->members, element_of(source, from, i));
    return fault;
}

const Field *state_convert(const Field *to_fields, void *to, const Field *from_fields,
                           const void *from)
{
    const Field *fault = NULL;
    const Field *likely = from_fields; /* the two tables are usually in the same order */
    for (const Field *field = to_fields; field->name != NULL && fault == NULL; field++) {
        const Field *source = field_find(likely, field->name);
        if (source == NULL)
            source = field_find(from_fields, field->name);
        if (source == NULL) {
            reset_field(field, to);
        } else {
            fault = convert_field(field, to, source, from);
            likely = source + 1;
        }
    }
    return fault;
}
