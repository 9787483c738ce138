#include "server/room/party/flow.h"

#include <stdio.h>
#include <string.h>

#include "server/room/access.h"
#include "server/room/party/heats.h"
#include "server/room/party/points.h"
#include "server/room/party/votes.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

static void enter(Room *room, PartyPhase phase, uint32_t seconds)
{
    Party *party = party_of(room);
    party->phase = phase;
    party->ticks_left = seconds * TICKS_PER_SECOND;
    party->paused = false;
    room->epoch++;
}

void party_run_id(const Room *room, uint32_t number, char id[PARTY_ID_SIZE])
{
    char label[32];
    snprintf(label, sizeof label, "results %u", number);
    access_make_id(room, label, id);
}

/* Runs count from 1, so the series' id is no run's. */
void party_name_run(Room *room)
{
    RunInfo *info = room->run = &party_of(room)->info;
    party_run_id(room, info->number, info->id);
    party_run_id(room, 0, info->series);
}

static void remember_run(Party *party)
{
    EarlierRun run = {.number = party->info.number, .guests = party->run.count};
    text_copy(run.title, sizeof run.title, party->run.title);
    if (party->earlier.size == MAX_EARLIER_RUNS * sizeof run)
        buffer_drop(&party->earlier, sizeof run);
    buffer_add(&party->earlier, (Bytes){(const uint8_t *)&run, sizeof run});
}

void party_return_to_waiting(Room *room)
{
    Party *party = party_of(room);
    if (party->info.has_results)
        remember_run(party);
    party->info.has_results = false;
    run_clear(&party->run);
    room_clear_results(room);
    votes_clear(party);
    party->round = party->heat = party->heats = 0;
    enter(room, PARTY_WAITING, 0);
    party_recount(room);
    heats_deal_table(room);
}

void party_recount(Room *room)
{
    Party *party = party_of(room);
    const PartyOptions *options = &party->options;
    room->options.listed = options->listed;
    party->info.lists_heats = options->listed && !digest_is_set(&room->access.password);
    room->options.automatic = options->automatic;
    room->options.skill = options->skill;
    text_copy(room->options.title, sizeof room->options.title, options->title);
    room->options.title_size = (uint32_t)strlen(options->title);
    if (party->phase != PARTY_FINISHED)
        text_copy(party->run.title, sizeof party->run.title, options->title);
    if (party->phase == PARTY_WAITING)
        options_fit_plan(&party->options, room->environment->worlds, party_guests_at_hand(room));
    heats_update(room);
}

void party_enter_run(Room *room, const Guest *guest)
{
    RunRow *row = run_enter(&party_of(room)->run, guest->id);
    text_copy(row->name, sizeof row->name, guest->name);
    row->team = guest->team;
}

/* False if nobody is left to play one in this round. */
static bool begin_heat(Room *room)
{
    if (!heats_deal_next(room))
        return false;
    enter(room, PARTY_INTRO, party_of(room)->options.intro_seconds);
    return true;
}

static void begin_round(Room *room, uint32_t round)
{
    Party *party = party_of(room);
    party->phase = PARTY_INTRO;
    party->round = round;
    party->heat = 0;
    party->heats = 1;
    EACH_ROW (row, &party->run)
        row->heat = 0;
    begin_heat(room);
}

/* Those who have left, or who never came to the last run, have no part in the next. */
static void forget_those_who_have_gone(Room *room)
{
    const Run *run = &party_of(room)->run;
    for (uint32_t i = room->guests.count; i-- > 0;) {
        Guest *guest = &room->guests.all[i];
        bool never_came = run_find(run, guest->id) == NULL && !guest_is_at_hand(room, guest);
        if (!guest->removed && (guest->left || never_came))
            room_forget(room, guest);
    }
}

void party_start(Room *room)
{
    Party *party = party_of(room);
    if (party->phase == PARTY_FINISHED) {
        forget_those_who_have_gone(room);
        party_return_to_waiting(room);
        room_even_teams(room, party->options.teams, guest_is_at_hand);
    }
    party_recount(room);
    votes_heed(party);
    party->info.number++;
    party->info.version++;
    party_name_run(room);
    EACH_GUEST (guest, &room->guests) {
        if (guest->connection != NULL)
            party_enter_run(room, guest);
    }
    begin_round(room, 0);
}

static void finish(Room *room)
{
    Party *party = party_of(room);
    for (uint32_t i = party->run.count; i-- > 0;) {
        if (party->run.rows[i].hidden)
            run_delete(&party->run, party->run.rows[i].guest);
    }
    party->heats = party->heat;
    party->info.version++;
    votes_clear(party);
    enter(room, PARTY_FINISHED, 0);
    room_note_change(room);
}

static void begin_play(Room *room)
{
    Party *party = party_of(room);
    heats_unseat_the_absent(room);
    heats_update(room);
    /* A heat whose guests are all away would only keep the others waiting. */
    if (table_people(first_table(room)) != 0 || party->heat == party->heats || !begin_heat(room))
        enter(room, PARTY_PLAY, 0);
}

void party_go_on(Room *room)
{
    Party *party = party_of(room);
    if (party->phase == PARTY_INTRO) {
        begin_play(room);
    } else if (!begin_heat(room)) {
        if (party->round + 1 < party->options.plan.count) {
            votes_heed(party);
            begin_round(room, party->round + 1);
        } else {
            finish(room);
        }
    }
    room_note_change(room);
}

static bool round_has_counted(const Party *party)
{
    EACH_ROW (row, &party->run) {
        if (row->points[party->round] > 0)
            return true;
    }
    return false;
}

/* Those whose heat will not be played get what an average one would have given them. */
static void drop_later_heats(Party *party, bool compensated)
{
    EACH_ROW (row, &party->run) {
        if (row->heat > party->heat) {
            row->points[party->round] = compensated ? MIDDLE_POINTS : 0;
            row->heat = 0;
        }
    }
    party->heats = party->heat;
    party->info.version++;
}

/* A world with no clock of its own does not say when its countdown ends, so there a point counts as
 * play too. */
static bool play_has_begun(const Room *room)
{
    const WorldBase *base = table_state(first_table(room));
    if (room->world->seconds > 0)
        return world_ticks_played(base) > 0;
    bool begun = base->tick > COUNTDOWN_TICKS || world_outcome(room->world, base).over;
    for (uint32_t i = 0; i < base->player_count; i++)
        begun |= base->players[i].score > 0;
    return begun;
}

/* A heat that ends in its intro lists only its guests, as equals. */
static void mark_as_skipped(const Room *room, GameResult *result)
{
    *result = (GameResult){.world = result->world, .skipped = true};
    EACH_GUEST (guest, &room->guests) {
        if (guest->seat == NO_SEAT)
            continue;
        Placing *row = &result->places[result->count++];
        *row = (Placing){.player = (uint32_t)guest->seat, .guest = guest->id, .place = 1};
        text_copy(row->name, sizeof row->name, guest->name);
    }
}

/* Whoever had a seat and was away for all of the play may still have a later heat. */
static void free_those_who_missed_it(Party *party, const GameResult *result)
{
    EACH_ROW (row, &party->run) {
        bool played = false;
        for (uint32_t i = 0; i < result->count; i++)
            played |= result->places[i].guest == row->guest;
        if (row->heat == party->heat && !played)
            row->heat = 0;
    }
}

/* One that ends before its play has begun is not stored. */
static void end_heat(Room *room, Ending ending)
{
    Party *party = party_of(room);
    bool skipped = table_state(first_table(room))->tick == 0, is_stored = play_has_begun(room);
    if (!is_stored)
        table_discard_game(first_table(room));
    GameResult *result = room_finish_game(room, 0, true);
    if (skipped)
        mark_as_skipped(room, result);
    result->round = party->round + 1;
    result->heat = party->heat;

    bool is_last = ending != ENDING_HEAT || party->heat == party->heats;
    bool counts = !skipped || !is_last || round_has_counted(party);
    if (counts)
        points_award(result, party->heats);
    for (const Placing *row = result->places; row < result->places + result->count; row++) {
        if (row->guest != 0)
            run_enter(&party->run, row->guest)->points[party->round] = row->points;
    }
    free_those_who_missed_it(party, result);
    if (is_stored)
        run_add_heat(&party->run, result);
    if (ending != ENDING_HEAT)
        drop_later_heats(party, counts);
    party->info.has_results |= is_stored;
    party->info.version++;
    table_hold(first_table(room), true);
    enter(room, PARTY_RESULTS, party->options.result_seconds);
    room_seal_result(room, 0);
}

void party_game_ended(Room *room, uint32_t table)
{
    (void)table;
    if (party_of(room)->phase == PARTY_PLAY)
        end_heat(room, ENDING_HEAT);
}

void party_end(Room *room, Ending ending)
{
    Party *party = party_of(room);
    bool shows_result = party->phase == PARTY_RESULTS;
    if (party->phase == PARTY_INTRO || party->phase == PARTY_PLAY)
        end_heat(room, ending);
    else if (shows_result && ending != ENDING_HEAT)
        drop_later_heats(party, round_has_counted(party));
    if (ending == ENDING_PARTY)
        finish(room);
    else if (shows_result)
        party_go_on(room);
}

bool party_is_deserted(const Room *room)
{
    const Party *party = party_of(room);
    return party_is_under_way(party) &&
           (party->settling_ticks > 0 || (party->run.count > 0 && room->guests.connected == 0));
}

bool party_is_timed(const Party *party)
{
    return party->phase == PARTY_PLAY || (party_is_under_way(party) && party->options.automatic);
}

uint32_t party_ticks_left(const Room *room)
{
    const WorldBase *base = table_state(first_table(room));
    if (party_of(room)->phase != PARTY_PLAY)
        return party_of(room)->ticks_left;
    return base->contest.last_tick > base->tick ? base->contest.last_tick - base->tick : 0;
}

static void wait_for_guests(Room *room)
{
    Party *party = party_of(room);
    bool all_back = true;
    EACH_GUEST (guest, &room->guests)
        all_back &= !guest->expected;
    party->settling_ticks = all_back ? 0 : party->settling_ticks - 1;
    if (party->settling_ticks > 0)
        return;
    EACH_GUEST (guest, &room->guests)
        guest->expected = false;
    room->revision++;
}

void party_before_step(Room *room)
{
    Party *party = party_of(room);
    if (party->settling_ticks > 0)
        wait_for_guests(room);
    bool runs = !party_is_deserted(room) && !party->paused && party_is_timed(party);
    if (runs && party->phase != PARTY_PLAY && (party->ticks_left == 0 || --party->ticks_left == 0))
        party_go_on(room);

    Table *table = first_table(room);
    bool steps = runs && party->phase == PARTY_PLAY;
    if (steps && table_is_held(table)) {
        if (table_state(table)->tick == 0)
            room_begin_game(room, 0);
        else
            world_resume(room->world, table_state(table));
        room->revision++;
    }
    table_hold(table, !steps);
}
