#include "server/room/party/upgrade.h"

#include <stdlib.h>

#include "server/base/allocate.h"
#include "server/room/access.h"
#include "server/room/party/heats.h"
#include "server/room/party/saving.h"
#include "server/room/tables.h"

enum {
    OLD_MAX_GUESTS = 128,
    OLD_ABSENCE_TICKS = 10 * TICKS_PER_SECOND,
};

typedef struct OldParty {
    uint32_t table_deal, deal; /* if these differ, the game was about to be dealt anew */
    uint32_t heat, ticks_played;
    uint32_t ban_count;
    Digest bans[MAX_REMOVED_GUESTS][2];
    bool late[OLD_MAX_GUESTS]; /* came after the last deal */
    OldTable table;
} OldParty;

static uint32_t load_number(Archive *archive, uint32_t most)
{
    uint32_t number = 0;
    archive_number(archive, &number, most);
    return number;
}

static void load_access(Access *access, OldParty *old, Archive *archive)
{
    HostKey opener = {0};
    archive_text(archive, access->salt, sizeof access->salt);
    digest_archive(&access->password, archive);
    digest_archive(&opener.token, archive);
    access_keep_host(access, opener);
    archive_flag(archive, &access->locked);
    old->ban_count = load_number(archive, MAX_REMOVED_GUESTS);
    for (uint32_t i = 0; i < 2 * old->ban_count; i++)
        digest_archive(&old->bans[i / 2][i % 2], archive);
}

static void load_guest(Room *room, OldParty *old, Archive *archive)
{
    uint32_t previous = room->guests.last_id;
    Guest *guest = guests_add(&room->guests);
    room->guests.last_id = guest->id = load_number(archive, INT32_MAX - MAX_REMOVED_GUESTS);
    archive->failed |= guest->id <= previous;
    archive_text(archive, guest->name, sizeof guest->name);
    guest->name_key = name_key(guest->name);
    archive_flag(archive, &guest->renamed);
    digest_archive(&guest->token, archive);
    digest_archive(&guest->browser, archive);
    HostKey key = {.guest = guest->id};
    digest_archive(&key.token, archive);
    if (digest_is_set(&key.token))
        access_keep_host(&room->access, key);
    archive_flag(archive, &guest->hosts);
    guest->expected = load_number(archive, OLD_ABSENCE_TICKS) < OLD_ABSENCE_TICKS;
    guest->away_since_ms = room->now_ms - (guest->expected ? 0 : BRIEF_ABSENCE_MS);

    RunRow *row = run_enter(&party_of(room)->run, guest->id);
    text_copy(row->name, sizeof row->name, guest->name);
    row->team = guest->team = load_number(archive, MAX_TEAMS - 1);
    row->heat = load_number(archive, UINT16_MAX);
    archive_flag(archive, &old->late[room->guests.count - 1]);
    bool seated = load_number(archive, 1);
    uint32_t seat = load_number(archive, MAX_SEATS - 1);
    if (seated) {
        old->table.guests[seat] = guest->id;
        guest->colour = seat;
    }
    run_row_archive_points(row, archive);
}

static void load(Room *room, OldParty *old, Archive *archive)
{
    Party *party = party_of(room);
    /* The table's result comes first, but the party's own copy of it is the one that is shown. */
    load_number(archive, 1);
    room_archive_result(room, 0, archive);
    load_number(archive, INT32_MAX);
    old->table_deal = load_number(archive, UINT32_MAX);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        load_number(archive, UINT32_MAX);

    archive->failed |= load_number(archive, 1) != 1;
    party_archive_options(room, archive);
    load_access(&room->access, old, archive);
    uint32_t count = load_number(archive, OLD_MAX_GUESTS);
    uint32_t last_id = load_number(archive, INT32_MAX - MAX_REMOVED_GUESTS);
    for (uint32_t i = 0; i < count; i++)
        load_guest(room, old, archive);
    archive->failed |= last_id < room->guests.last_id;
    room->guests.last_id = last_id;
    party_archive_progress(party, archive);
    old->heat = load_number(archive, load_number(archive, UINT16_MAX));
    archive_flag(archive, &party->paused);
    party->ticks_left = load_number(archive, UINT32_MAX);
    old->ticks_played = load_number(archive, INT32_MAX);
    old->deal = load_number(archive, UINT32_MAX);
    party->ballot = load_number(archive, UINT32_MAX);
    load_number(archive, UINT32_MAX);

    room_clear_results(room);
    GameResult *result = room->tables[0].result = allocate(sizeof *result);
    game_result_archive(result, archive, room->environment->worlds);
    party->info.has_results = result->world != NULL;
    if (result->world == NULL)
        room_clear_results(room);
    run_archive_heats(&party->run, archive, room->environment->worlds);
}

/* Such a party kept the time for a world that had no clock. */
static void give_the_game_its_clock(Room *room, uint32_t ticks_played)
{
    const Round *round = party_round(party_of(room));
    WorldBase *base = table_state(first_table(room));
    if (base->contest.last_tick != 0)
        return;
    uint32_t whole = round_ticks(round);
    base->contest.seconds = round->setup.seconds;
    base->contest.last_tick = base->tick + (ticks_played < whole ? whole - ticks_played : 1);
}

void party_upgrade(Room *room, const RoomImage *image, Archive *archive)
{
    Party *party = party_create(room);
    OldParty old = {.table.game_id = image->game_id};
    load(room, &old, archive);
    if (archive->failed)
        return;
    text_copy(party->run.title, sizeof party->run.title, party->options.title);
    for (uint32_t i = 0; i < room->guests.count; i++) {
        if (party->phase == PARTY_WAITING || (party->phase == PARTY_FINISHED && old.late[i]))
            run_delete(&party->run, room->guests.all[i].id);
    }
    /* Its heats took turns. The present one is the first table, and the rest follow it together. */
    EACH_ROW (row, &party->run)
        row->heat = row->heat > old.heat && party_is_under_way(party)
                        ? LATER_HEAT
                        : row->heat == old.heat && row->heat != 0;
    for (uint32_t i = 0; i < old.ban_count; i++) {
        Guest *guest = guests_add(&room->guests);
        guest->token = old.bans[i][0];
        guest->browser = old.bans[i][1];
        guest->removed = true;
    }
    for (int seat = 0; seat < MAX_SEATS && old.table_deal == old.deal; seat++)
        old.table.occupants[seat] = image->old_seats[seat].occupant;
    if (old.table_deal != old.deal)
        heats_deal_tables(room, 1, 0);
    old.table.finished = party->phase == PARTY_RESULTS || party->phase == PARTY_FINISHED;
    if (!old.table.finished)
        give_the_game_its_clock(room, party->phase == PARTY_PLAY ? old.ticks_played : 0);
    table_upgrade(first_table(room), &old.table);
}
