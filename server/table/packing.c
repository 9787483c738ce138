/* A packed state is its pieces, each after a uint16_t for its size. A piece runs from the end of
 * one array to the last element in use of the next. */
#include "server/table/packing.h"

#include "server/base/prefetch.h"

_Static_assert(MAX_STATE_SIZE <= UINT16_MAX, "a piece's size must fit");

typedef struct PackedArray PackedArray;

static void insert(Packing *packing, PackedArray array)
{
    uint32_t place = packing->count++;
    for (; place > 0 && packing->arrays[place - 1].offset > array.offset; place--)
        packing->arrays[place] = packing->arrays[place - 1];
    packing->arrays[place] = array;
}

static bool overlaps(const Packing *packing, PackedArray array)
{
    for (const PackedArray *other = packing->arrays; other < packing->arrays + packing->count;
         other++) {
        if (array.offset < other->offset + other->capacity * other->stride &&
            other->offset < array.offset + array.capacity * array.stride)
            return true;
    }
    return false;
}

static void find_arrays(Packing *packing, const Field *fields, uint16_t owner)
{
    for (const Field *field = fields; field->name != NULL; field++) {
        PackedArray array = {(uint16_t)(owner + field->offset),
                             (uint16_t)(owner + field->count_offset), field->capacity,
                             field->stride};
        if (field->type == FIELD_OBJECT)
            find_arrays(packing, field->members, array.offset);
        else if (!field_is_number(field) && packing->count < MAX_PACKED_ARRAYS &&
                 !overlaps(packing, array))
            insert(packing, array);
    }
}

Packing packing_of(const World *world)
{
    Packing packing = {.state_size = (uint32_t)world->state_size};
    /* A world's table may declare fewer seats than every state has room for. */
    insert(&packing, (PackedArray){offsetof(WorldBase, players), offsetof(WorldBase, player_count),
                                   MAX_SEATS, sizeof(Player)});
    find_arrays(&packing, world->fields, 0);
    return packing;
}

static size_t start_of(const Packing *packing, uint32_t piece)
{
    if (piece == 0)
        return 0;
    const PackedArray *array = &packing->arrays[piece - 1];
    return array->offset + (size_t)array->capacity * array->stride;
}

static Bytes piece_of(const Packing *packing, const uint8_t *state, uint32_t piece)
{
    size_t start = start_of(packing, piece), end = packing->state_size;
    if (piece < packing->count) {
        const PackedArray *array = &packing->arrays[piece];
        uint32_t used;
        memory_copy(&used, state + array->count_offset, sizeof used);
        end = array->offset +
              (size_t)(used < array->capacity ? used : array->capacity) * array->stride;
    }
    return (Bytes){state + start, end - start};
}

static Bytes take_piece(Bytes *packed)
{
    uint16_t size;
    memory_copy(&size, packed->data, sizeof size);
    Bytes piece = {packed->data + sizeof size, size};
    *packed = (Bytes){piece.data + size, packed->size - sizeof size - size};
    return piece;
}

Bytes packing_piece(const Packing *packing, const uint8_t *state, uint32_t piece)
{
    return piece_of(packing, state, piece);
}

void packing_write(const Packing *packing, const void *state, Buffer *packed)
{
    packed->size = 0;
    for (uint32_t i = 0; i <= packing->count; i++) {
        Bytes piece = piece_of(packing, state, i);
        uint16_t size = (uint16_t)piece.size;
        buffer_add(packed, (Bytes){(const uint8_t *)&size, sizeof size});
        buffer_add(packed, piece);
    }
}

void packing_read(const Packing *packing, Bytes packed, void *state)
{
    memory_clear(state, packing->state_size);
    for (uint32_t i = 0; i <= packing->count; i++) {
        Bytes piece = take_piece(&packed);
        memory_copy((uint8_t *)state + start_of(packing, i), piece.data, piece.size);
    }
}

bool packing_matches(const Packing *packing, Bytes packed, const void *state)
{
    for (uint32_t i = 0; i <= packing->count; i++) {
        Bytes kept = take_piece(&packed), piece = piece_of(packing, state, i);
        if (kept.size != piece.size || !memory_equal(kept.data, piece.data, piece.size))
            return false;
    }
    return true;
}

void packing_note_use(Packing *packing, const void *state)
{
    for (uint32_t i = 0; i <= packing->count; i++)
        packing->sizes[i] = (uint16_t)piece_of(packing, state, i).size;
}

void packing_prefetch(const Packing *packing, const void *state)
{
    for (uint32_t i = 0; i <= packing->count; i++)
        prefetch((const uint8_t *)state + start_of(packing, i), packing->sizes[i]);
}
