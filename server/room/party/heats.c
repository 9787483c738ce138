#include "server/room/party/heats.h"

#include <stdlib.h>
#include <string.h>

#include "common/random.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

/* A level set that has gone since the party was planned leaves the world's default. */
void heats_deal_table(Room *room)
{
    const Party *party = party_of(room);
    const Round *round = party_round(party);
    EACH_GUEST (guest, &room->guests)
        room_unseat(room, guest, "round");
    Setup setup = round_setup(round, party->options.teams);
    /* Every heat of a round gets the same board. */
    TableDef table = {.world = round->world,
                      .content = room_find_content(room->environment, round->world, round->levels),
                      .seats = round->seats,
                      .setup = &setup,
                      .seed = random_bits(~party->seed, party->info.number, party->round)};
    room_deal(room, table, 1);
    RoomOptions *options = &room->options;
    text_copy(options->levels, sizeof options->levels, room->content.size > 0 ? round->levels : "");
    options->levels_size = (uint32_t)strlen(options->levels);
    options->bots = party_is_under_way(party) ? party->options.bots : 0;
    table_set_bots(first_table(room), options->bots, party->options.skill);
    table_hold(first_table(room), true);
}

/* A seat's number picks its colour, so the guest's own is best. */
static int seat_for(const Room *room, const Guest *guest, bool only_own)
{
    const Table *table = first_table(room);
    int own = (int)guest->colour, seats = (int)room->options.seats;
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

/* Seats those who are connected and whose heat is `heat`, as far as there is room. */
static void seat_guests(Room *room, uint32_t heat, const char *reason)
{
    const Party *party = party_of(room);
    bool in_teams = round_takes_teams(party_round(party), party->options.teams);
    for (int pass = 0; pass < 2; pass++) {
        EACH_ROW (row, &party->run) {
            Guest *guest = row->heat == heat ? guests_find(&room->guests, row->guest) : NULL;
            if (guest == NULL || guest->connection == NULL || guest->seat != NO_SEAT)
                continue;
            int seat = seat_for(room, guest, pass == 0);
            if (seat == NO_SEAT)
                continue;
            room_seat(room, guest, (Placement){.seat = seat}, in_teams ? (int)guest->team : NO_TEAM,
                      reason);
            row->heat = party->heat;
        }
    }
}

typedef struct LineupEntry {
    RunRow *row;
    uint64_t order;
} LineupEntry;

/* The guests who have yet to be dealt in, and how many of them each heat to come has. */
typedef struct Lineup {
    uint32_t count, heats;
    LineupEntry entries[MAX_GUESTS];
    uint32_t sizes[MAX_GUESTS];
} Lineup;

static int compare_entries(const void *left, const void *right)
{
    const LineupEntry *a = left, *b = right;
    return a->order != b->order ? (a->order < b->order ? -1 : 1) : (a->row < b->row ? -1 : 1);
}

/* By team, so that dealing in turn gives each heat its share of each. Within a team the order is
 * new in each round, so that nobody always plays last, or against the same rivals. False unless one
 * of them was a guest at the last deal. */
static bool line_up(Room *room, Lineup *lineup)
{
    const Party *party = party_of(room);
    uint32_t stream = party->info.number * MAX_ROUNDS + party->round;
    bool has_early_guest = false;
    EACH_ROW (row, &party->run) {
        const Guest *guest = guests_find(&room->guests, row->guest);
        if (guest == NULL || (row->heat != 0 && row->heat <= party->heat))
            continue;
        if (guest->connection == NULL && (row->heat == 0 || !guest_is_at_hand(room, guest))) {
            row->heat = 0;
            continue;
        }
        uint64_t order = (uint64_t)row->team << 32 | random_bits(party->seed, stream, row->guest);
        lineup->entries[lineup->count++] = (LineupEntry){row, order};
        has_early_guest |= row->guest <= party->dealt_id;
    }
    qsort(lineup->entries, lineup->count, sizeof(LineupEntry), compare_entries);
    return has_early_guest;
}

static uint32_t smallest_heat(const Lineup *lineup)
{
    uint32_t smallest = 0;
    for (uint32_t i = 1; i < lineup->heats; i++) {
        if (lineup->sizes[i] < lineup->sizes[smallest])
            smallest = i;
    }
    return smallest;
}

/* Guests keep their heat as long as it is to be played and holds no more than its share. */
static void keep_places(Lineup *lineup, uint32_t first_heat)
{
    uint32_t share = lineup->count / lineup->heats;
    uint32_t spare = lineup->count % lineup->heats;
    for (uint32_t i = 0; i < lineup->count; i++) {
        RunRow *row = lineup->entries[i].row;
        if (row->heat == 0)
            continue;
        uint32_t heat = row->heat - first_heat;
        if (heat < lineup->heats && lineup->sizes[heat] < share + (spare > 0))
            spare -= ++lineup->sizes[heat] > share;
        else
            row->heat = 0;
    }
}

/* A full last heat is followed by another for guests who were away, but not for newcomers, who
 * could else make a round go on for ever. */
static void schedule(Room *room, bool is_playing)
{
    Party *party = party_of(room);
    Lineup lineup = {0};
    bool has_early_guest = line_up(room, &lineup);
    if (party->heat == party->heats && !(is_playing && has_early_guest))
        return;
    lineup.heats = lineup.count > 0 ? options_heats(party_round(party), lineup.count) : 0;
    party->heats = party->heat + lineup.heats;
    if (lineup.heats == 0)
        return;
    keep_places(&lineup, party->heat + 1);
    for (uint32_t i = 0; i < lineup.count; i++) {
        if (lineup.entries[i].row->heat == 0) {
            uint32_t heat = smallest_heat(&lineup);
            lineup.sizes[heat]++;
            lineup.entries[i].row->heat = party->heat + 1 + heat;
        }
    }
}

void heats_update(Room *room)
{
    const Party *party = party_of(room);
    if (!party_is_under_way(party))
        return;
    bool is_playing = party->phase != PARTY_RESULTS;
    if (is_playing && !world_outcome(room->world, table_state(first_table(room))).over)
        seat_guests(room, 0, "seat");
    schedule(room, is_playing);
}

bool heats_deal_next(Room *room)
{
    Party *party = party_of(room);
    schedule(room, false);
    /* A round's first heat is dealt even to bots alone. */
    if (party->heats == 0)
        party->heats = 1;
    if (party->heat == party->heats)
        return false;
    party->heat++;
    party->dealt_id = room->guests.last_id;
    heats_deal_table(room);
    seat_guests(room, party->heat, "round");
    heats_unseat_the_absent(room);
    return true;
}

void heats_unseat_the_absent(Room *room)
{
    const Party *party = party_of(room);
    EACH_ROW (row, &party->run) {
        Guest *guest = guests_find(&room->guests, row->guest);
        if (row->heat == party->heat && guest != NULL && guest->connection == NULL) {
            room_unseat(room, guest, NULL);
            row->heat = 0;
        }
    }
}
