#include "server/table/bounds.h"

#include <math.h>
#include <stdlib.h>

#include "server/base/allocate.h"

enum {
    WORD = sizeof(uint64_t),
};

_Static_assert(MAX_STATE_SIZE % BOUNDS_BLOCK == 0, "a padded state must fit in Changes");

typedef enum LimitKind {
    LIMIT_REAL,
    LIMIT_WHOLE, /* of 32 bits */
    LIMIT_BYTES,
    LIMIT_COUNT,
    LIMIT_SAME, /* any change needs the full check */
} LimitKind;

typedef struct Limit {
    uint8_t kind;  /* a LimitKind */
    uint8_t size;  /* in bytes */
    uint16_t word; /* that it is tested with */
    uint16_t offset;
    union {
        struct {
            double min, max;
        };
        struct {
            uint32_t low, span; /* value - low, wrapping, may be at most `span` */
        };
        struct {
            uint16_t array, stride, capacity;
        };
    };
} Limit;

struct Bounds {
    Packing packing;
    Buffer limits;    /* by word */
    uint32_t first[]; /* each word's first limit, and then their count */
};

static void add_limit(Bounds *bounds, Limit limit, size_t offset, size_t size)
{
    bool is_divisible = limit.kind == LIMIT_BYTES || limit.kind == LIMIT_SAME;
    for (size_t start = offset, end; start < offset + size; start = end) {
        end = (start / WORD + 1) * WORD;
        end = end < offset + size ? end : offset + size;
        limit.word = (uint16_t)(start / WORD);
        limit.offset = (uint16_t)(is_divisible ? start : offset);
        limit.size = (uint8_t)(end - start);
        buffer_add(&bounds->limits, (Bytes){(const uint8_t *)&limit, sizeof limit});
    }
}

static void add_numbers(Bounds *bounds, const Field *field, size_t offset, size_t size)
{
    double min, max;
    field_range(field, &min, &max);
    if (field->type == FIELD_F64) {
        add_limit(bounds, (Limit){.kind = LIMIT_REAL, .min = min, .max = max}, offset, size);
        return;
    }
    bool is_wide = field_is_number(field) && field_width(field) == 4;
    bool is_signed =
        field->type == FIELD_I8 || field->type == FIELD_I32 || field->type == FIELD_FIXED;
    double values = is_wide ? 0x1p32 : 0x1p8, least = is_signed ? -values / 2 : 0;
    double scale = field->type == FIELD_FIXED ? FIXED_ONE : 1;
    min = fmax(ceil(min * scale), least);
    max = fmin(floor(max * scale), least + values - 1);
    if (min > max)
        add_limit(bounds, (Limit){.kind = LIMIT_SAME}, offset, size);
    else if (max - min < values - 1)
        add_limit(bounds,
                  (Limit){.kind = is_wide ? LIMIT_WHOLE : LIMIT_BYTES,
                          .low = (uint32_t)(int64_t)min,
                          .span = (uint32_t)(max - min)},
                  offset, size);
}

static void add_struct(Bounds *bounds, const Field *fields, size_t owner);

static void add_array(Bounds *bounds, const Field *field, size_t owner)
{
    size_t offset = owner + field->offset;
    add_limit(bounds,
              (Limit){.kind = field->type == FIELD_TEXT ? LIMIT_SAME : LIMIT_COUNT,
                      .array = (uint16_t)offset,
                      .stride = field->stride,
                      .capacity = field->capacity},
              owner + field->count_offset, sizeof(uint32_t));
    if (field->type == FIELD_TEXT)
        add_limit(bounds, (Limit){.kind = LIMIT_SAME}, offset, field->capacity);
    else if (field->type == FIELD_BYTES)
        add_numbers(bounds, field, offset, field->capacity);
    for (uint32_t i = 0; field->type == FIELD_LIST && i < field->capacity; i++)
        add_struct(bounds, field->members, owner + field_element(field, i));
}

static void add_struct(Bounds *bounds, const Field *fields, size_t owner)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field_is_number(field))
            add_numbers(bounds, field, owner + field->offset, field_width(field));
        else if (field->type == FIELD_OBJECT)
            add_struct(bounds, field->members, owner + field->offset);
        else
            add_array(bounds, field, owner);
    }
}

static void add_seating(Bounds *bounds)
{
    Limit same = {.kind = LIMIT_SAME};
    add_limit(bounds, same, offsetof(WorldBase, player_count), sizeof(uint32_t));
    add_limit(bounds, same, offsetof(WorldBase, contest.team_count), sizeof(uint32_t));
    for (size_t i = 0; i < MAX_SEATS; i++) {
        size_t player = offsetof(WorldBase, players) + i * sizeof(Player);
        add_limit(bounds, same, player + offsetof(Player, player), 1);
        add_limit(bounds, same, player + offsetof(Player, team), 1);
    }
}

static int compare_limits(const void *a, const void *b)
{
    return ((const Limit *)a)->word - ((const Limit *)b)->word;
}

Bounds *bounds_create(const World *world)
{
    size_t words = bounds_padded_size(world) / WORD;
    Bounds *bounds = allocate(sizeof *bounds + (words + 1) * sizeof *bounds->first);
    bounds->packing = packing_of(world);
    add_seating(bounds);
    add_struct(bounds, world->fields, 0);
    Limit *limits = (Limit *)bounds->limits.data;
    uint32_t count = (uint32_t)(bounds->limits.size / sizeof *limits), next = 0;
    qsort(limits, count, sizeof *limits, compare_limits);
    for (size_t word = 0; word <= words; word++) {
        while (next < count && limits[next].word < word)
            next++;
        bounds->first[word] = next;
    }
    return bounds;
}

void bounds_destroy(Bounds *bounds)
{
    buffer_free(&bounds->limits);
    free(bounds);
}

static inline uint32_t whole_at(const uint8_t *place)
{
    uint32_t value;
    memory_copy(&value, place, sizeof value);
    return value;
}

static inline uint64_t word_at(const uint8_t *place)
{
    uint64_t value;
    memory_copy(&value, place, sizeof value);
    return value;
}

static inline const Limit *first_limit(const Bounds *bounds, size_t word)
{
    return (const Limit *)bounds->limits.data + bounds->first[word];
}

/* Whether the value is allowed, whatever it was before. */
static inline bool allows(const Limit *limit, const uint8_t *state)
{
    const uint8_t *place = state + limit->offset;
    if (limit->kind == LIMIT_REAL) {
        double value;
        memory_copy(&value, place, sizeof value);
        return value >= limit->min && value <= limit->max;
    }
    if (limit->kind == LIMIT_WHOLE)
        return whole_at(place) - limit->low <= limit->span;
    if (limit->kind != LIMIT_BYTES)
        return limit->kind == LIMIT_COUNT && whole_at(place) <= limit->capacity;
    for (unsigned i = 0; i < limit->size; i++) {
        if ((uint8_t)(place[i] - limit->low) > limit->span)
            return false;
    }
    return true;
}

/* What the good copy holds beyond an array's end was never tested, so all new elements are. */
static bool allows_resizing(const Bounds *bounds, const Limit *count, const uint8_t *state,
                            const uint8_t *good)
{
    uint32_t before = whole_at(good + count->offset), after = whole_at(state + count->offset);
    if (after > count->capacity || after <= before)
        return after <= count->capacity;
    size_t start = count->array + (size_t)before * count->stride;
    size_t end = count->array + (size_t)after * count->stride;
    const Limit *last = first_limit(bounds, (end + WORD - 1) / WORD);
    for (const Limit *limit = first_limit(bounds, start / WORD); limit < last; limit++) {
        bool is_inside = limit->offset < end && (size_t)limit->offset + limit->size > start;
        if (is_inside && !allows(limit, state))
            return false;
    }
    return true;
}

static bool allows_word(const Bounds *bounds, size_t word, const uint8_t *state,
                        const uint8_t *good, Changes *changes)
{
    const Limit *last = first_limit(bounds, word + 1);
    for (const Limit *limit = first_limit(bounds, word); limit < last; limit++) {
        if (limit->kind < LIMIT_COUNT) {
            if (!allows(limit, state))
                return false;
        } else if (!memory_equal(state + limit->offset, good + limit->offset,
                                 limit->kind == LIMIT_COUNT ? sizeof(uint32_t) : limit->size)) {
            changes->resized = true;
            if (limit->kind == LIMIT_SAME || !allows_resizing(bounds, limit, state, good))
                return false;
        }
    }
    return true;
}

bool bounds_compare(const Bounds *bounds, const Spans *spans, const void *state, const void *good,
                    Changes *changes)
{
    const uint8_t *now = state, *was = good;
    uint16_t *next = changes->words;
    for (const struct BlockSpan *span = spans->all; span < spans->all + spans->count; span++) {
        for (size_t at = span->start, end = span->end; at < end; at += BOUNDS_BLOCK) {
#pragma GCC unroll 4
            for (size_t word = 0; word < BOUNDS_BLOCK / WORD; word++) {
                if (word_at(now + at + word * WORD) != word_at(was + at + word * WORD))
                    *next++ = (uint16_t)(at / WORD + word);
            }
        }
    }
    changes->count = (uint32_t)(next - changes->words);
    changes->resized = false;
    for (const uint16_t *word = changes->words; word < next; word++) {
        if (!allows_word(bounds, *word, now, was, changes))
            return false;
    }
    return true;
}

static void find_spans(const Packing *packing, const uint8_t *state, Spans *spans)
{
    spans->count = 0;
    for (uint32_t i = 0; i <= packing->count; i++) {
        Bytes piece = packing_piece(packing, state, i);
        size_t offset = (size_t)(piece.data - state), start = offset / BOUNDS_BLOCK * BOUNDS_BLOCK;
        size_t end = (offset + piece.size + BOUNDS_BLOCK - 1) / BOUNDS_BLOCK * BOUNDS_BLOCK;
        if (spans->count > 0 && spans->all[spans->count - 1].end >= start)
            spans->all[spans->count - 1].end = (uint16_t)end;
        else if (piece.size > 0)
            spans->all[spans->count++] = (struct BlockSpan){(uint16_t)start, (uint16_t)end};
    }
}

void bounds_keep(const Bounds *bounds, Spans *spans, const void *state, void *good,
                 const Changes *changes)
{
    const uint8_t *from = state;
    uint8_t *to = good;
    if (changes != NULL && !changes->resized) {
        for (const uint16_t *word = changes->words, *end = word + changes->count; word < end;
             word++)
            memory_copy(to + (size_t)*word * WORD, from + (size_t)*word * WORD, WORD);
        return;
    }
    find_spans(&bounds->packing, state, spans);
    for (const struct BlockSpan *span = spans->all; span < spans->all + spans->count; span++)
        memory_copy(to + span->start, from + span->start, span->end - span->start);
}
