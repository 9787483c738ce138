#include "server/room/open/saving.h"

#include "server/base/allocate.h"
#include "server/room/open/queue.h"
#include "server/room/tables.h"

/* Those who are pausing now, and those who were when their links dropped. */
static uint32_t pausing_seats(const OpenRoom *open, const WorldBase *base)
{
    uint32_t seats = open->paused;
    for (uint32_t i = 0; i < base->player_count; i++)
        seats |= (uint32_t)base->players[i].input.pause << base->players[i].player;
    return seats;
}

void open_room_archive(Room *room, Archive *archive)
{
    if (archive_is_loading(archive))
        room->policy_state = allocate(sizeof(OpenRoom));
    OpenRoom *open = open_room_of(room);
    uint32_t paused = pausing_seats(open, table_state(first_table(room)));
    archive_number(archive, archive_is_loading(archive) ? &open->paused : &paused, UINT32_MAX);
    archive_number(archive, &open->ready, UINT32_MAX);
    archive_number(archive, &open->level, UINT32_MAX);
    archive_flag(archive, &open->unstarted);
    archive_flag(archive, &open->unseen);
    archive_number(archive, &open->queue_length, MAX_QUEUE_LENGTH);
    for (uint32_t i = 0; i < open->queue_length; i++)
        archive_number(archive, &open->queue[i].guest, INT32_MAX);
}

static Guest *add_old_guest(Room *room, const char *name)
{
    Guest *guest = guests_add(&room->guests);
    text_copy(guest->name, sizeof guest->name, name);
    guest->name_key = name_key(name);
    return guest;
}

static void load_old_leavers(Room *room, OldTable *table, Archive *archive)
{
    archive_number(archive, &table->leaver_count, MAX_LEAVERS);
    for (Leaver *leaver = table->leavers; leaver < table->leavers + table->leaver_count; leaver++) {
        Digest browser = {0};
        char name[NAME_SIZE] = "";
        digest_archive(&browser, archive);
        archive_text(archive, name, sizeof name);
        archive_number(archive, &leaver->seat, MAX_SEATS - 1);
        archive_number(archive, &leaver->team, MAX_TEAMS - 1);
        archive_number(archive, &leaver->score, UINT32_MAX);
        archive_number(archive, &leaver->banked, UINT32_MAX);
        Guest *guest = add_old_guest(room, name);
        guest->browser = browser;
        guest->left = true;
        leaver->guest = guest->id;
    }
}

/* An old result knows its people by seat and name. */
static void link_old_result(Room *room, GameResult *result)
{
    for (Placing *row = result->places; row < result->places + result->count; row++) {
        EACH_GUEST (guest, &room->guests) {
            if (!row->bot && string_equal(guest->name, row->name))
                row->guest = guest->id;
        }
    }
}

/* Version 1 has nothing beside its seats. */
void open_room_upgrade(Room *room, const RoomImage *image, Archive *archive)
{
    OpenRoom *open = room->policy_state = allocate(sizeof *open);
    bool has_record = image->saved.size > 0;
    text_copy(room->access.salt, sizeof room->access.salt, "browser");
    room->access.unsalted_tokens = true;
    if (has_record) {
        archive_number(archive, &(uint32_t){0}, 1);
        room_archive_result(room, 0, archive);
    }
    OldTable table = {.game_id = image->game_id, .finished = room->tables[0].result != NULL};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const OldSeat *old = &image->old_seats[seat];
        table.occupants[seat] = old->occupant;
        if (old->occupant != OCCUPANT_PERSON)
            continue;
        Guest *guest = add_old_guest(room, old->name);
        const Player *player = world_player(image->state, seat);
        bool paused = false;
        table.guests[seat] = guest->id;
        guest->token = old->token;
        guest->team = player != NULL ? player->team : 0;
        if (has_record) {
            digest_archive(&guest->browser, archive);
            archive_flag(archive, &guest->capabilities.attended);
            archive_flag(archive, &paused);
            archive_number(archive, &table.banked[seat], UINT32_MAX);
        }
        set_seat_bit(&open->paused, seat,
                     player != NULL && player->present ? player->input.pause : paused);
    }
    if (has_record) {
        archive_number(archive, &open->level, UINT32_MAX);
        load_old_leavers(room, &table, archive);
    }
    if (table.finished && !archive->failed)
        link_old_result(room, room->tables[0].result);
    table_upgrade(first_table(room), &table);
}

bool open_room_restored(Room *room)
{
    OpenRoom *open = open_room_of(room);
    uint32_t queued = 0;
    EACH_GUEST (guest, &room->guests) {
        bool waits = queue_holds(room, guest->id);
        if (guest->left + waits + (guest->seat != NO_SEAT) != 1)
            return false;
        queued += waits;
        guest->away_since_ms = room->now_ms;
        if (guest->seat != NO_SEAT)
            set_seat_bit(&open->attended, guest->seat, guest->capabilities.attended);
    }
    table_resume(first_table(room));
    table_set_bots(first_table(room), room->options.bots, room->options.skill);
    return room->table_count == 1 && queued == open->queue_length;
}
