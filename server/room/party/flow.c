#include "server/room/party/flow.h"

#include <stdio.h>
#include <string.h>

#include "common/random.h"
#include "server/room/access.h"
#include "server/room/panels.h"
#include "server/room/party/heats.h"
#include "server/room/party/plan.h"
#include "server/room/party/scoring.h"
#include "server/room/party/votes.h"
#include "server/room/seating.h"
#include "server/room/tables.h"

enum {
    DEFAULT_FINALISTS = 8,
};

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
    party->round = 0;
    enter(room, PARTY_WAITING, 0);
    party_apply_options(room);
    heats_deal_tables(room, 1, 0);
}

/* Where not everyone has met, a plan that nobody chose ends on a final. */
static void plan_a_final(Party *party, bool is_crowded)
{
    PartyPlan *plan = &party->options.plan;
    Round *last = &plan->rounds[party->run.order[plan->count - 1]];
    if (plan->chosen || party->round + 1 == plan->count)
        return;
    if (is_crowded)
        last->best = last->seats < DEFAULT_FINALISTS ? last->seats : DEFAULT_FINALISTS;
    else if (party->phase == PARTY_WAITING)
        last->best = 0;
}

void party_recount(Room *room)
{
    Party *party = party_of(room);
    if (party->phase == PARTY_WAITING)
        plan_a_final(party, round_tables(party_round(party), room->guests.connected,
                                         room->environment->guard) > 1);
    else if (party_is_under_way(party))
        plan_a_final(party, room->table_count > 1);
}

void party_apply_options(Room *room)
{
    Party *party = party_of(room);
    const PartyOptions *options = &party->options;
    room->options.listed = options->listed;
    party->info.lists_heats = options->listed && !digest_is_set(&room->access.password);
    room->options.automatic = options->automatic;
    room->options.skill = options->skill;
    room->guest_options = options->guests;
    text_copy(room->options.title, sizeof room->options.title, options->title);
    room->options.title_size = (uint32_t)strlen(options->title);
    if (party->phase != PARTY_FINISHED)
        text_copy(party->run.title, sizeof party->run.title, options->title);
    if (party->phase == PARTY_WAITING)
        plan_fit(&party->options, room->environment->worlds);
    party_recount(room);
}

void party_enter_run(Room *room, const Guest *guest)
{
    RunRow *row = run_enter(&party_of(room)->run, guest->id);
    text_copy(row->name, sizeof row->name, guest->name);
    row->team = guest->team;
}

static void begin_round(Room *room, uint32_t round)
{
    Party *party = party_of(room);
    party->round = round;
    enter(room, PARTY_INTRO, party->options.intro_seconds);
    heats_deal(room);
    party_recount(room);
}

/* Those who have left, or who never came to the last run, have no part in the next. */
static void forget_those_who_have_gone(Room *room)
{
    const Run *run = &party_of(room)->run;
    for (uint32_t i = room->guests.count; i-- > 0;) {
        Guest *guest = &room->guests.all[i];
        bool never_came = run_find(run, guest->id) == NULL && !guest_is_at_hand(room, guest);
        if (!guest->removed && guest->queue_place == 0 && (guest->left || never_came))
            room_forget(room, guest);
    }
}

void party_start(Room *room)
{
    Party *party = party_of(room);
    if (party->phase == PARTY_FINISHED) {
        forget_those_who_have_gone(room);
        party_return_to_waiting(room);
        room_even_teams(room, party->options.teams, guest_takes_part);
    }
    votes_heed(party);
    party->info.number++;
    party->info.version++;
    party_name_run(room);
    EACH_GUEST (guest, &room->guests) {
        if (guest->connection != NULL && guest->queue_place == 0)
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
    if (party_is_under_way(party))
        run_draw_lot(&party->run, random_bits(party->seed, party->info.number, 0));
    party->info.version++;
    votes_clear(party);
    enter(room, PARTY_FINISHED, 0);
    room_note_change(room);
}

static bool has_later_heats(const Room *room)
{
    EACH_ROW (row, &party_of(room)->run) {
        if (row->heat == LATER_HEAT && !row->hidden &&
            guest_is_at_hand(room, guests_find(&room->guests, row->guest)))
            return true;
    }
    return false;
}

void party_go_on(Room *room)
{
    Party *party = party_of(room);
    if (party->phase == PARTY_INTRO) {
        heats_settle(room);
        enter(room, PARTY_PLAY, 0);
    } else if (has_later_heats(room)) {
        begin_round(room, party->round);
    } else if (party->round + 1 < party->options.plan.count) {
        votes_heed(party);
        begin_round(room, party->round + 1);
    } else {
        finish(room);
    }
    room_note_change(room);
}

static void end_round(Room *room)
{
    scoring_end_round(room);
    enter(room, PARTY_RESULTS, party_of(room)->options.result_seconds);
    for (uint32_t table = 0; table < room->table_count; table++)
        room_seal_result(room, table);
}

/* A table that ends early waits for the others, unless it is a panel that has failed. */
void party_game_ended(Room *room, uint32_t table)
{
    if (party_of(room)->phase != PARTY_PLAY)
        return;
    scoring_end_heat(room, table);
    room->revision++;
    bool ends_all = room_has_panels(room) && room->tables[table].result->failed;
    for (uint32_t other = room->table_count; other-- > 0 && !ends_all;) {
        if (!table_is_finished(room->tables[other].table))
            return;
    }
    end_round(room);
}

void party_skip(Room *room)
{
    if (party_is_playing(party_of(room)))
        end_round(room);
    else
        party_go_on(room);
}

void party_end(Room *room)
{
    if (party_is_playing(party_of(room)))
        end_round(room);
    finish(room);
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
    return party_of(room)->phase == PARTY_PLAY ? heats_ticks_left(room)
                                               : party_of(room)->ticks_left;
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

static void run_table(Room *room, uint32_t index, bool runs)
{
    Table *table = room->tables[index].table;
    bool steps = runs && !table_is_finished(table);
    if (steps && table_is_held(table)) {
        if (table_state(table)->tick == 0)
            room_begin_game(room, index);
        else
            table_resume(table);
        room->revision++;
    }
    table_hold(table, !steps);
}

void party_before_step(Room *room)
{
    Party *party = party_of(room);
    if (party->settling_ticks > 0)
        wait_for_guests(room);
    bool runs = !party_is_deserted(room) && !party->paused && party_is_timed(party);
    if (runs && party->phase != PARTY_PLAY && (party->ticks_left == 0 || --party->ticks_left == 0))
        party_go_on(room);
    if (party->phase == PARTY_PLAY && room->tick % (TICKS_PER_SECOND / 4) == 0)
        heats_seat_the_waiting(room);

    for (uint32_t table = 0; table < room->table_count; table++)
        run_table(room, table, runs && party->phase == PARTY_PLAY);
}
