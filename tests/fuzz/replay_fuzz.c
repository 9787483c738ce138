/* A client that plays a replay. The first byte picks a world whose true opening comes first, or
 * none. The rest goes into a block with right checksums, or else no mutation would get past them.
 * It is also tried as a whole file. */
#include <stdlib.h>

#include "clients/core/client.h"
#include "common/worlds.h"
#include "proto/replay.h"
#include "server/base/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void add_opening(Buffer *file, const World *world)
{
    static AnyState state, images[HISTORY_IMAGES];
    static uint8_t record[MAX_RECORD_SIZE];
    world_start(world, &state, 1, world_default_content(world));
    world_join(world, &state, 0);
    History history = history_create(world->fields, world->state_size, images);
    history_write_delta(&history, &state, record);
    buffer_add(file, field_table_write(world, record));
    buffer_add(file, history_write_keyframe(&history, record));
}

static void play(Bytes file)
{
    static Client *client;
    if (client == NULL)
        client = client_create(malloc(client_size()));
    client_set_viewport(client, (Viewport){.area = {0, 0, 800, 600}});
    client_play_replay(client, file, 0);
    for (int step = 0; step < 6; step++) {
        const Frame *frame = client_frame(client, 40 * step);
        if ((frame->link == LINK_FAILED) != (frame->scene == NULL))
            abort();
        if (step == 2)
            client_seek(client, frame->duration_ms * 0.7);
        client_set_speed(client, 1 + 3 * step);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    play((Bytes){data, size});

    Buffer file = {0};
    buffer_add(&file, bytes_of_string(REPLAY_SIGNATURE));
    buffer_add(&file, (Bytes){(uint8_t[1 + REPLAY_BLOCK_NOTE_SIZE]){REPLAY_VERSION},
                              1 + REPLAY_BLOCK_NOTE_SIZE});
    for (size_t i = 0; WORLDS[i] != NULL; i++) {
        if (data[0] % 8 == i)
            add_opening(&file, WORLDS[i]);
    }
    buffer_add(&file, (Bytes){data + 1, size - 1});
    replay_seal_block(file.data + REPLAY_HEADER_SIZE, file.size - REPLAY_HEADER_SIZE);
    file.data = realloc(file.data, file.size); /* so that reading past its end is caught */
    play(buffer_bytes(&file));
    buffer_free(&file);
    return 0;
}
