#include "server/room/messages.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/base/json_print.h"
#include "server/room/room.h"
#include "server/room/tables.h"

void room_describe(const Room *room, cJSON *welcome)
{
    cJSON_AddStringToObject(welcome, "room", room->name);
    cJSON_AddStringToObject(welcome, "world", room->world->name);
    cJSON_AddStringToObject(welcome, "mode", room->world->mode);
    cJSON_AddNumberToObject(welcome, "seats", room->options.seats);
    cJSON *options = cJSON_AddObjectToObject(welcome, "options");
    room_options_write(&room->options, options);
    guest_options_write(&room->guest_options, options);
    room->policy->describe_room(room, welcome);
}

void room_describe_guest(const Room *room, uint32_t id, cJSON *welcome)
{
    const Guest *guest = guests_find(&room->guests, id);
    cJSON_AddNumberToObject(welcome, "guest", id);
    if (guest->seat != NO_SEAT)
        cJSON_AddNumberToObject(welcome, "player", guest->seat);
    if (guest->seat != NO_SEAT && room->table_count > 1)
        cJSON_AddNumberToObject(welcome, "heat", guest->table + 1);
    if (guest->chose_team)
        cJSON_AddNumberToObject(welcome, "chosen_team", guest->team);
    if (room->policy->describe_guest != NULL)
        room->policy->describe_guest(room, guest, welcome);
}

RosterCounts room_roster_counts(const Room *room, uint32_t table, uint32_t spectators)
{
    /* A policy that keeps no queue gives out the seats itself, so none is free. */
    RosterCounts counts = {.spectators = spectators};
    if (room->policy->describe_roster == NULL)
        return counts;
    counts.waiting = room->policy->describe_roster(room, NULL);
    if (counts.waiting == 0)
        counts.free = table_headcount(room->tables[table].table, room_idle_seconds(room)).free;
    return counts;
}

void room_seat_name(const Room *room, uint32_t table, int seat, char name[NAME_SIZE])
{
    room_occupant_name(room, table_guest(room->tables[table].table, seat), (uint32_t)seat, name);
}

char *room_roster(const Room *room, uint32_t table, RosterCounts counts)
{
    const WorldBase *base = table_state(room->tables[table].table);
    cJSON *roster = cJSON_CreateObject();
    cJSON_AddStringToObject(roster, "type", "roster");
    if (room->table_count > 1)
        cJSON_AddNumberToObject(roster, "heat", table + 1);
    cJSON *players = cJSON_AddArrayToObject(roster, "players");
    for (const Player *seat = base->players; seat < base->players + base->player_count; seat++) {
        char name[NAME_SIZE];
        room_seat_name(room, table, seat->player, name);
        cJSON *player = cJSON_CreateObject();
        cJSON_AddNumberToObject(player, "player", seat->player);
        cJSON_AddStringToObject(player, "name", name);
        cJSON_AddBoolToObject(player, "bot",
                              table_guest(room->tables[table].table, seat->player) == 0);
        cJSON_AddBoolToObject(player, "connected", seat->present);
        cJSON_AddItemToArray(players, player);
    }
    cJSON_AddNumberToObject(roster, "spectators", counts.spectators);
    cJSON_AddNumberToObject(roster, "seats", room->options.seats);
    cJSON_AddNumberToObject(roster, "free", counts.free);
    if (counts.waiting > 0)
        cJSON_AddNumberToObject(roster, "waiting", counts.waiting);
    if (room->policy->describe_roster != NULL)
        room->policy->describe_roster(room, roster);
    return json_print(roster);
}

NoticeVersion room_notice_version(const Room *room)
{
    return (NoticeVersion){room->revision, room->epoch, room->guests.connected};
}

char *room_notice(Room *room, bool for_host, bool replaces)
{
    return room->policy->notice(room, for_host, replaces);
}

char *room_table_notice(const Room *room, uint32_t table)
{
    cJSON *keys = cJSON_CreateObject();
    if (room->policy->describe_table != NULL)
        room->policy->describe_table(room, table, keys);
    return json_print(keys);
}

char *room_guest_notice(Room *room, uint32_t guest)
{
    cJSON *keys = cJSON_CreateObject();
    cJSON_AddItemToObject(keys, "you",
                          room->policy->describe_to_guest(room, guests_find(&room->guests, guest)));
    return json_print(keys);
}

uint32_t room_featured_table(const Room *room)
{
    return room->featured > 0 ? room->featured - 1 : 0;
}

bool room_summarise(const Room *room, uint32_t spectators, bool is_empty, RoomSummary *summary)
{
    Headcount heads = room_headcount(room);
    *summary = (RoomSummary){.players = heads.people + heads.bots,
                             .bots = heads.bots,
                             .seats = room->options.seats,
                             .free = room_roster_counts(room, 0, spectators).free,
                             .spectators = spectators,
                             .hosted = room->policy->traits.has_hosts};
    text_copy(summary->title, sizeof summary->title, room->options.title);
    text_copy(summary->room, sizeof summary->room, room->name);
    text_copy(summary->world, sizeof summary->world, room->world->name);
    text_copy(summary->mode, sizeof summary->mode, room->world->mode);
    return room->policy->summarise(room, is_empty, summary) && room->options.listed;
}

bool room_next_guest(const Room *room, GuestSummary *summary)
{
    const Guest *last = guests_find(&room->guests, summary->id);
    for (const Guest *guest = last != NULL ? last : room->guests.all;
         guest != guests_end(&room->guests); guest++) {
        if (guest->id > summary->id && !guest->removed) {
            *summary = (GuestSummary){guest->id, guest->name, guest->hosts, guest->connection};
            return true;
        }
    }
    return false;
}
