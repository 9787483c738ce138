#include "clients/native/room_list.h"

#include "clients/native/address.h"
#include "clients/native/json_reply.h"
#include "common/text.h"

static void add_room(RoomList *list, const cJSON *json)
{
    if (list->count == MAX_LISTED_ROOMS || !is_room_name(json_reply_string(json, "room")))
        return;
    ListedRoom *room = &list->rooms[list->count++];
    *room = (ListedRoom){
        .players = json_reply_count(json, "players"),
        .bots = json_reply_count(json, "bots"),
        .seats = json_reply_count(json, "seats"),
        .free_seats = json_reply_count(json, "free"),
        .spectators = json_reply_count(json, "spectators"),
        .is_party = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "hosted")),
    };
    text_copy(room->name, sizeof room->name, json_reply_string(json, "room"));
    text_copy(room->world, sizeof room->world, json_reply_string(json, "world"));
    text_copy(room->mode, sizeof room->mode, json_reply_string(json, "mode"));
}

bool room_list_parse(RoomList *list, Bytes json)
{
    cJSON *root = json_reply_parse(json);
    const cJSON *rooms = cJSON_GetObjectItemCaseSensitive(root, "rooms");
    bool is_list = cJSON_IsArray(rooms);
    if (is_list) {
        list->count = 0;
        for (const cJSON *room = rooms->child; room; room = room->next)
            add_room(list, room);
        int total = json_reply_count(root, "total");
        list->total = total > list->count ? total : list->count;
    }
    cJSON_Delete(root);
    return is_list;
}
