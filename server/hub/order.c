#include "server/hub/order.h"

#include <string.h>

#include "server/hub/doorkeeping.h"
#include "server/hub/open/seating.h"
#include "server/hub/party/dealer.h"
#include "server/hub/party/state.h"
#include "server/hub/room.h"
#include "server/party/door.h"
#include "server/party/party.h"
#include "server/party/standings.h"

#define REMOVED "The server's operator has removed you from this room."

/* Someone in a room, whether it is a party or not. */
typedef struct Visitor {
    bool is_guest; /* else a host who only watches */
    uint32_t number;
    const char *name;
    bool hosts;
    Session *session; /* NULL while they are away */
} Visitor;

enum {
    MAX_LISTED_HOSTS = 16,
};

typedef struct VisitorList {
    uint32_t count;
    Visitor all[MAX_GUESTS + MAX_LISTED_HOSTS];
} VisitorList;

void order_set_doorkeeper(Hub *hub, const Doorkeeper *doorkeeper)
{
    hub->doorkeeper = *doorkeeper;
}

static void list_seated(const Room *room, VisitorList *list)
{
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const SeatHolder *holder = &room->game->holders[seat];
        if (holder->occupant == OCCUPANT_PERSON)
            list->all[list->count++] =
                (Visitor){true, seat, holder->name, false, room->seated[seat]};
    }
}

static void list_party(Hosting *hosting, VisitorList *list)
{
    GuestList *guests = &hosting->party->guests;
    EACH_GUEST (guest, guests)
        list->all[list->count++] = (Visitor){true, guest->number, guest->name, guest->hosts, NULL};
    LIST_EACH (node, &hosting->attendances) {
        const Attendance *attendance = ATTENDANCE_OF(node);
        const Guest *guest = guests_find(guests, attendance->guest);
        if (guest != NULL)
            list->all[guest - guests->all].session = attendance->session;
        else if (list->count < COUNT_OF(list->all))
            list->all[list->count++] = (Visitor){false, 0, "", true, attendance->session};
    }
}

static void list_visitors(const Room *room, VisitorList *list)
{
    list->count = 0;
    if (room->hosting != NULL)
        list_party(room->hosting, list);
    else
        list_seated(room, list);
}

static const char *title_of(const Room *room)
{
    return room->hosting != NULL ? room->hosting->party->options.title : room->game->options.title;
}

static bool is_found(const Room *room, const VisitorList *list, const char *find)
{
    bool found = strcasestr(room->name, find) != NULL || strcasestr(title_of(room), find) != NULL;
    for (const Visitor *visitor = list->all; !found && visitor < list->all + list->count; visitor++)
        found = strcasestr(visitor->name, find) != NULL ||
                (visitor->session != NULL && strcasestr(visitor->session->address, find) != NULL);
    return found;
}

static cJSON *visitor_json(const Visitor *visitor)
{
    cJSON *json = cJSON_CreateObject();
    if (visitor->is_guest) {
        cJSON_AddNumberToObject(json, "guest", visitor->number);
        cJSON_AddStringToObject(json, "name", visitor->name);
    }
    if (visitor->session != NULL)
        cJSON_AddStringToObject(json, "address", visitor->session->address);
    cJSON_AddBoolToObject(json, "host", visitor->hosts);
    return json;
}

static cJSON *room_json(const Room *room, const VisitorList *list)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "room", room->name);
    cJSON_AddStringToObject(json, "title", title_of(room));
    cJSON_AddStringToObject(json, "world", room_world(room));
    cJSON_AddStringToObject(json, "mode", room_mode(room));
    cJSON_AddBoolToObject(json, "hosted", room->hosted);
    cJSON_AddBoolToObject(json, "listed", room->game->options.listed);
    cJSON_AddStringToObject(json, "opened_by", room->opened_by);
    cJSON_AddNumberToObject(json, "bots", room->heads.bots);
    cJSON_AddNumberToObject(json, "spectators", room_spectators(room));
    cJSON *guests = cJSON_AddArrayToObject(json, "guests");
    for (uint32_t i = 0; i < list->count; i++)
        cJSON_AddItemToArray(guests, visitor_json(&list->all[i]));
    return json;
}

uint32_t order_describe_rooms(const Hub *hub, const char *find, cJSON *rooms)
{
    uint32_t total = 0;
    VisitorList list;
    for (const ListNode *node = hub->rooms.previous; node != &hub->rooms; node = node->previous) {
        const Room *room = LIST_ITEM(node, Room, node);
        if (room->game == NULL)
            continue;
        list_visitors(room, &list);
        if (is_found(room, &list, find) && total++ < MAX_DESCRIBED_ROOMS)
            cJSON_AddItemToArray(rooms, room_json(room, &list));
    }
    return total;
}

bool order_close_room(Hub *hub, const char *name, double now_ms)
{
    LIST_EACH (node, &hub->sessions) {
        Session *session = LIST_ITEM(node, Session, node);
        if (string_equal(session->room_name, name))
            doorkeeping_turn_out(hub, session, ORDER_ROOM_CLOSED, now_ms);
    }
    Room *room = name_map_find(&hub->rooms_by_name, name);
    if (room == NULL)
        return false;
    room->game_id[0] = '\0';
    if (room->hosting != NULL) {
        standings_series_id(room->hosting->party, room->hosting->party->deleted_id);
        room->hosting->party->standings_version++;
    }
    room_close(hub, room, true);
    return true;
}

bool order_delete_results(Hub *hub, const char *id)
{
    LIST_EACH (node, &hub->rooms) {
        Room *room = LIST_ITEM(node, Room, node);
        char own_id[PARTY_ID_SIZE] = "";
        if (room->hosting != NULL)
            standings_id(room->hosting->party, own_id);
        if (own_id[0] != '\0' && string_equal(own_id, id)) {
            party_delete_results(room->hosting->party);
            room_note_change(hub, room);
            return true;
        }
    }
    return false;
}

static void remove_visitor(Hub *hub, Room *room, Visitor visitor, const char *sentence,
                           double now_ms)
{
    if (visitor.session != NULL)
        doorkeeping_turn_out(hub, visitor.session, sentence, now_ms);
    if (room->hosting == NULL) {
        seating_expel(room, (int)visitor.number);
    } else if (visitor.is_guest) {
        Party *party = room->hosting->party;
        door_kick(party, guests_find(&party->guests, visitor.number));
        dealer_follow_seats(room);
    }
    room_note_change(hub, room);
}

bool order_remove_guest(Hub *hub, const char *room_name, uint32_t guest, const char *name,
                        double now_ms)
{
    Room *room = name_map_find(&hub->rooms_by_name, room_name);
    VisitorList list = {0};
    if (room != NULL && room->game != NULL)
        list_visitors(room, &list);
    for (const Visitor *visitor = list.all; visitor < list.all + list.count; visitor++) {
        if (visitor->is_guest && visitor->number == guest &&
            (name == NULL || string_equal(name, visitor->name))) {
            remove_visitor(hub, room, *visitor, REMOVED, now_ms);
            return true;
        }
    }
    return false;
}

/* Guests go first, while their connections still say who they are. */
void order_enforce_bars(Hub *hub, double now_ms)
{
    VisitorList list;
    LIST_EACH (node, &hub->rooms) {
        Room *room = LIST_ITEM(node, Room, node);
        list.count = 0;
        if (room->game != NULL)
            list_visitors(room, &list);
        for (const Visitor *visitor = list.all; visitor < list.all + list.count; visitor++) {
            const char *bar =
                visitor->session != NULL ? doorkeeping_bar(hub, visitor->session) : NULL;
            if (bar != NULL)
                remove_visitor(hub, room, *visitor, bar, now_ms);
        }
    }
    LIST_EACH (node, &hub->sessions) {
        Session *session = LIST_ITEM(node, Session, node);
        const char *bar = doorkeeping_bar(hub, session);
        /* A mirror's player is left to the room's owner, who must first see whose seat it is. */
        if (bar != NULL && session->tunnel == NULL)
            doorkeeping_turn_out(hub, session, bar, now_ms);
    }
}
