#include "server/room/saving.h"

#include "server/room/access.h"
#include "server/room/panels.h"
#include "server/room/room.h"
#include "server/room/tables.h"

static void archive_room(Room *room, Archive *archive)
{
    access_archive(&room->access, archive);
    guest_options_archive(&room->guest_options, archive);
    guests_archive(&room->guests, archive, room->now_ms);
    for (uint32_t i = 0; i < room->table_count; i++) {
        table_archive(room->tables[i].table, archive);
        room_archive_result(room, i, archive);
        if (room->tables[i].result == NULL)
            continue;
        game_result_archive_crowd(room->tables[i].result, archive);
        game_result_archive_tallies(room->tables[i].result, archive);
    }
    room->policy->archive(room, archive);
}

RoomImage room_save(Room *room, Buffer *space)
{
    space->size = 0;
    for (uint32_t i = 0; i < room->table_count; i++) {
        AnyState copy;
        buffer_add(space, (Bytes){table_saved_state(room->tables[i].table, &copy),
                                  room->world->state_size});
    }
    size_t states = space->size;
    Archive archive = {.saved = space};
    archive_room(room, &archive);

    RoomImage image = room_image(room);
    image.table_count = room->table_count;
    image.state = space->data;
    image.saved = (Bytes){space->data + states, space->size - states};
    return image;
}

/* False unless every person's seat is a guest's, and no guest has two seats. */
static bool find_seats(Room *room, uint32_t index)
{
    Table *table = room->tables[index].table;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Guest *guest = guests_find(&room->guests, table_guest(table, seat));
        if (table_guest(table, seat) == 0)
            continue;
        if (guest == NULL || guest->seat != NO_SEAT || guest->removed)
            return false;
        guest->table = index;
        guest->seat = seat;
    }
    return true;
}

bool room_load(Room *room, const RoomImage *image)
{
    Archive archive = {.rest = image->saved};
    if (image->old_seats != NULL)
        room->policy->upgrade(room, image, &archive);
    else
        archive_room(room, &archive);
    guests_index(&room->guests, NULL);
    for (uint32_t i = 0; i < room->table_count; i++)
        archive.failed |= !find_seats(room, i);
    return !archive.failed && archive.rest.size == 0 && room_panels_are_sound(room) &&
           room->policy->restored(room);
}
