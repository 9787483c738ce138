#include "server/room/moderation.h"

#include "server/room/access.h"
#include "server/room/seating.h"

static void replace_name(Room *room, const Guest *guest, const char *name)
{
    for (uint32_t table = 0; table < room->table_count; table++) {
        TableSlot *slot = &room->tables[table];
        table_touch_roster(slot->table);
        for (uint32_t i = 0; slot->result != NULL && i < slot->result->count; i++) {
            if (slot->result->places[i].guest == guest->id)
                text_copy(slot->result->places[i].name, NAME_SIZE, name);
        }
    }
    if (room->policy->renamed != NULL)
        room->policy->renamed(room, guest, name, true);
    room->environment->listener.renamed(room, guest->id, name);
    room_note_change(room);
}

void moderation_rename(Room *room, Guest *guest, const char *wish)
{
    guests_name(&room->guests, guest, wish, room->environment->limits.name_characters);
    guest->renamed = true;
    replace_name(room, guest, guest->name);
}

static void forget_oldest_removal(Room *room)
{
    Guest *oldest = NULL;
    EACH_GUEST (guest, &room->guests) {
        if (guest->removed && (oldest == NULL || guest->away_since_ms < oldest->away_since_ms))
            oldest = guest;
    }
    room_forget(room, oldest);
}

void moderation_remove(Room *room, Guest *guest, const char *sentence)
{
    Denial denial = deny("kicked", sentence);
    room_dismiss(room, guest, &denial, CLOSE_KICKED);
    room_unseat(room, guest, NULL);
    for (uint32_t i = 0; i < room->table_count; i++)
        table_forget(room->tables[i].table, guest->id);
    access_remove_host(&room->access, guest->id);
    guest->removed = true;
    guest->hosts = guest->expected = false;
    guest->away_since_ms = room->now_ms;
    replace_name(room, guest, REMOVED_NAME);
    room->policy->departed(room, guest);
    if (guests_count_removed(&room->guests) > MAX_REMOVED_GUESTS)
        forget_oldest_removal(room);
    room_note_change(room);
}

void moderation_readmit(Room *room, Guest *guest)
{
    char name[NAME_SIZE];
    text_copy(name, sizeof name, guest->name);
    guest->removed = false;
    guests_name(&room->guests, guest, name, room->environment->limits.name_characters);
    replace_name(room, guest, guest->name);
}
