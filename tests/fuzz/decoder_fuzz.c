/* The snapshot decoder. The first byte picks a world whose true table and a keyframe come first,
 * so that the rest gets as far as deltas; or none, so that the rest must bring its own table. */
#include <stdlib.h>

#include "common/text.h"
#include "common/worlds.h"
#include "proto/decoder.h"
#include "proto/json/state_json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Decoder decoder;
static AnyState state, images[HISTORY_IMAGES];
static uint8_t buffer[MAX_RECORD_SIZE];

static void read_all(Bytes bytes)
{
    for (Record record; record_take(&bytes, &record);) {
        if (decoder_read(&decoder, record, WORLDS) == DECODED_STATE &&
            decoder_state(&decoder, &state))
            world_step(decoder.world, &state, (Bytes){0});
    }
}

static void open_stream(const World *world)
{
    world_start(world, &state, 1, world_default_content(world));
    world_join(world, &state, 0);
    History history = history_create(world->fields, world->state_size, images);
    history_write_delta(&history, &state, buffer);
    read_all(field_table_write(world, buffer));
    read_all(history_write_keyframe(&history, buffer));
    if (!decoder.has_state)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    decoder.has_table = decoder.has_state = false;
    for (size_t i = 0; WORLDS[i] != NULL; i++) {
        if (data[0] % 8 == i)
            open_stream(WORLDS[i]);
    }
    read_all((Bytes){data + 1, size - 1});

    /* A mirror does these with whatever it has decoded. */
    if (decoder.has_state) {
        history_write_keyframe(&decoder.history, buffer);
        Text text = text_in((char *)buffer, sizeof buffer);
        state_json_write(decoder.history.fields, history_state(&decoder.history), &text);
    }
    return 0;
}
