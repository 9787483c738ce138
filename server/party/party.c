#include "server/party/party.h"

#include "common/random.h"
#include "server/base/allocate.h"
#include "server/party/heats.h"
#include "server/party/points.h"
#include "server/party/standings.h"

Party *party_create(const World *const *worlds, const PartyWish *wish, PartyKeys keys)
{
    Party *party = allocate(sizeof *party);
    party->worlds = worlds;
    party->options = wish->options;
    party->seed = keys.seed;
    text_copy(party->door.salt, sizeof party->door.salt, keys.salt);
    party->door.password = digest_of(keys.salt, wish->password);
    party->door.host_token = digest_of(keys.salt, keys.host_token);
    party_return_to_waiting(party);
    return party;
}

static void enter(Party *party, PartyPhase phase, uint32_t ticks)
{
    party->phase = phase;
    party->ticks_left = ticks;
    party->paused = false;
    party->revision++;
}

static void clear_votes(Party *party)
{
    memory_clear(party->votes, sizeof party->votes);
    party->ballot++;
}

static void clear_standings(Party *party)
{
    EACH_GUEST (guest, &party->guests) {
        memory_clear(guest->points, sizeof guest->points);
        guest->seated = false;
        guest->heat = 0;
    }
    memory_clear(&party->result, sizeof party->result);
    party->past_count = 0;
    party->round = party->heat = party->heats = 0;
}

void party_return_to_waiting(Party *party)
{
    clear_standings(party);
    clear_votes(party);
    party->deal++;
    enter(party, PARTY_WAITING, 0);
    party_recount(party);
}

void party_recount(Party *party)
{
    if (party->phase == PARTY_WAITING) {
        guests_even_teams(&party->guests, party->options.teams);
        options_fit_plan(&party->options, party->worlds, heats_guests_at_hand(party));
    }
    heats_schedule(party);
    party->revision++;
}

static uint32_t first_open_round(const Party *party)
{
    return party_is_under_way(party) ? party->round + 1 : 0;
}

static uint32_t earliest_twin(const Party *party, uint32_t round)
{
    const Round *rounds = party->options.plan.rounds;
    uint32_t twin = first_open_round(party);
    while (!round_equal(&rounds[twin], &rounds[round]))
        twin++;
    return twin;
}

bool party_offers(const Party *party, uint32_t round)
{
    return party->options.voting && party->phase != PARTY_FINISHED &&
           round >= first_open_round(party) && earliest_twin(party, round) == round;
}

/* Moves the round with most votes, or the earliest of those, up to be the next. */
static void heed_votes(Party *party)
{
    PartyPlan *plan = &party->options.plan;
    uint32_t next = first_open_round(party);
    uint32_t votes[MAX_ROUNDS] = {0};
    for (uint32_t round = next; round < plan->count && party->options.voting; round++)
        votes[earliest_twin(party, round)] += party->votes[round];
    uint32_t winner = next;
    for (uint32_t round = next; round < plan->count; round++) {
        if (votes[round] > votes[winner])
            winner = round;
    }
    Round chosen = plan->rounds[winner];
    memory_move(&plan->rounds[next + 1], &plan->rounds[next], (winner - next) * sizeof chosen);
    plan->rounds[next] = chosen;
    clear_votes(party);
}

static void begin_intro(Party *party)
{
    party->deal++;
    party->ticks_played = 0;
    enter(party, PARTY_INTRO, party->options.intro_seconds * TICKS_PER_SECOND);
}

static void begin_round(Party *party, uint32_t round)
{
    party->round = round;
    party->heat = 0;
    party->heats = 1;
    EACH_GUEST (guest, &party->guests)
        guest->heat = 0;
    begin_intro(party);
    heats_deal_next(party);
}

void party_start(Party *party)
{
    if (party->phase == PARTY_FINISHED)
        party_return_to_waiting(party);
    party_recount(party);
    heed_votes(party);
    party->run++;
    begin_round(party, 0);
}

static void finish(Party *party)
{
    party->heats = party->heat;
    party->standings_version++;
    clear_votes(party);
    enter(party, PARTY_FINISHED, 0);
}

void party_delete_results(Party *party)
{
    if (party->past_count > 0)
        standings_id(party, party->deleted_id);
    for (uint32_t i = party->guests.count; i-- > 0;) {
        Guest *guest = &party->guests.all[i];
        if (!guest->connected && !digest_is_set(&guest->host_token))
            guests_remove(&party->guests, guest);
    }
    party->ticks_played = 0;
    party_return_to_waiting(party);
    finish(party);
}

void party_go_on(Party *party)
{
    if (party->phase == PARTY_INTRO) {
        enter(party, PARTY_PLAY, round_ticks(party_round(party)));
    } else if (heats_deal_next(party)) {
        begin_intro(party);
    } else if (party->round + 1 < party->options.plan.count) {
        heed_votes(party);
        begin_round(party, party->round + 1);
    } else {
        finish(party);
    }
}

/* Those whose heat will not be played get what an average one would have given them. */
static void drop_later_heats(Party *party, bool compensated)
{
    EACH_GUEST (guest, &party->guests) {
        if (guest->heat > party->heat) {
            guest->points[party->round] = compensated ? MIDDLE_POINTS : 0;
            guest->heat = 0;
        }
    }
    party->heats = party->heat;
    party->standings_version++;
    party->revision++;
}

static bool round_has_counted(const Party *party)
{
    EACH_GUEST (guest, &party->guests) {
        if (guest->points[party->round] > 0)
            return true;
    }
    return false;
}

static void remember_heat(Party *party)
{
    const GameResult *result = &party->result;
    if (party->past_count == MAX_PAST_HEATS)
        ARRAY_REMOVE(party->past, party->past_count, 0);
    PastHeat *past = &party->past[party->past_count++];
    *past = (PastHeat){.world = result->world, .round = result->round, .heat = result->heat};
    text_copy(past->replay, sizeof past->replay, result->replay);
}

/* Whoever was kicked is left out, and those behind them move up. */
static void copy_result(Party *party, const GameResult *given)
{
    GameResult *result = &party->result;
    *result = *given;
    result->round = party->round + 1;
    result->heat = party->heat;
    result->count = 0;
    uint32_t previous_place = 0;
    for (const Placing *from = given->places; from < given->places + given->count; from++) {
        const Guest *guest = heats_guest_in_seat(party, from->player);
        if (from->left || (guest == NULL && !from->bot))
            continue;
        Placing *placing = &result->places[result->count++];
        *placing = *from;
        placing->place = from->place == previous_place ? placing[-1].place : result->count;
        previous_place = from->place;
        if (guest != NULL && !from->bot) {
            placing->guest = guest->number;
            text_copy(placing->name, sizeof placing->name, guest->name);
        }
    }
}

static void award_points(Party *party)
{
    GameResult *result = &party->result;
    points_award(result, party->heats);
    for (const Placing *placing = result->places; placing < result->places + result->count;
         placing++) {
        if (placing->guest != 0)
            guests_find(&party->guests, placing->guest)->points[party->round] = placing->points;
    }
}

void party_take_result(Party *party, const GameResult *result)
{
    Closing closing = party->closing;
    party->closing = CLOSING_NOTHING;
    bool is_last = closing != CLOSING_HEAT || party->heat == party->heats;
    bool counts = !result->skipped || !is_last || round_has_counted(party);
    copy_result(party, result);
    if (counts)
        award_points(party);
    if (!result->skipped && !result->unplayed)
        remember_heat(party);
    if (closing != CLOSING_HEAT)
        drop_later_heats(party, counts);
    party->standings_version++;
    enter(party, PARTY_RESULTS, party->options.result_seconds * TICKS_PER_SECOND);
    if (closing == CLOSING_PARTY)
        finish(party);
}

static void skip_unplayed_heat(Party *party)
{
    GameResult result = {.world = party_round(party)->world, .skipped = true};
    EACH_GUEST (guest, &party->guests) {
        if (guest->seated)
            game_result_add(&result, (Placing){.player = guest->seat, .place = 1});
    }
    party_take_result(party, &result);
}

void party_close(Party *party, Closing closing)
{
    if (!party_is_under_way(party)) {
        finish(party);
        return;
    }
    if (party->phase != PARTY_RESULTS) {
        party->closing = closing;
        if (party->ticks_played == 0)
            skip_unplayed_heat(party);
        return;
    }
    if (closing != CLOSING_HEAT)
        drop_later_heats(party, round_has_counted(party));
    if (closing == CLOSING_PARTY)
        finish(party);
    else
        party_go_on(party);
}

bool party_is_deserted(const Party *party)
{
    const GuestList *guests = &party->guests;
    return party_is_under_way(party) &&
           (party->settling_ticks > 0 || (guests->count > 0 && guests_connected(guests) == 0));
}

bool party_is_timed(const Party *party)
{
    return party->phase == PARTY_PLAY || (party_is_under_way(party) && party->options.automatic);
}

static void wait_for_guests(Party *party)
{
    bool all_back = guests_connected(&party->guests) == heats_guests_at_hand(party);
    party->settling_ticks = all_back ? 0 : party->settling_ticks - 1;
    party->revision += party->settling_ticks == 0;
}

static void count_absences(Party *party)
{
    bool lapsed = false;
    EACH_GUEST (guest, &party->guests) {
        if (!guest->connected && guest_can_play(guest))
            lapsed |= ++guest->away_ticks == BRIEF_ABSENCE_TICKS;
    }
    if (lapsed)
        party_recount(party);
}

static bool play_tick(Party *party, const void *state)
{
    const Round *round = party_round(party);
    uint32_t ticks_left = round_ticks_left(round, state, party->ticks_played);
    party->revision += ticks_left != party->ticks_left;
    party->ticks_left = ticks_left;
    if (ticks_left == 0) {
        party_close(party, CLOSING_HEAT);
        return false;
    }
    party->ticks_left--;
    party->ticks_played++;
    return true;
}

bool party_tick(Party *party, const void *state)
{
    if (party->settling_ticks > 0) {
        wait_for_guests(party);
        return false;
    }
    if (party_is_deserted(party))
        return false;
    count_absences(party);
    if (party->paused || !party_is_timed(party))
        return false;
    if (party->phase == PARTY_PLAY)
        return play_tick(party, state);
    if (party->ticks_left == 0 || --party->ticks_left == 0)
        party_go_on(party);
    return false;
}

uint32_t party_game_seed(const Party *party)
{
    return random_bits(~party->seed, party->run, party->round);
}
