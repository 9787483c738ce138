/* What the native programs read besides the core: links, lists of rooms and records'
 * headers. */
#include <stdlib.h>
#include <string.h>

#include "clients/bot/tally.h"
#include "clients/native/address.h"
#include "clients/native/room_list.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_link(Bytes bytes)
{
    char *typed = strndup((const char *)bytes.data, bytes.size);
    WebAddress address;
    if (typed && !address_parse(&address, typed)) {
        /* These parts go into a request's head, which a space or a line's end would break. */
        UrlText link = address_invitation(&address);
        if (strpbrk(link.text, " \r\n") || address.prefix[strlen(address.prefix) - 1] != '/')
            abort();
        if (address_read_as_short_link(&address) && !is_room_name(address.room))
            abort();
    }
    free(typed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static RoomList list;
    static Traffic traffic;
    Bytes bytes = {data, size};
    read_link(bytes);
    traffic_count(&traffic, &(Meter){0}, bytes, 0);
    if (room_list_parse(&list, bytes))
        for (int i = 0; i < list.count; i++)
            if (!is_room_name(list.rooms[i].name))
                abort();
    return 0;
}
