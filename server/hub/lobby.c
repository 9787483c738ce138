#include "server/hub/lobby.h"

#include <cJSON.h>

#include "common/text.h"
#include "server/audience/audience.h"
#include "server/base/allocate.h"
#include "server/base/json_print.h"
#include "server/room/messages.h"

enum {
    USUAL_PAGE = 50,
    LONGEST_PAGE = 500,
};

bool lobby_summarise(const HubRoom *room, RoomSummary *summary)
{
    bool is_empty = list_is_empty(&room->members) && room->holds == 0;
    return room->room != NULL &&
           room_summarise(room->room, audience_spectators(room->audience), is_empty, summary);
}

static int64_t people_in(const RoomSummary *room)
{
    return (int64_t)room->players - room->bots + room->spectators;
}

static int busiest_first(const void *left, const void *right)
{
    const RoomSummary *a = left;
    const RoomSummary *b = right;
    if (people_in(a) != people_in(b))
        return people_in(a) > people_in(b) ? -1 : 1;
    return strcmp(a->room, b->room);
}

static void refresh(Hub *hub)
{
    Lobby *lobby = &hub->lobby;
    lobby->rooms =
        reallocate(lobby->rooms, (hub->stats.rooms + lobby->remote_count) * sizeof *lobby->rooms);
    lobby->count = 0;
    LIST_EACH (node, &hub->rooms)
        lobby->count +=
            lobby_summarise(LIST_ITEM(node, HubRoom, node), &lobby->rooms[lobby->count]);
    for (size_t i = 0; i < lobby->remote_count; i++) {
        const HubRoom *local = hub_room_named(hub, lobby->remote[i].room);
        if (local == NULL || local->room == NULL)
            lobby->rooms[lobby->count++] = lobby->remote[i];
    }
    qsort(lobby->rooms, lobby->count, sizeof *lobby->rooms, busiest_first);
    lobby->fresh = true;
}

static bool is_wanted(const char *wish, const char *value)
{
    return wish == NULL || wish[0] == '\0' || strcmp(wish, value) == 0;
}

static bool matches(const LobbyQuery *query, const RoomSummary *room)
{
    bool mode_suits = query->exact
                          ? string_equal(query->mode != NULL ? query->mode : "", room->mode)
                          : is_wanted(query->mode, room->mode);
    return is_wanted(query->world, room->world) && mode_suits &&
           (!query->free_only || room->free > 0) && (!query->quick_only || room->quick);
}

static cJSON *summary_json(const RoomSummary *room)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "room", room->room);
    cJSON_AddStringToObject(json, "world", room->world);
    cJSON_AddStringToObject(json, "mode", room->mode);
    cJSON_AddNumberToObject(json, "players", room->players);
    cJSON_AddNumberToObject(json, "bots", room->bots);
    cJSON_AddNumberToObject(json, "seats", room->seats);
    cJSON_AddNumberToObject(json, "free", room->free);
    cJSON_AddNumberToObject(json, "spectators", room->spectators);
    if (room->title[0] != '\0')
        cJSON_AddStringToObject(json, "title", room->title);
    if (room->hosted)
        cJSON_AddTrueToObject(json, "hosted");
    return json;
}

Bytes lobby_json(Hub *hub, LobbyQuery query)
{
    Lobby *lobby = &hub->lobby;
    if (!lobby->fresh)
        refresh(hub);
    uint32_t limit = query.limit == 0 ? USUAL_PAGE : query.limit;
    limit = limit < LONGEST_PAGE ? limit : LONGEST_PAGE;

    cJSON *body = cJSON_CreateObject();
    cJSON *page = cJSON_AddArrayToObject(body, "rooms");
    uint32_t total = 0;
    for (size_t i = 0; i < lobby->count; i++) {
        const RoomSummary *room = &lobby->rooms[i];
        if (!matches(&query, room))
            continue;
        if (total >= query.offset && total - query.offset < limit)
            cJSON_AddItemToArray(page, summary_json(room));
        total++;
    }
    cJSON_AddNumberToObject(body, "total", total);
    cJSON_AddNumberToObject(body, "offset", query.offset);
    free(lobby->json);
    lobby->json = json_print(body);
    return bytes_of_string(lobby->json);
}

void lobby_destroy(Lobby *lobby)
{
    free(lobby->rooms);
    free(lobby->remote);
    free(lobby->json);
}
