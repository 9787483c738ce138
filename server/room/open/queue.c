#include "server/room/open/queue.h"

static uint32_t index_of(const OpenRoom *open, uint32_t guest)
{
    uint32_t index = 0;
    while (index < open->queue_length && open->queue[index].guest != guest)
        index++;
    return index;
}

static void *connection_at(const Room *room, uint32_t index)
{
    return guests_find(&room->guests, open_room_of(room)->queue[index].guest)->connection;
}

bool queue_holds(const Room *room, uint32_t guest)
{
    return index_of(open_room_of(room), guest) < open_room_of(room)->queue_length;
}

void queue_enter(Room *room, uint32_t guest)
{
    OpenRoom *open = open_room_of(room);
    uint32_t index = index_of(open, guest);
    open->queue_length += index == open->queue_length;
    open->queue[index] = (QueueEntry){.guest = guest};
}

void queue_leave(Room *room, uint32_t guest)
{
    OpenRoom *open = open_room_of(room);
    uint32_t index = index_of(open, guest);
    if (index < open->queue_length)
        ARRAY_REMOVE(open->queue, open->queue_length, index);
}

uint32_t queue_first(const Room *room)
{
    const OpenRoom *open = open_room_of(room);
    for (uint32_t i = 0; i < open->queue_length; i++) {
        if (connection_at(room, i) != NULL)
            return open->queue[i].guest;
    }
    return 0;
}

uint32_t queue_count(const Room *room)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < open_room_of(room)->queue_length; i++)
        count += connection_at(room, i) != NULL;
    return count;
}

void queue_announce(Room *room)
{
    OpenRoom *open = open_room_of(room);
    for (uint32_t i = 0, place = 0; i < open->queue_length; i++) {
        void *connection = connection_at(room, i);
        if (connection != NULL && open->queue[i].told_place != ++place)
            room->environment->listener.queued(connection, open->queue[i].told_place = place);
    }
}
