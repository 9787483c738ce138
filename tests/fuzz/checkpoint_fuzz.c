/* The checkpoint reader, and the room that comes of it. The first byte picks a world, and each
 * three after it change one byte of a true checkpoint, whose checksum is then put right. The input
 * is also tried as a whole checkpoint. */
#include <stdio.h>
#include <string.h>

#include <stdlib.h>

#include "common/worlds.h"
#include "proto/checksum.h"
#include "server/base/buffer.h"
#include "server/base/entropy.h"
#include "server/room/saving.h"
#include "server/storage/checkpoint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static CheckpointScratch *scratch;

static void ignore(void *link, Bytes message)
{
    (void)link, (void)message;
}

static void fill(void *context, void *bytes, size_t size)
{
    (void)context;
    memset(bytes, 7, size);
}

/* Of a room with a person and a bot. */
static Bytes true_checkpoint(const World *world)
{
    char join[160];
    snprintf(join, sizeof join,
             "{\"type\":\"join\",\"world\":\"%s\",\"options\":{\"mode\":\"%s\",\"bots\":1}}",
             world->name, world->mode);
    Hub *hub = hub_create(
        &(HubDef){.transport.send_reliable = ignore, .limits = DEFAULT_LIMITS, .random = fill});
    Session *session = hub_open(hub, &(SessionDef){.room = "a"}, 0);
    hub_receive(hub, session, bytes_of_string(join), true, 0);
    hub_closed(hub, session, 0);
    hub_update(hub, hub_deadline(hub));
    Buffer space = {0};
    Checkpoint checkpoint = {.image = room_save(hub_find_room(hub, "a"), &space),
                             .progress = {.id = "0123456789abcdef0123456789abcdef"}};
    Bytes bytes = checkpoint_write(scratch, &checkpoint);
    buffer_free(&space);
    hub_destroy(hub);
    return bytes;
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
        Buffer space = {0};
        if (hub_find_room(hub, "a") != NULL) {
            checkpoint.image = room_save(hub_find_room(hub, "a"), &space);
            checkpoint_write(scratch, &checkpoint);
        }
        buffer_free(&space);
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
