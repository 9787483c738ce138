/*
 * A field table describes a state struct. JSON, the binary stream, scenarios, checkpoints and the
 * state hash all work from it, so a member that is not in the table does not exist for them.
 *
 *     static const Field BALL_FIELDS[] = {
 *         NUMBER_FIELD("id", Ball, id, .max = 15),
 *         NUMBER_FIELD("x", Ball, centre.x, .min = 0, .max = 64, .guess = GUESS_LINE),
 *         END_OF_FIELDS,
 *     };
 *     ... LIST_FIELD("balls", Game, balls, ball_count, BALL_FIELDS) ...
 *
 * Stored games and replays are read by name. So a released field keeps its name and meaning, its
 * bounds and capacity only grow, and an enum only gains names at its end.
 */
#pragma once

#include "common/memory.h"

/* The binary stream's table holds these values and those of Guess, so do not renumber them. */
typedef enum FieldType {
    FIELD_BOOL,
    FIELD_ENUM, /* a uint8_t that indexes `names` */
    FIELD_U8,
    FIELD_I8,
    FIELD_U32,
    FIELD_I32,
    FIELD_FIXED, /* a Fixed */
    FIELD_F64,
    FIELD_BYTES,  /* a uint8_t array with a count; the bounds hold for each byte */
    FIELD_TEXT,   /* the same, holding UTF-8 with no NUL */
    FIELD_OBJECT, /* a struct */
    FIELD_LIST,   /* an array of structs with a count */
} FieldType;

/* How the binary stream predicts a number's next value. A correct guess costs no bits. */
typedef enum Guess {
    GUESS_SAME,
    GUESS_LINE,  /* steady motion, and counters that run every tick */
    GUESS_CURVE, /* steady acceleration */
} Guess;

/* A number in 256ths. */
typedef int32_t Fixed;
#define FIXED_ONE 256

typedef struct Field {
    const char *name; /* NULL ends a table */
    const struct Field *members;
    uint16_t offset;
    uint16_t count_offset; /* of the uint32_t that says how many elements are in use */
    uint16_t capacity;
    uint16_t stride;
    uint8_t type;  /* a FieldType */
    uint8_t guess; /* a Guess */
    uint8_t api;   /* in a world's first field: the CAROM_API_VERSION it was built for */
    bool news; /* a change is sent to players at once, even if they predicted it: a life, a goal */
    const char *const *names; /* ends in NULL */
    double min, max;          /* if both are 0, any finite value of the type is allowed */
    double initial;           /* the value if a scenario or an older stream lacks the field */
    const char *label;        /* makes the field an option of its world, shown under this name */
} Field;

// clang-format off
#define MEMBER_OF(Struct, member) (((Struct *)0)->member)
#define FIELD_AT(field_name, field_type, Struct, member) \
    .name = (field_name), .type = (field_type), .offset = offsetof(Struct, member)
#define FIELD_ARRAY(Struct, member, count) \
    .count_offset = _Generic(MEMBER_OF(Struct, count), uint32_t: offsetof(Struct, count)), \
    .capacity = COUNT_OF(MEMBER_OF(Struct, member)), .stride = sizeof(MEMBER_OF(Struct, member)[0])
#define FIELD_TYPE_OF(value) _Generic(value, bool: FIELD_BOOL, uint8_t: FIELD_U8, \
    int8_t: FIELD_I8, uint32_t: FIELD_U32, int32_t: FIELD_I32, double: FIELD_F64)

/* A bool, uint8_t, int8_t, uint32_t, int32_t or double. */
#define NUMBER_FIELD(name, Struct, member, ...) \
    {FIELD_AT(name, FIELD_TYPE_OF(MEMBER_OF(Struct, member)), Struct, member), __VA_ARGS__}
#define FIXED_FIELD(name, Struct, member, ...) \
    {FIELD_AT(name, FIELD_FIXED, Struct, member), __VA_ARGS__}
#define ENUM_FIELD(name, Struct, member, value_names, ...) \
    {FIELD_AT(name, _Generic(MEMBER_OF(Struct, member), uint8_t: FIELD_ENUM), Struct, member), \
     .names = (value_names), __VA_ARGS__}
#define BYTES_FIELD(name, Struct, member, count, ...) \
    {FIELD_AT(name, FIELD_BYTES, Struct, member), FIELD_ARRAY(Struct, member, count), __VA_ARGS__}
#define TEXT_FIELD(name, Struct, member, count) \
    {FIELD_AT(name, FIELD_TEXT, Struct, member), FIELD_ARRAY(Struct, member, count)}
#define OBJECT_FIELD(name, Struct, member, fields) \
    {FIELD_AT(name, FIELD_OBJECT, Struct, member), .members = (fields)}
/* If an element's first field is an integer named "id" or "player", the stream uses it as the
 * element's key. Removing an element then costs a few bits, however many follow it. */
#define LIST_FIELD(name, Struct, member, count, fields) \
    {FIELD_AT(name, FIELD_LIST, Struct, member), FIELD_ARRAY(Struct, member, count), \
     .members = (fields)}
#define END_OF_FIELDS {.name = NULL}
// clang-format on

static inline bool field_is_number(const Field *field)
{
    return field->type <= FIELD_F64;
}

/* The size of a number, in bytes. */
static inline unsigned field_width(const Field *field)
{
    return field->type == FIELD_F64 ? 8 : field->type >= FIELD_U32 ? 4 : 1;
}

/* In all of these, `owner` is the struct that the field is a member of. */

/* A number's bit pattern. */
static inline uint64_t field_bits(const Field *field, const void *owner)
{
    const uint8_t *place = (const uint8_t *)owner + field->offset;
    uint64_t wide;
    uint32_t narrow;
    switch (field_width(field)) {
    case 8: memory_copy(&wide, place, 8); return wide;
    case 4: memory_copy(&narrow, place, 4); return narrow;
    default: return *place;
    }
}

/* Keeps as many of the low bits as the field holds. */
static inline void field_set_bits(const Field *field, void *owner, uint64_t bits)
{
    uint8_t *place = (uint8_t *)owner + field->offset;
    uint32_t narrow = (uint32_t)bits;
    switch (field_width(field)) {
    case 8: memory_copy(place, &bits, 8); break;
    case 4: memory_copy(place, &narrow, 4); break;
    default: *place = (uint8_t)bits;
    }
}

static inline uint32_t field_count(const Field *field, const void *owner)
{
    uint32_t count;
    memory_copy(&count, (const uint8_t *)owner + field->count_offset, sizeof count);
    return count;
}

static inline void field_set_count(const Field *field, void *owner, uint32_t count)
{
    memory_copy((uint8_t *)owner + field->count_offset, &count, sizeof count);
}

/* Where element `index` of an array lies within its owner. Index 0 finds an object. */
static inline size_t field_element(const Field *field, uint32_t index)
{
    return field->offset + (size_t)index * field->stride;
}

double field_number(const Field *field, const void *owner);

/* The least and the greatest value of a number, or of each of a FIELD_BYTES. */
void field_range(const Field *field, double *min, double *max);
bool field_accepts(const Field *field, double value);

/* Returns false, and changes nothing, if the field does not accept the value. */
bool field_set_number(const Field *field, void *owner, double value);

const Field *field_find(const Field *fields, const char *name);

/* Rounds to the nearest 256th, within ±FIXED_LIMIT. */
Fixed fixed_from_double(double value);
#define FIXED_LIMIT 1000000

static inline double fixed_to_double(Fixed value)
{
    return (double)value / FIXED_ONE;
}
