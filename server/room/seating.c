#include "server/room/seating.h"

#include "common/sentence.h"
#include "server/room/access.h"

Placement guest_placement(const Guest *guest)
{
    return (Placement){guest->id, guest->table, guest->seat};
}

void room_note_move(const Room *room, const Guest *guest, const char *reason)
{
    if (guest->connection != NULL)
        room->environment->listener.moved(guest->connection, guest_placement(guest), reason);
}

void room_seat(Room *room, Guest *guest, Placement place, int team, const char *reason)
{
    guest->table = place.table;
    guest->seat = place.seat;
    table_seat(table_of(room, guest), place.seat, guest->id, team);
    room_note_move(room, guest, reason);
}

void room_unseat(Room *room, Guest *guest, const char *reason)
{
    if (guest->seat == NO_SEAT)
        return;
    table_vacate(table_of(room, guest), guest->seat);
    guest->seat = NO_SEAT;
    room_note_move(room, guest, reason);
}

void room_connect(Room *room, Guest *guest, void *connection)
{
    bool changed = (connection != NULL) != (guest->connection != NULL);
    guest->connection = connection;
    if (!changed)
        return;
    if (guest->seat != NO_SEAT)
        table_set_present(table_of(room, guest), guest->seat, connection != NULL);
    room->guests.connected += connection != NULL ? 1 : -1;
    guest->away_since_ms = room->now_ms;
    guest->expected = false;
}

void room_release(Room *room, Guest *guest, const char *reason)
{
    void *connection = guest->connection;
    room_connect(room, guest, NULL);
    if (connection != NULL)
        room->environment->listener.moved(connection, NOT_PLACED, reason);
}

void room_dismiss(Room *room, Guest *guest, const Denial *denial, CloseCode code)
{
    void *connection = guest->connection;
    room_connect(room, guest, NULL);
    if (connection != NULL)
        room->environment->listener.dismissed(connection, denial, code);
}

void room_forget(Room *room, Guest *guest)
{
    room_unseat(room, guest, NULL);
    for (uint32_t i = 0; i < room->table_count; i++)
        table_forget(room->tables[i].table, guest->id);
    HostKey *key = access_key_of(&room->access, guest->id);
    if (key != NULL)
        key->guest = 0;
    guests_delete(&room->guests, guest);
}

static uint32_t smallest_of(const uint32_t *sizes, uint32_t teams)
{
    uint32_t smallest = 0;
    for (uint32_t team = 1; team < teams; team++)
        smallest = sizes[team] < sizes[smallest] ? team : smallest;
    return smallest;
}

static void count_teams(const Room *room, GuestFilter *counts, uint32_t sizes[MAX_TEAMS])
{
    EACH_GUEST (guest, &room->guests)
        sizes[guest->team] += counts(room, guest);
}

uint32_t room_smallest_team(const Room *room, uint32_t teams, GuestFilter *counts)
{
    uint32_t sizes[MAX_TEAMS] = {0};
    count_teams(room, counts, sizes);
    return smallest_of(sizes, teams);
}

void room_move_to_team(Room *room, const Guest *guest, uint32_t team)
{
    Table *table = table_of(room, guest);
    if (table == NULL || world_team(table_state(table), guest->seat) == (int)team)
        return;
    table_seat(table, guest->seat, guest->id, (int)team);
    table_set_present(table, guest->seat, guest->connection != NULL);
}

Denial room_check_team(uint32_t team, uint32_t teams)
{
    return team < teams ? (Denial){0} : deny("bad_command", N_("There is no such team."));
}

Denial room_check_seats_for_teams(uint32_t seats, uint32_t teams)
{
    Denial denial = {.code = teams > seats ? "bad_message" : NULL};
    SAY(denial.sentence,
        N_("{teams} teams need at least as many seats, and this game has {seats}."),
        {"teams", .number = teams}, {"seats", .number = seats});
    return denial;
}

void room_even_teams(Room *room, uint32_t teams, GuestFilter *counts)
{
    uint32_t sizes[MAX_TEAMS] = {0};
    count_teams(room, counts, sizes);
    for (bool moved = teams > 0; moved;) {
        moved = false;
        for (uint32_t i = room->guests.count; i-- > 0;) {
            Guest *guest = &room->guests.all[i];
            uint32_t smallest = smallest_of(sizes, teams);
            if (guest->connection == NULL || !counts(room, guest) || guest->chose_team ||
                sizes[guest->team] <= sizes[smallest] + 1)
                continue;
            sizes[guest->team]--;
            sizes[guest->team = smallest]++;
            moved = true;
            if (guest->seat != NO_SEAT)
                room_seat(room, guest, guest_placement(guest), (int)smallest, "team");
            else
                room_note_move(room, guest, "team");
        }
    }
}
