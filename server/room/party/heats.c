#include "server/room/party/heats.h"

#include <stdlib.h>
#include <string.h>

#include "common/random.h"
#include "server/base/allocate.h"
#include "server/room/panels.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

enum {
    /* Seats are kept for those who are briefly away, but not so many that the others are lonely. */
    LEAST_COMPANY = 4,
    /* More than this between the tables' sizes is worth moving everyone for. */
    MOST_UNEVENNESS = 2,
    SHORTEST_HEAT_TICKS = COUNTDOWN_TICKS + TICKS_PER_SECOND,
};

/* Every heat of a round gets the same board. */
static TableDef table_def(const Room *room, Setup *setup)
{
    const Party *party = party_of(room);
    const Round *round = party_round(party);
    *setup = round_setup(round, party->options.teams);
    return (TableDef){.world = round->world,
                      .seats = round_seats(round),
                      .setup = setup,
                      .seed = random_bits(~party->seed, party->info.number, party->round)};
}

static void prepare(const Room *room, Table *table)
{
    table_set_bots(table, room->options.bots, party_of(room)->options.skill);
    table_hold(table, true);
}

/* A level set that has gone since the party was planned leaves the world's default. */
void heats_deal_tables(Room *room, uint32_t count, uint32_t crowd)
{
    const Party *party = party_of(room);
    const Round *round = party_round(party);
    EACH_GUEST (guest, &room->guests)
        room_unseat(room, guest, "round");
    Setup setup;
    TableDef def = table_def(room, &setup);
    def.crowd = crowd;
    def.content = room_find_content(room->environment, round->world, round->levels);
    room_deal(room, def, count);
    RoomOptions *options = &room->options;
    text_copy(options->levels, sizeof options->levels, room->content.size > 0 ? round->levels : "");
    options->levels_size = (uint32_t)strlen(options->levels);
    options->bots = party_is_under_way(party) ? party->options.bots : 0;
    for (uint32_t table = 0; table < count; table++)
        prepare(room, room->tables[table].table);
}

/* A seat's number picks its colour, so the guest's own is best. */
static int own_seat(const Room *room, const Guest *guest)
{
    return (int)(room->table_count > 1 ? guest->colour % room->options.seats : guest->colour);
}

static int seat_for(const Room *room, const Table *table, const Guest *guest, bool only_own)
{
    int own = own_seat(room, guest), seats = (int)room->options.seats;
    if (own < seats && table_guest(table, own) == 0)
        return own;
    int found = NO_SEAT;
    for (int seat = 0; seat < seats && !only_own; seat++) {
        if (table_occupant(table, seat) == OCCUPANT_NONE)
            return seat;
        found = table_guest(table, seat) == 0 ? seat : found;
    }
    return found;
}

/* At the table that their row names, if they are here and it has room. */
static void take_seat(Room *room, const RunRow *row, bool only_own, const char *reason)
{
    const Party *party = party_of(room);
    Guest *guest = guests_find(&room->guests, row->guest);
    if (guest->connection == NULL || guest->seat != NO_SEAT || row->heat == 0)
        return;
    Placement place = {.table = row->heat - 1};
    place.seat = seat_for(room, room->tables[place.table].table, guest, only_own);
    bool in_teams = round_takes_teams(party_round(party), party->options.teams);
    if (place.seat != NO_SEAT)
        room_seat(room, guest, place, in_teams ? (int)guest->team : NO_TEAM, reason);
}

#define ORDER_BY_COLOUR UINT64_C(0x00ffffff00000000)

typedef struct LineupEntry {
    RunRow *row;
    uint64_t order;
} LineupEntry;

typedef struct Lineup {
    LineupEntry *entries;
    uint32_t count;
    uint32_t absent; /* who are expected back */
} Lineup;

static int compare_entries(const void *left, const void *right)
{
    const LineupEntry *a = left, *b = right;
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : (a->row < b->row ? -1 : 1);
}

/* By team and then by colour, so that dealing in turn gives each table its share of each. Otherwise
 * the order is new in each round, so that nobody keeps meeting the same rivals. */
static uint64_t order_of(const Party *party, const Guest *guest)
{
    uint32_t stream = party->info.number * MAX_ROUNDS + party->round;
    uint32_t colour = random_bits(~party->seed, ~stream, guest->colour % party_round(party)->seats);
    return (uint64_t)guest->team << 56 | (uint64_t)(colour >> 8) << 32 |
           random_bits(party->seed, stream, guest->id);
}

/* A finalist who is briefly away keeps their seat. */
static void line_up(Room *room, Lineup *lineup)
{
    const Party *party = party_of(room);
    uint32_t count, best = party_round(party)->best;
    RunRow **ranked = run_rank(&party->run, &count);
    lineup->entries = allocate((count + 1) * sizeof *lineup->entries);
    for (uint32_t i = 0; i < count && (best == 0 || lineup->count < best); i++) {
        const Guest *guest = guests_find(&room->guests, ranked[i]->guest);
        if (ranked[i]->points[party->round] > 0 || !guest_is_at_hand(room, guest))
            continue;
        if (guest->connection != NULL || best > 0)
            lineup->entries[lineup->count++] = (LineupEntry){ranked[i], order_of(party, guest)};
    }
    free(ranked);
    EACH_GUEST (guest, &room->guests) {
        const RunRow *row = run_find(&party->run, guest->id);
        lineup->absent += guest->connection == NULL && guest_takes_part(room, guest) &&
                          (row == NULL || row->points[party->round] == 0);
    }
}

static uint32_t seats_on_board(const Round *round, uint32_t crowd, Guard *guard)
{
    uint32_t tables = round_tables(round, crowd, guard);
    return (tables - (tables > 1)) * round_seats(round);
}

/* A board of panels is laid out for those who are here. But it cannot grow, so it needs a seat for
 * each of the absent too. */
static uint32_t crowd_for(const Round *round, const Lineup *lineup, Guard *guard)
{
    uint32_t crowd = lineup->count, all = lineup->count + lineup->absent;
    while (round->world->panels != NULL && round->best == 0 && crowd < all &&
           seats_on_board(round, crowd, guard) < all)
        crowd++;
    return crowd;
}

static uint32_t tables_for(const Round *round, const Lineup *lineup, Guard *guard)
{
    if (round->world->panels != NULL)
        return round_tables(round, crowd_for(round, lineup, guard), guard);
    uint32_t tables = round_heats(round, lineup->count + lineup->absent);
    while (tables > round_heats(round, lineup->count) && lineup->count < LEAST_COMPANY * tables)
        tables--;
    return tables;
}

/* In turn, so that the leader is at the first. */
static void assign_heats(Lineup *lineup, uint32_t tables)
{
    const RunRow *leader = lineup->entries[0].row;
    qsort(lineup->entries, lineup->count, sizeof *lineup->entries, compare_entries);
    uint32_t first = 0;
    while (lineup->entries[first].row != leader)
        first++;
    for (uint32_t i = 0; i < lineup->count; i++)
        lineup->entries[i].row->heat = (i + tables - first % tables) % tables + 1;
}

/* How many players the table is laid out for. */
static uint32_t places_at(const Room *room, uint32_t table)
{
    return table_places(room->tables[table].table);
}

static uint32_t places_in(const Room *room)
{
    uint32_t places = 0;
    for (uint32_t table = 1; table < room->table_count; table++)
        places += places_at(room, table);
    return places;
}

/* The table after the last that is in one band with `first`. */
static uint32_t end_of_band(const Room *room, uint32_t first)
{
    uint32_t end = first + 1;
    while (room->world->panels->band != NULL && end < room->table_count &&
           table_band(room->tables[end].table) == table_band(room->tables[first].table))
        end++;
    return end;
}

/* Band by band, so that each team has a part of the board. Within a band the panels take turns, so
 * that each is as full, and has its share of each team. */
static void assign_panels(const Room *room, Lineup *lineup)
{
    for (LineupEntry *entry = lineup->entries; entry < lineup->entries + lineup->count; entry++)
        entry->order &= ~ORDER_BY_COLOUR;
    qsort(lineup->entries, lineup->count, sizeof *lineup->entries, compare_entries);
    uint32_t all = places_in(room), places = 0, next = 0;
    double taken[MAX_PANELS] = {0}; /* the share of each panel's places */
    for (uint32_t first = 1, end; first < room->table_count; first = end) {
        end = end_of_band(room, first);
        for (uint32_t table = first; table < end; table++)
            places += places_at(room, table);
        for (; next < lineup->count && next * all < places * lineup->count; next++) {
            uint32_t emptiest = first;
            for (uint32_t table = first; table < end; table++)
                emptiest = taken[table] < taken[emptiest] ? table : emptiest;
            taken[emptiest] += 1 / scalar_max(places_at(room, emptiest), 1);
            lineup->entries[next].row->heat = emptiest + 1;
        }
    }
}

void heats_deal(Room *room)
{
    Party *party = party_of(room);
    EACH_ROW (row, &party->run)
        row->heat = 0;
    Lineup lineup = {0};
    line_up(room, &lineup);
    uint32_t tables = tables_for(party_round(party), &lineup, room->environment->guard);
    bool has_failed = tables == 0;
    tables += has_failed;
    /* A single table's last result stays for a while, for a client that was too slow for it. */
    if (tables > 1 || room->table_count > 1)
        room_clear_results(room);
    heats_deal_tables(room, tables,
                      crowd_for(party_round(party), &lineup, room->environment->guard));
    if (has_failed)
        table_fail(first_table(room));
    if (room_has_panels(room))
        assign_panels(room, &lineup);
    else
        assign_heats(&lineup, tables);
    for (uint32_t i = 0; i < lineup.count; i++)
        take_seat(room, lineup.entries[i].row, true, "round");
    for (uint32_t i = 0; i < lineup.count; i++)
        take_seat(room, lineup.entries[i].row, false, "round");
    free(lineup.entries);
}

static uint32_t people_at(const Room *room, uint32_t table)
{
    return (uint32_t)__builtin_popcount(table_people(room->tables[table].table));
}

/* The next best take the places of finalists who have gone, and any that were left over. */
static void fill_final(Room *room)
{
    Party *party = party_of(room);
    uint32_t finalists = 0;
    EACH_ROW (row, &party->run) {
        if (row->hidden || !guest_is_at_hand(room, guests_find(&room->guests, row->guest)))
            row->heat = 0;
        finalists += row->heat != 0;
    }
    Lineup lineup = {0};
    line_up(room, &lineup);
    for (uint32_t i = 0; i < lineup.count && finalists < party_round(party)->best; i++) {
        RunRow *row = lineup.entries[i].row;
        finalists += row->heat == 0;
        row->heat = 1;
        take_seat(room, row, false, "seat");
    }
    free(lineup.entries);
}

/* Whether the board is too small for those who are here now, or has too many empty places. */
static bool has_outgrown_its_panels(Room *room)
{
    Lineup lineup = {0};
    line_up(room, &lineup);
    free(lineup.entries);
    uint32_t people = crowd_for(party_round(party_of(room)), &lineup, room->environment->guard);
    if (!room_has_panels(room))
        return round_tables(party_round(party_of(room)), people, room->environment->guard) > 1;
    return people > places_in(room) || 3 * people < 2 * places_in(room);
}

static bool is_uneven(const Room *room)
{
    uint32_t fewest = MAX_SEATS, most = 0;
    for (uint32_t table = 0; table < room->table_count; table++) {
        fewest = people_at(room, table) < fewest ? people_at(room, table) : fewest;
        most = people_at(room, table) > most ? people_at(room, table) : most;
    }
    return most > fewest + MOST_UNEVENNESS || (fewest == 0 && most > 0) ||
           (fewest == 1 && most > 2);
}

void heats_settle(Room *room)
{
    const Party *party = party_of(room);
    EACH_GUEST (guest, &room->guests) {
        if (guest->seat == NO_SEAT || guest->connection != NULL)
            continue;
        room_unseat(room, guest, NULL);
        if (party_round(party)->best == 0)
            run_find(&party->run, guest->id)->heat = 0;
    }
    if (party_round(party)->best > 0)
        fill_final(room);
    if (room->world->panels != NULL ? has_outgrown_its_panels(room) : is_uneven(room))
        heats_deal(room);
}

uint32_t heats_ticks_left(const Room *room)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < room->table_count; i++) {
        const WorldBase *base = table_state(room->tables[i].table);
        if (!table_is_finished(room->tables[i].table) &&
            base->contest.last_tick > base->tick + most)
            most = base->contest.last_tick - base->tick;
    }
    return most;
}

static bool is_open(const Room *room, uint32_t table)
{
    const Table *found = room->tables[table].table;
    return people_at(room, table) < room->options.seats && !table_is_finished(found) &&
           !table_outcome(found, NULL).over && !table_has_failed(found);
}

/* The open one with the fewest people, or the panel with the most empty places. Then the one with
 * the fewest of that team, or the panel with the most. 0 if all are full. */
static uint32_t emptiest_heat(const Room *room, uint32_t team)
{
    bool has_panels = room_has_panels(room);
    uint32_t heat = 0;
    int least = INT32_MAX;
    for (uint32_t table = has_panels; table < room->table_count; table++) {
        int people = (int)people_at(room, table) - (has_panels ? (int)places_at(room, table) : 0);
        int mates = (int)world_team_size(table_state(room->tables[table].table), (int)team);
        int load = people * (MAX_SEATS + 1) + (has_panels ? -mates : mates);
        if (load < least && is_open(room, table)) {
            heat = table + 1;
            least = load;
        }
    }
    return heat;
}

/* It ends with the others. 0 if it is too late for that, or if all play on one board. */
static uint32_t add_heat(Room *room)
{
    uint32_t ticks_left = heats_ticks_left(room);
    if (ticks_left < SHORTEST_HEAT_TICKS || room->table_count == MAX_TABLES ||
        room->world->panels != NULL)
        return 0;
    Setup setup;
    Table *table = room_add_table(room, table_def(room, &setup));
    Contest *contest = &table_state(table)->contest;
    contest->last_tick = ticks_left < contest->last_tick ? ticks_left : contest->last_tick;
    prepare(room, table);
    return room->table_count;
}

/* A table that has ended early gives its points with the others. */
static bool awaits_points(const Room *room, const RunRow *row)
{
    return row->heat != 0 && table_is_finished(room->tables[row->heat - 1].table) &&
           game_result_find(room->tables[row->heat - 1].result, row->guest) != NULL;
}

void heats_seat_latecomer(Room *room, Guest *guest)
{
    const Party *party = party_of(room);
    RunRow *row = run_find(&party->run, guest->id);
    if (!party_is_playing(party) || guest->seat != NO_SEAT || row->points[party->round] > 0 ||
        row->heat == LATER_HEAT || awaits_points(room, row))
        return;
    if (party_round(party)->best == 0) {
        row->heat = emptiest_heat(room, guest->team);
        if (row->heat == 0)
            row->heat = add_heat(room);
    }
    if (row->heat != 0 && is_open(room, row->heat - 1))
        take_seat(room, row, false, "seat");
}

void heats_seat_the_waiting(Room *room)
{
    EACH_GUEST (guest, &room->guests) {
        if (guest->connection == NULL || guest->seat != NO_SEAT ||
            run_find(&party_of(room)->run, guest->id) == NULL)
            continue;
        heats_seat_latecomer(room, guest);
        if (guest->seat != NO_SEAT)
            room_note_change(room);
    }
}
