#include "server/hub/routing.h"

#include <math.h>

#include "server/base/allocate.h"
#include "server/hub/lobby.h"
#include "server/hub/rooms.h"

void hub_set_router(Hub *hub, const Router *router)
{
    hub->router = *router;
}

bool hub_serves(const Hub *hub, const char *name)
{
    return hub_room_named(hub, name) != NULL;
}

Audience *hub_open_mirror(Hub *hub, const char *name, void *mirror, double now_ms)
{
    HubRoom *room = rooms_prepare(hub, name);
    room->mirror = mirror;
    rooms_add(room, NULL, now_ms);
    return room->audience;
}

void *hub_find_mirror(const Hub *hub, const char *name)
{
    const HubRoom *room = hub_room_named(hub, name);
    return room != NULL ? room->mirror : NULL;
}

void hub_hold_room(Hub *hub, const char *name, uint32_t holds, double now_ms)
{
    HubRoom *room = hub_room_named(hub, name);
    room->holds = holds;
    if (audience_spectators(room->audience) > 0)
        room->kept_until_ms = -INFINITY;
    if (holds > 0)
        rooms_wake(room, now_ms);
}

void hub_evict(Hub *hub, const char *name, double now_ms)
{
    HubRoom *room = hub_room_named(hub, name);
    LIST_EACH (node, &room->members)
        session_close(LIST_ITEM(node, Session, member), CLOSE_RECONNECT,
                      close_code_reason(CLOSE_RECONNECT), now_ms);
    rooms_close(room, false, now_ms);
}

bool hub_summarise_room(const Room *room, RoomSummary *summary)
{
    return lobby_summarise(room_owner(room), summary);
}

void hub_list_remote_rooms(Hub *hub, const RoomSummary *rooms, size_t count)
{
    Lobby *lobby = &hub->lobby;
    lobby->remote = reallocate(lobby->remote, count * sizeof *rooms);
    if (count > 0)
        memcpy(lobby->remote, rooms, count * sizeof *rooms);
    lobby->remote_count = count;
    lobby->fresh = false;
}
