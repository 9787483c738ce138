#include "server/hub/directory.h"

#include "server/base/allocate.h"
#include "server/hub/broadcast.h"
#include "server/hub/dispatch.h"
#include "server/hub/lobby.h"
#include "server/hub/lookup.h"
#include "server/hub/mirror.h"
#include "server/hub/replies.h"
#include "server/hub/room.h"
#include "server/hub/session.h"

void hub_set_directory(Hub *hub, const Directory *directory)
{
    hub->directory = *directory;
}

void hub_settle(Hub *hub, const char *name, Verdict verdict, uint64_t fence, double now_ms)
{
    lookup_settle(hub, name, verdict == VERDICT_HERE, fence, dispatch_message, now_ms);
}

void hub_evict(Hub *hub, Room *room, double now_ms)
{
    room_cut_tunnels(hub, room, now_ms);
    LIST_EACH (node, &room->members) {
        session_close(hub, LIST_ITEM(node, Session, member), CLOSE_RECONNECT, "the room has moved",
                      now_ms);
    }
    room_close(hub, room, false);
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

bool room_summary(const Room *room, RoomSummary *summary)
{
    return lobby_summarise(room, summary);
}

Session *hub_open_proxy(Hub *hub, const SessionDef *def, const Transport *transport, double now_ms)
{
    Session *session = hub_open(hub, def, now_ms);
    session->transport = transport;
    session->proxy = true;
    return session;
}

bool session_has_seat(const Session *session)
{
    return session->seat != NO_SEAT;
}

void room_set_remote_audience(Room *room, uint32_t mirrors, uint32_t spectators)
{
    room->mirrors = mirrors;
    room->remote_spectators = spectators;
    if (spectators > 0)
        room->kept_until_tick = 0;
}

void room_listen(Room *room, void (*listener)(void *context, Bytes message), void *context)
{
    room->listener = listener;
    room->listener_context = context;
}

Bytes room_roster(const Room *room, uint32_t *version)
{
    *version = room->roster.version;
    return (Bytes){(const uint8_t *)room->roster.text, room->roster.size};
}

Bytes room_opening(Hub *hub, Room *room)
{
    return feed_binary(&room->feed, (Cursor){0}, hub->scratch);
}

Room *hub_open_mirror(Hub *hub, const char *name, void *mirror, double now_ms)
{
    Room *room = room_open(hub, name, NULL, now_ms);
    room->mirror = mirror;
    return room;
}

bool room_relay(Hub *hub, Room *room, Bytes records, double now_ms)
{
    if (!feed_relay(&room->feed, records, room_backlog_ticks(room)))
        return false;
    broadcast_to_players(hub, room, now_ms);
    return room->feed.history != NULL;
}

void room_relay_roster(Room *room, Bytes text, uint32_t seats)
{
    Notice *roster = &room->roster;
    room->seats = seats;
    if (text.size == 0 ||
        (text.size == roster->size && !memcmp(text.data, roster->text, text.size)))
        return;
    roster->text = memcpy(reallocate(roster->text, text.size), text.data, text.size);
    roster->size = text.size;
    roster->version++;
}

uint32_t room_local_spectators(const Room *room)
{
    return room->spectators;
}

void room_cut_tunnels(Hub *hub, Room *room, double now_ms)
{
    mirror_cut_tunnels(hub, room, now_ms);
}

static bool has_string(const cJSON *object, const char *key, const char *value)
{
    const char *actual = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return actual != NULL && strcmp(actual, value) == 0;
}

/* The owner's welcome says how to serve the session from here on. */
static void follow_welcome(Hub *hub, Session *session, cJSON *welcome)
{
    Room *room = name_map_find(&hub->rooms_by_name, session->room_name);
    double rate = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(welcome, "rate"));
    bool plays = has_string(welcome, "role", "player");
    room_admit(hub, room, session, plays ? ROLE_PLAYER : ROLE_SPECTATOR,
               rate >= 1 && rate <= TICKS_PER_SECOND ? (uint32_t)rate : TICKS_PER_SECOND);
    /* The client's page came from this process, whatever release the owner is. */
    cJSON_ReplaceItemInObjectCaseSensitive(welcome, "build", cJSON_CreateString(hub->def.build));
}

void hub_tunnel_delivered(Hub *hub, Session *session, Bytes message)
{
    cJSON *json = cJSON_ParseWithLength((const char *)message.data, message.size);
    if (has_string(json, "type", "welcome")) {
        follow_welcome(hub, session, json);
        char *welcome = reply_print(json);
        session->transport->send_reliable(session->link, bytes_of_string(welcome));
        free(welcome);
    } else {
        cJSON_Delete(json);
        session->transport->send_reliable(session->link, message);
    }
}

void hub_tunnel_closed(Hub *hub, Session *session, CloseCode code, double now_ms)
{
    if (code == CLOSE_NORMAL)
        session_close_tunnel(hub, session);
    else
        session_close(hub, session, code,
                      code == CLOSE_REPLACED ? "the seat was taken back on another connection"
                                             : "the room has moved",
                      now_ms);
}
