/* The checkpoint reader, and the room that comes of it. The first byte picks a world, and each
 * three after it change one byte of a true checkpoint, whose checksum is then put right. The input
 * is also tried as a whole checkpoint. */
#include <stdlib.h>

#include "common/worlds.h"
#include "proto/checksum.h"
#include "server/base/buffer.h"
#include "server/base/entropy.h"
#include "server/storage/checkpoint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static CheckpointScratch *scratch;

static Bytes true_checkpoint(const World *world)
{
    static const SeatHolder holders[MAX_SEATS] = {{.occupant = OCCUPANT_PERSON, .name = "Ada"},
                                                  {.occupant = OCCUPANT_BOT, .name = "Bot 2"}};
    static AnyState state;
    world_start(world, &state, 1, world_default_content(world));
    world_join(world, &state, 0);
    world_join(world, &state, 1);
    world_step(world, &state, world_default_content(world));
    Checkpoint checkpoint = {.image = {.world = world,
                                       .options = {.seats = 4, .bots = 1},
                                       .state = &state,
                                       .holders = holders},
                             .progress = {.id = "0123456789abcdef0123456789abcdef"}};
    return checkpoint_write(scratch, &checkpoint);
}

static void restore_and_play(Bytes bytes)
{
    Checkpoint checkpoint;
    if (checkpoint_read(scratch, bytes, &checkpoint) != NULL)
        return;
    checkpoint.image.name = "a";
    Hub *hub = hub_create(&(HubDef){.limits = DEFAULT_LIMITS, .random = entropy_fill});
    if (hub_restore(hub, &checkpoint.image, 0) == NULL) {
        for (int tick = 0; tick < 5 && hub_stats(hub).rooms > 0; tick++) {
            double now_ms = hub_deadline(hub);
            hub_update(hub, now_ms);
            hub_serve(hub, now_ms);
        }
        checkpoint_write(scratch, &checkpoint);
    }
    hub_destroy(hub);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (scratch == NULL)
        scratch = checkpoint_scratch();
    restore_and_play((Bytes){data, size});
    size_t worlds = 1;
    while (WORLDS[worlds] != NULL)
        worlds++;
    if (size == 0)
        return 0;

    Buffer changed = {0};
    buffer_add(&changed, true_checkpoint(WORLDS[data[0] % worlds]));
    size_t body = changed.size - 4;
    for (size_t i = 1; i + 3 <= size; i += 3)
        changed.data[(size_t)(data[i] << 8 | data[i + 1]) % body] ^= data[i + 2];
    BitWriter end = bits_writer(changed.data + body, 4);
    bits_write(&end, checksum((Bytes){changed.data, body}), 32);
    bits_finish(&end);
    restore_and_play(buffer_bytes(&changed));
    buffer_free(&changed);
    return 0;
}
