#include "server/hub/observer.h"

#include <assert.h>

#include "server/hub/mirror.h"
#include "server/hub/room.h"

void hub_observe(Hub *hub, const Observer *observer)
{
    assert(hub->observer_count < MAX_OBSERVERS && list_is_empty(&hub->rooms));
    hub->observers[hub->observer_count++] = *observer;
}

Room *hub_find_room(const Hub *hub, const char *name)
{
    Room *room = name_map_find(&hub->rooms_by_name, name);
    return room != NULL && room->game != NULL ? room : NULL;
}

RoomImage room_image(const Room *room)
{
    const Game *game = room->game;
    return (RoomImage){.name = room->name,
                       .world = game->world,
                       .options = game->options,
                       .tick = game->tick,
                       .fence = game->fence,
                       .state = game->state,
                       .content = game->content,
                       .holders = game->holders};
}

const History *room_history(const Room *room)
{
    return room->feed.history;
}

void room_announce(Room *room, Bytes message)
{
    Buffer *last = &room->announcement;
    bool news = message.size != last->size || !memory_equal(message.data, last->data, last->size);
    last->size = 0;
    buffer_add(last, message);
    LIST_EACH (node, &room->members) {
        Session *session = LIST_ITEM(node, Session, member);
        if (!session->proxy && (news || !session->informed))
            session->transport->send_reliable(session->link, message);
        session->informed = true;
    }
    if (room->game != NULL && room->listener != NULL)
        room->listener(room->listener_context, message);
}

static const char *fault_of(const RoomImage *image)
{
    char name[ROOM_NAME_SIZE];
    const RoomOptions *options = &image->options;
    if (!room_name_read(image->name, name) || strcmp(name, image->name) != 0)
        return "its name is not a room's";
    if (!room_options_are_sound(options))
        return "its options are out of range";
    if (image->tick < 0 || image->tick > MAX_TICK)
        return "its tick is out of range";
    for (uint32_t seat = 0; seat < MAX_PLAYERS; seat++) {
        Occupant most = seat < options->seats ? OCCUPANT_BOT : OCCUPANT_NONE;
        if (image->holders[seat].occupant > most)
            return "someone holds a seat that it does not have";
    }
    return world_check(image->world, image->state);
}

const char *hub_restore(Hub *hub, const RoomImage *image, double now_ms)
{
    const char *fault = fault_of(image);
    if (fault != NULL)
        return fault;
    if (hub_find_room(hub, image->name) != NULL)
        return "a room of that name is open";
    Room *room = name_map_find(&hub->rooms_by_name, image->name);
    if (room != NULL)
        mirror_end(hub, room, now_ms);
    else
        room = room_open(hub, image->name, NULL, now_ms);
    room_start_game(hub, room, *image, 0, now_ms);
    if (room->spectators == 0)
        room->kept_until_tick = image->tick + (int64_t)(hub->def.limits.seat_grace_ms / TICK_MS);
    return NULL;
}
