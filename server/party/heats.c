#include "server/party/heats.h"

#include "common/random.h"

/* The guests who have yet to be dealt in, and how many of them each heat to come has. */
typedef struct Lineup {
    uint32_t count, heats;
    Guest *guests[MAX_GUESTS];
    uint32_t sizes[MAX_GUESTS];
} Lineup;

uint32_t heats_guests_at_hand(const Party *party)
{
    uint32_t count = 0;
    EACH_GUEST (guest, &party->guests)
        count += guest_can_play(guest);
    return count;
}

static bool has_been_dealt(const Party *party, const Guest *guest)
{
    return guest->heat != 0 && guest->heat <= party->heat;
}

/* By team, so that dealing in turn gives each heat its share of each. Within a team the order is
 * new in each round, so that nobody always plays last, or against the same rivals. */
static uint64_t dealing_order(const Party *party, const Guest *guest)
{
    uint32_t stream = party->run * MAX_ROUNDS + party->round;
    return (uint64_t)guest->team << 32 | random_bits(party->seed, stream, guest->number);
}

static void line_up(Party *party, Lineup *lineup)
{
    EACH_GUEST (guest, &party->guests) {
        if (has_been_dealt(party, guest))
            continue;
        if (!guest_can_play(guest)) {
            guest->heat = 0;
            continue;
        }
        uint64_t order = dealing_order(party, guest);
        uint32_t i = lineup->count++;
        for (; i > 0 && dealing_order(party, lineup->guests[i - 1]) > order; i--)
            lineup->guests[i] = lineup->guests[i - 1];
        lineup->guests[i] = guest;
    }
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
        Guest *guest = lineup->guests[i];
        if (guest->heat == 0)
            continue;
        uint32_t heat = guest->heat - first_heat;
        if (heat < lineup->heats && lineup->sizes[heat] < share + (spare > 0))
            spare -= ++lineup->sizes[heat] > share;
        else
            guest->heat = 0;
    }
}

void heats_schedule(Party *party)
{
    if (!party_is_under_way(party) || party->heat == party->heats)
        return;
    Lineup lineup = {0};
    line_up(party, &lineup);
    lineup.heats = lineup.count > 0 ? options_heats(party_round(party), lineup.count) : 0;
    party->heats = party->heat + lineup.heats;
    if (lineup.heats == 0)
        return;
    keep_places(&lineup, party->heat + 1);
    for (uint32_t i = 0; i < lineup.count; i++) {
        if (lineup.guests[i]->heat == 0) {
            uint32_t heat = smallest_heat(&lineup);
            lineup.sizes[heat]++;
            lineup.guests[i]->heat = party->heat + 1 + heat;
        }
    }
}

const Guest *heats_guest_in_seat(const Party *party, uint32_t seat)
{
    EACH_GUEST (guest, &party->guests) {
        if (guest->seated && guest->seat == seat)
            return guest;
    }
    return NULL;
}

static void seat(Party *party, Guest *guest)
{
    for (uint32_t seat = 0; seat < party_round(party)->seats && !guest->seated; seat++) {
        if (heats_guest_in_seat(party, seat) == NULL) {
            guest->seated = true;
            guest->seat = seat;
            guest->heat = party->heat;
        }
    }
}

bool heats_deal_next(Party *party)
{
    heats_schedule(party);
    /* A round's first heat is dealt even to bots alone. */
    if (party->heats == 0)
        party->heats = 1;
    if (party->heat == party->heats)
        return false;
    party->heat++;
    EACH_GUEST (guest, &party->guests)
        guest->seated = guest->late = false;
    EACH_GUEST (guest, &party->guests) {
        if (guest->heat == party->heat)
            seat(party, guest);
    }
    return true;
}

void heats_seat_returner(Party *party, Guest *guest)
{
    if (party->phase == PARTY_INTRO && party->heat == party->heats && guest->heat == 0 &&
        !guest->late)
        seat(party, guest);
}

uint32_t heats_bots(const Party *party)
{
    if (party->phase == PARTY_WAITING)
        return 0;
    uint32_t seated = 0;
    EACH_GUEST (guest, &party->guests)
        seated += guest->seated;
    uint32_t least = round_least_players(party_round(party), party->options.teams);
    uint32_t missing = least > seated ? least - seated : 0;
    return missing > party->options.bots ? missing : party->options.bots;
}
