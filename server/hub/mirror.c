#include "server/hub/mirror.h"

#include "server/base/allocate.h"
#include "server/hub/broadcast.h"
#include "server/hub/hub_parts.h"
#include "server/hub/join.h"
#include "server/hub/replies.h"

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
    serve_players(hub, room, now_ms);
    return room->feed.history != NULL;
}

void room_relay_roster(Room *room, Bytes text, uint32_t seats)
{
    Roster *roster = &room->roster;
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
    LIST_EACH (node, &room->tunnels) {
        session_close(hub, LIST_ITEM(node, Session, tunneller), CLOSE_RECONNECT,
                      "the room has moved", now_ms);
    }
}

void mirror_end(Hub *hub, Room *room, double now_ms)
{
    room_cut_tunnels(hub, room, now_ms);
    hub->directory.mirror_closed(room->mirror);
    room->mirror = NULL;
}

void mirror_close_tunnel(Hub *hub, Session *session)
{
    if (session->tunnel == NULL)
        return;
    hub->directory.close_tunnel(session->tunnel);
    session->tunnel = NULL;
    list_remove(&session->tunneller);
}

bool mirror_forward(Hub *hub, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text)
{
    bool is_join = message->type == MESSAGE_JOIN;
    if (session->tunnel == NULL) {
        if (!is_join || message->join.spectator || join_is_shed(hub, session, &message->join))
            return false;
        Room *room = name_map_find(&hub->rooms_by_name, session->room_name);
        if (room == NULL || room->game != NULL)
            return false;
        session->tunnel =
            hub->directory.open_tunnel(room->mirror, session, session->address, session->exempt);
        list_append(&room->tunnels, &session->tunneller);
    }
    hub->directory.send_to_owner(session->tunnel, bytes, is_text);
    if (message->type != MESSAGE_LEAVE)
        return true;
    mirror_close_tunnel(hub, session);
    return false;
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
        mirror_close_tunnel(hub, session);
    else
        session_close(hub, session, code,
                      code == CLOSE_REPLACED ? "the seat was taken back on another connection"
                                             : "the room has moved",
                      now_ms);
}
