/* What a hub reads from its own kind: the guests of a checkpoint, an owner's news and a mirror's
 * report. The first byte picks a room, and each three after it change one byte of its true record.
 * The input is also tried whole. */
#include <stdlib.h>
#include <string.h>

#include "server/base/buffer.h"
#include "server/hub/directory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define CATCH "\"world\":\"circles\",\"mode\":\"catch\",\"seconds\":5"

static const char *const OPENINGS[] = {
    "{\"type\":\"join\",\"knows\":[\"party\"],\"world\":\"circles\",\"options\":{" CATCH "}}",
    "{\"type\":\"join\",\"options\":{\"hosted\":true,\"rounds\":[{" CATCH "}]}}",
};

static bool take(void *link, Bytes message, bool is_text)
{
    (void)link, (void)message, (void)is_text;
    return true;
}

static void take_reliably(void *link, Bytes message)
{
    take(link, message, true);
}

static void ignore(void *link)
{
    (void)link;
}

static void fill(void *context, void *bytes, size_t size)
{
    (void)context;
    memset(bytes, 7, size);
}

static Hub *new_hub(void)
{
    return hub_create(
        &(HubDef){.transport = {.try_send = take, .send_reliable = take_reliably, .ping = ignore},
                  .limits = DEFAULT_LIMITS,
                  .random = fill});
}

static Session *enter(Hub *hub, const char *join)
{
    Session *session = hub_open(hub, &(SessionDef){.room = "a"}, 0);
    hub_receive(hub, session, bytes_of_string(join), true, 0);
    return session;
}

static void run(Hub *hub, int ticks)
{
    for (int i = 0; i < ticks; i++)
        hub_update(hub, hub_deadline(hub));
}

/* It has a result, and someone has left it with points. */
static Room *true_room(size_t which)
{
    static Hub *hubs[COUNT_OF(OPENINGS)];
    if (hubs[which] == NULL) {
        Hub *hub = hubs[which] = new_hub();
        Session *host = enter(hub, OPENINGS[which]);
        Session *leaver = enter(hub, "{\"type\":\"join\",\"name\":\"Bo\"}");
        for (int i = 0; i < 2; i++) {
            hub_receive(hub, host, bytes_of_string("{\"type\":\"command\",\"command\":\"start\"}"),
                        true, 0);
            run(hub, 2 * TICKS_PER_SECOND);
        }
        world_add_score((void *)room_image(hub_find_room(hub, "a")).state, 1, 5);
        hub_receive(hub, leaver, bytes_of_string("{\"type\":\"leave\"}"), true, hub_deadline(hub));
        run(hub, 7 * TICKS_PER_SECOND);
    }
    return hub_find_room(hubs[which], "a");
}

static void read_as_each(Room *room, Bytes bytes)
{
    RoomImage image = room_image(room);
    image.guests = bytes;
    Hub *hub = new_hub();
    room_relay_news(hub_open_mirror(hub, "b", NULL, 0), bytes);
    hub_destroy(hub);

    hub = new_hub();
    if (hub_restore(hub, &image, 0) == NULL) {
        room_receive_report(hub_find_room(hub, "a"), bytes);
        Session *session = enter(hub, "{\"type\":\"join\"}");
        run(hub, 2);
        hub_receive(hub, session, bytes_of_string("{\"type\":\"again\"}"), true, 0);
        run(hub, 2);
    }
    hub_destroy(hub);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    Room *room = true_room(data[0] % COUNT_OF(OPENINGS));
    read_as_each(room, (Bytes){data, size});

    Buffer changed = {0};
    buffer_add(&changed, data[0] & 2 ? room_news(room, &(uint32_t){0}) : room_guests(room));
    for (size_t i = 1; i + 3 <= size; i += 3)
        changed.data[(size_t)(data[i] << 8 | data[i + 1]) % changed.size] ^= data[i + 2];
    read_as_each(room, buffer_bytes(&changed));
    buffer_free(&changed);
    return 0;
}
