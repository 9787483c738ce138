#include "server/hub/observer.h"

#include <assert.h>

#include "server/hub/rooms.h"

void hub_observe(Hub *hub, const Observer *observer)
{
    assert(hub->observer_count < MAX_OBSERVERS && list_is_empty(&hub->rooms));
    hub->observers[hub->observer_count++] = *observer;
}

Room *hub_find_room(const Hub *hub, const char *name)
{
    const HubRoom *room = hub_room_named(hub, name);
    return room != NULL ? room->room : NULL;
}

Audience *hub_audience(const Room *room)
{
    return ((const HubRoom *)room_owner(room))->audience;
}

const char *hub_opened_by(const Room *room)
{
    return ((const HubRoom *)room_owner(room))->opened_by;
}

const char *hub_restore(Hub *hub, const RoomImage *image, double now_ms)
{
    char name[ROOM_NAME_SIZE];
    if (!room_name_read(image->name, name) || strcmp(name, image->name) != 0)
        return "its name is not a room's";
    if (hub_find_room(hub, name) != NULL)
        return "a room of that name is open";
    HubRoom *mirror = hub_room_named(hub, name);
    HubRoom *room = mirror != NULL ? mirror : rooms_prepare(hub, name);
    const char *fault;
    Room *restored = room_restore(&(RoomDef){&hub->environment, name, image->fence, room}, image,
                                  &fault, now_ms);
    if (restored == NULL) {
        if (mirror == NULL)
            free(room);
        return fault;
    }
    if (mirror != NULL)
        hub->router.mirror_closing(mirror->mirror, now_ms);
    else
        rooms_add(room, NULL, now_ms);
    room->mirror = NULL;
    rooms_start(room, restored);
    if (list_is_empty(&room->members))
        room->kept_until_ms = now_ms + hub->def.limits.seat_grace_ms;
    return NULL;
}
