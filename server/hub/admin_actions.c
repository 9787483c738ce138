#include "server/hub/admin_actions.h"

#include <stdlib.h>
#include <string.h>

#include "common/sentence.h"
#include "server/audience/audience.h"
#include "server/base/folding.h"
#include "server/hub/events.h"
#include "server/hub/moderation.h"
#include "server/hub/rooms.h"
#include "server/room/joining.h"
#include "server/room/messages.h"
#include "server/room/room.h"

enum {
    MAX_LISTED_HOSTS = 16, /* of those who only watch */
};

void hub_set_moderator(Hub *hub, const Moderator *moderator)
{
    hub->moderator = *moderator;
}

/* `guest` is NULL for a host who only watches, and `session` for a guest who is away. */
static void add_person(cJSON *people, const GuestSummary *guest, const Session *session)
{
    cJSON *json = cJSON_CreateObject();
    if (guest != NULL) {
        cJSON_AddNumberToObject(json, "guest", guest->id);
        cJSON_AddStringToObject(json, "name", guest->name);
    }
    if (session != NULL)
        cJSON_AddStringToObject(json, "address", session->address);
    cJSON_AddBoolToObject(json, "host", guest == NULL || guest->hosts);
    cJSON_AddItemToArray(people, json);
}

static bool only_hosts(const Session *session)
{
    return session_hosts(session) && session_placement(session).guest == 0;
}

static cJSON *room_json(const HubRoom *room)
{
    RoomImage image = room_image(room->room);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "room", room->name);
    cJSON_AddStringToObject(json, "title", image.options.title);
    cJSON_AddStringToObject(json, "world", image.world->name);
    cJSON_AddStringToObject(json, "mode", image.world->mode);
    cJSON_AddBoolToObject(json, "hosted", image.hosted);
    cJSON_AddBoolToObject(json, "listed", image.options.listed);
    cJSON_AddStringToObject(json, "opened_by", room->opened_by);
    cJSON_AddNumberToObject(json, "bots", room_headcount(room->room).bots);
    cJSON_AddNumberToObject(json, "spectators", audience_spectators(room->audience));
    cJSON *people = cJSON_AddArrayToObject(json, "guests");
    for (GuestSummary guest = {0}; room_next_guest(room->room, &guest);)
        add_person(people, &guest, guest.connection);
    uint32_t hosts = 0;
    LIST_EACH (node, &room->members) {
        const Session *session = LIST_ITEM(node, Session, member);
        if (only_hosts(session) && hosts++ < MAX_LISTED_HOSTS)
            add_person(people, NULL, session);
    }
    return json;
}

static bool holds(const char *text, const char *find)
{
    char *folded = fold_for_search(text);
    bool found = strstr(folded, find) != NULL;
    free(folded);
    return found;
}

/* `find` is folded. */
static bool is_found(const HubRoom *room, const char *find)
{
    bool found =
        strstr(room->name, find) != NULL || holds(room_image(room->room).options.title, find);
    for (GuestSummary guest = {0}; !found && room_next_guest(room->room, &guest);)
        found = holds(guest.name, find);
    for (const ListNode *node = room->members.next; !found && node != &room->members;
         node = node->next) {
        const Session *session = LIST_ITEM(node, Session, member);
        found = (session_hosts(session) || session_placement(session).guest != 0) &&
                strcasestr(session->address, find) != NULL;
    }
    return found;
}

uint32_t hub_describe_rooms(const Hub *hub, const char *find, cJSON *rooms)
{
    uint32_t total = 0;
    char *folded = fold_for_search(find);
    for (const ListNode *node = hub->rooms.previous; node != &hub->rooms; node = node->previous) {
        const HubRoom *room = LIST_ITEM(node, HubRoom, node);
        if (room->room != NULL && is_found(room, folded) && total++ < MAX_DESCRIBED_ROOMS)
            cJSON_AddItemToArray(rooms, room_json(room));
    }
    free(folded);
    return total;
}

bool hub_close_room(Hub *hub, const char *name, double now_ms)
{
    LIST_EACH (node, &hub->sessions) {
        Session *session = LIST_ITEM(node, Session, node);
        if (string_equal(session->room_name, name))
            moderation_turn_out(session, ROOM_CLOSED_BY_OPERATOR, now_ms);
    }
    HubRoom *room = hub_room_named(hub, name);
    if (room == NULL)
        return false;
    if (room->room != NULL)
        room_erase(room->room);
    rooms_close(room, true, now_ms);
    return true;
}

bool hub_delete_results(Hub *hub, const char *id)
{
    LIST_EACH (node, &hub->rooms) {
        HubRoom *room = LIST_ITEM(node, HubRoom, node);
        if (room->room != NULL && room_delete_results(room->room, id)) {
            events_follow_command(room);
            return true;
        }
    }
    return false;
}

static void remove_guest(HubRoom *room, uint32_t guest, const char *sentence, double now_ms)
{
    rooms_wake(room, now_ms);
    room_remove(room->room, guest, sentence, now_ms);
    events_follow_command(room);
}

bool hub_remove_guest(Hub *hub, const char *room_name, uint32_t id, const char *name, double now_ms)
{
    HubRoom *room = hub_room_named(hub, room_name);
    if (room == NULL || room->room == NULL)
        return false;
    for (GuestSummary guest = {0}; room_next_guest(room->room, &guest);) {
        if (guest.id == id && (name == NULL || string_equal(name, guest.name))) {
            remove_guest(room, id, N_("The server's operator has removed you from this room."),
                         now_ms);
            return true;
        }
    }
    return false;
}

void hub_enforce_bans(Hub *hub, double now_ms)
{
    LIST_EACH (node, &hub->sessions) {
        Session *session = LIST_ITEM(node, Session, node);
        const char *bar = moderation_bar(session);
        /* A mirror's player is left to the room's owner, who must first see whose seat it is. */
        if (bar == NULL || viewer_is_tunnelled(session->viewer))
            continue;
        if (session_placement(session).guest != 0)
            remove_guest(session->room, session_placement(session).guest, bar, now_ms);
        else
            moderation_turn_out(session, bar, now_ms);
    }
}
