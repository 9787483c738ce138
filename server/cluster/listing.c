#include "server/cluster/listing.h"

#include <stdio.h>

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/cluster/owned.h"

enum {
    LINE_SIZE = sizeof(RoomSummary) + 64,
};

/* The title comes last, as it may hold commas. */
char *listing_write(const Cluster *cluster)
{
    char *listing = allocate(hub_stats(cluster->hub).rooms * LINE_SIZE + 1);
    char *end = listing;
    LIST_EACH (node, &cluster->owned) {
        const Owned *owned = LIST_ITEM(node, Owned, node);
        RoomSummary room;
        if (owned->room != NULL && hub_summarise_room(owned->room, &room))
            end += snprintf(end, LINE_SIZE, "%s,%s,%s,%u,%u,%u,%u,%u,%d,%d,%.*s\n", room.room,
                            room.world, room.mode, room.players, room.bots, room.seats, room.free,
                            room.spectators, room.hosted, room.quick,
                            (int)strcspn(room.title, "\n"), room.title);
    }
    return listing;
}

static const char *next_field(char **line)
{
    const char *field = strsep(line, ",");
    return field != NULL ? field : "";
}

static RoomSummary read_line(char *line)
{
    RoomSummary room = {0};
    text_copy(room.room, sizeof room.room, next_field(&line));
    text_copy(room.world, sizeof room.world, next_field(&line));
    text_copy(room.mode, sizeof room.mode, next_field(&line));
    uint32_t *numbers[] = {&room.players, &room.bots, &room.seats, &room.free, &room.spectators};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = (uint32_t)strtoul(next_field(&line), NULL, 10);
    room.hosted = string_equal(next_field(&line), "1");
    room.quick = string_equal(next_field(&line), "1");
    text_copy(room.title, sizeof room.title, line != NULL ? line : "");
    return room;
}

/* While a room moves, two processes may list it. */
static size_t drop_doubles(RoomSummary *rooms, size_t count)
{
    qsort(rooms, count, sizeof *rooms, name_map_compare);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || strcmp(rooms[kept - 1].room, rooms[i].room) != 0)
            rooms[kept++] = rooms[i];
    }
    return kept;
}

void listing_read(Cluster *cluster, const redisReply *listings)
{
    size_t capacity = 64;
    size_t count = 0;
    RoomSummary *rooms = allocate(capacity * sizeof *rooms);
    for (size_t i = 0; i < listings->elements; i++) {
        Bytes listing = redis_reply_bytes(listings->element[i]);
        if (listing.size == 0)
            continue;
        char *copy = memcpy(allocate(listing.size + 1), listing.data, listing.size);
        for (char *rest = copy, *line; (line = strsep(&rest, "\n")) != NULL && rest != NULL;) {
            if (count == capacity)
                rooms = reallocate(rooms, (capacity *= 2) * sizeof *rooms);
            rooms[count++] = read_line(line);
        }
        free(copy);
    }
    hub_list_remote_rooms(cluster->hub, rooms, drop_doubles(rooms, count));
    free(rooms);
}
