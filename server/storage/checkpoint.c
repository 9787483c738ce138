#include "server/storage/checkpoint.h"

#include "common/state.h"
#include "common/text.h"
#include "common/worlds.h"
#include "proto/checksum.h"
#include "proto/decoder.h"
#include "server/base/allocate.h"
#include "server/base/buffer.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "CAROMCP"
#define DAMAGED "its checkpoint is damaged"

enum {
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    CHECKSUM_SIZE = 4,
};

/* All but the world's state, in the shape that a field table can describe. */

/* Only versions 1 and 2 have these. */
typedef struct StoredSeat {
    uint8_t player;
    bool bot;
    uint32_t name_size, token_hash_size;
    uint8_t name[NAME_SIZE - 1], token_hash[sizeof(Digest)];
} StoredSeat;

typedef struct StoredRoom {
    RoomOptions options;
    double wall_clock_ms, recording_size;
    Progress progress;
    bool hosted;
    uint32_t tables, id_size, best_id_size, holder_count;
    StoredSeat holders[MAX_SEATS];
} StoredRoom;

static const Field SEAT_FIELDS[] = {
    NUMBER_FIELD("player", StoredSeat, player, .max = MAX_SEATS - 1),
    NUMBER_FIELD("bot", StoredSeat, bot),
    TEXT_FIELD("name", StoredSeat, name, name_size),
    BYTES_FIELD("token_hash", StoredSeat, token_hash, token_hash_size),
    END_OF_FIELDS,
};

static const Field ROOM_FIELDS[] = {
    NUMBER_FIELD("wall_clock_ms", StoredRoom, wall_clock_ms),
    ROOM_OPTION_FIELDS,
    NUMBER_FIELD("seeded", StoredRoom, options.seeded),
    LIST_FIELD("holders", StoredRoom, holders, holder_count, SEAT_FIELDS),
    STRING_FIELD("game", StoredRoom, progress.id, id_size),
    NUMBER_FIELD("ticks", StoredRoom, progress.ticks),
    NUMBER_FIELD("most_players", StoredRoom, progress.most_players, .max = MAX_PANELS * MAX_SEATS),
    NUMBER_FIELD("had_bots", StoredRoom, progress.had_bots),
    NUMBER_FIELD("saved", StoredRoom, progress.saved),
    NUMBER_FIELD("recording_size", StoredRoom, recording_size, .max = UINT32_MAX),
    NUMBER_FIELD("hosted", StoredRoom, hosted),
    NUMBER_FIELD("tables", StoredRoom, tables, .min = 1, .max = MAX_TABLES, .initial = 1),
    NUMBER_FIELD("unnamed", StoredRoom, progress.unnamed),
    NUMBER_FIELD("may_retry", StoredRoom, progress.may_retry),
    STRING_FIELD("best_game", StoredRoom, progress.best_id, best_id_size),
    NUMBER_FIELD("best_score", StoredRoom, progress.best_score),
    END_OF_FIELDS,
};

static const World ROOM = {
    .name = "room", .mode = "", .state_size = sizeof(StoredRoom), .fields = ROOM_FIELDS};

struct CheckpointScratch {
    StoredRoom room;
    AnyState state;
    OldSeat old_seats[MAX_SEATS];
    Decoder decoder;
    AnyState images[HISTORY_IMAGES];
    uint8_t record[MAX_RECORD_SIZE];
    Buffer bytes; /* the checkpoint that was written, or the states that were read */
};

CheckpointScratch *checkpoint_scratch(void)
{
    return allocate(sizeof(CheckpointScratch));
}

void checkpoint_scratch_free(CheckpointScratch *scratch)
{
    buffer_free(&scratch->bytes);
    free(scratch);
}

static void pack_room(StoredRoom *room, const Checkpoint *checkpoint)
{
    const RoomImage *image = &checkpoint->image;
    room->wall_clock_ms = checkpoint->wall_clock_ms;
    room->recording_size = (double)checkpoint->recording_size;
    room->options = image->options;
    room->progress = checkpoint->progress;
    room->hosted = image->hosted;
    room->id_size = (uint32_t)strlen(room->progress.id);
    room->best_id_size = (uint32_t)strlen(room->progress.best_id);
    room->tables = image->table_count;
    room->holder_count = 0;
}

/* The room's own stream is no use here: it lacks whoever has come or gone since the last tick. */
static void add_state(CheckpointScratch *scratch, const World *world, const void *state,
                      int64_t tick)
{
    History history = history_create(world->fields, world->state_size, scratch->images);
    history.tick = tick;
    memory_copy(scratch->images, state, world->state_size);
    buffer_add(&scratch->bytes, field_table_write(world, scratch->record));
    buffer_add(&scratch->bytes, history_write_keyframe(&history, scratch->record));
}

Bytes checkpoint_write(CheckpointScratch *scratch, const Checkpoint *checkpoint)
{
    const RoomImage *image = &checkpoint->image;
    pack_room(&scratch->room, checkpoint);
    Buffer *bytes = &scratch->bytes;
    uint8_t version = CHECKPOINT_VERSION;
    bytes->size = 0;
    buffer_add(bytes, bytes_of_string(SIGNATURE));
    buffer_add(bytes, (Bytes){&version, 1});
    add_state(scratch, &ROOM, &scratch->room, image->tick);
    for (uint32_t i = 0; i < image->table_count; i++)
        add_state(scratch, image->world,
                  (const uint8_t *)image->state + i * image->world->state_size, image->tick);
    buffer_add(bytes, image->saved);

    BitWriter end = bits_writer(scratch->record, CHECKSUM_SIZE);
    bits_write(&end, checksum(buffer_bytes(bytes)), 32);
    buffer_add(bytes, bits_finish(&end));
    return buffer_bytes(bytes);
}

static void unpack_seats(const StoredRoom *room, OldSeat *seats)
{
    memory_clear(seats, MAX_SEATS * sizeof *seats);
    for (const StoredSeat *seat = room->holders; seat < room->holders + room->holder_count;
         seat++) {
        OldSeat *old = &seats[seat->player];
        *old = (OldSeat){.occupant = seat->bot ? OCCUPANT_BOT : OCCUPANT_PERSON};
        memory_copy(old->name, seat->name, seat->name_size);
        memory_copy(old->token.bytes, seat->token_hash, seat->token_hash_size);
    }
}

static bool unpack_room(const StoredRoom *room, Checkpoint *checkpoint)
{
    *checkpoint = (Checkpoint){
        .image = {.options = room->options, .hosted = room->hosted, .table_count = room->tables},
        .progress = room->progress,
        .recording_size = (uint64_t)room->recording_size,
        .wall_clock_ms = room->wall_clock_ms};
    return strspn(checkpoint->progress.id, "0123456789abcdef") == REPLAY_ID_SIZE - 1;
}

static bool take_state(Bytes *rest, Decoder *decoder)
{
    Record table, keyframe;
    return record_take(rest, &table) && decoder_read(decoder, table, WORLDS) == DECODED_TABLE &&
           record_take(rest, &keyframe) && decoder_read(decoder, keyframe, WORLDS) == DECODED_STATE;
}

static bool take_room(Bytes *rest, Decoder *decoder, StoredRoom *room)
{
    memory_clear(room, sizeof *room);
    const History *history = &decoder->history;
    return take_state(rest, decoder) &&
           state_convert(ROOM_FIELDS, room, history->fields, history_state(history)) == NULL &&
           state_out_of_bounds(ROOM_FIELDS, room) == NULL;
}

/* The world's own check is left to the table, which guards it. */
static bool read_state(Decoder *decoder, AnyState *state)
{
    const World *world = decoder->world;
    World without_check = *world;
    without_check.check = NULL;
    decoder->world = &without_check;
    bool fits = decoder_state(decoder, state);
    decoder->world = world;
    return fits;
}

static const char *take_tables(CheckpointScratch *scratch, Bytes *rest, RoomImage *image)
{
    Decoder *decoder = &scratch->decoder;
    scratch->bytes.size = 0;
    for (uint32_t i = 0; i < image->table_count; i++) {
        if (!take_state(rest, decoder) || (i > 0 && decoder->world != image->world))
            return DAMAGED;
        if (decoder->world == NULL)
            return "this release does not have its world";
        if (!read_state(decoder, &scratch->state))
            return "its state breaks this release's rules";
        image->world = decoder->world;
        buffer_add(&scratch->bytes, (Bytes){scratch->state.bytes, image->world->state_size});
    }
    image->state = scratch->bytes.data;
    image->tick = decoder->history.tick;
    return NULL;
}

const char *checkpoint_read(CheckpointScratch *scratch, Bytes bytes, Checkpoint *checkpoint)
{
    if (bytes.size <= SIGNATURE_SIZE + CHECKSUM_SIZE ||
        !memory_equal(bytes.data, SIGNATURE, SIGNATURE_SIZE))
        return DAMAGED;
    if (bytes.data[SIGNATURE_SIZE] > CHECKPOINT_VERSION)
        return "its checkpoint is from a newer release";
    bytes.size -= CHECKSUM_SIZE;
    BitReader end = {.bytes = {bytes.data + bytes.size, CHECKSUM_SIZE}};
    if (bits_read(&end, 32) != checksum(bytes))
        return DAMAGED;

    Bytes rest = {bytes.data + SIGNATURE_SIZE + 1, bytes.size - SIGNATURE_SIZE - 1};
    if (!take_room(&rest, &scratch->decoder, &scratch->room) ||
        !unpack_room(&scratch->room, checkpoint))
        return DAMAGED;
    RoomImage *image = &checkpoint->image;
    const char *fault = take_tables(scratch, &rest, image);
    if (fault != NULL)
        return fault;
    image->saved = rest;
    if (bytes.data[SIGNATURE_SIZE] < CHECKPOINT_VERSION) {
        unpack_seats(&scratch->room, scratch->old_seats);
        image->old_seats = scratch->old_seats;
    }
    /* Carom 1.0 gave an id to every room, and did not say which it recorded. */
    Progress *progress = &checkpoint->progress;
    progress->unnamed |= !world_has_outcome(image->world);
    image->game_id = progress->unnamed ? "" : progress->id;
    return NULL;
}
