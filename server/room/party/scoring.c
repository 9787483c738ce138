#include "server/room/party/scoring.h"

#include <stdlib.h>

#include "server/room/panels.h"
#include "server/room/party/awards.h"
#include "server/room/party/points.h"
#include "server/room/tables.h"

/* A world with no clock of its own does not say when its countdown ends, so there a point counts as
 * play too. */
static bool play_has_begun(const Room *room, uint32_t table)
{
    const WorldBase *base = table_state(room->tables[table].table);
    if (room->world->seconds > 0)
        return world_ticks_played(base) > 0;
    bool begun =
        base->tick > COUNTDOWN_TICKS || table_outcome(room->tables[table].table, NULL).over;
    for (uint32_t i = 0; i < base->player_count; i++)
        begun |= base->players[i].score > 0;
    return begun;
}

/* A heat that ends in its intro, or by a fault, lists only its guests, as equals. */
static void mark_as_skipped(const Room *room, const Table *table, GameResult *result)
{
    *result = (GameResult){.world = result->world, .skipped = true, .failed = result->failed};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (table_guest(table, seat) == 0)
            continue;
        Placing *row = &result->places[result->count++];
        *row = (Placing){.player = (uint32_t)seat, .guest = table_guest(table, seat), .place = 1};
        text_copy(row->name, sizeof row->name, guests_find(&room->guests, row->guest)->name);
    }
}

/* One that ends before its play has begun is not stored. */
void scoring_end_heat(Room *room, uint32_t index)
{
    Table *table = room->tables[index].table;
    if (!play_has_begun(room, index))
        table_discard_game(table);
    GameResult *result = room_finish_game(room, index, true);
    if (table_state(table)->tick == 0 || result->failed)
        mark_as_skipped(room, table, result);
    result->round = party_of(room)->round + 1;
    result->heat = room_has_panels(room) ? 1 : index + 1;
    table_hold(table, true);
}

static void award(Party *party, Rivals rivals, uint32_t heats)
{
    points_award(rivals, heats);
    uint64_t sum = points_sum_of_scores(rivals);
    for (uint32_t i = 0; i < rivals.count; i++) {
        const Placing *placing = rivals.rows[i];
        RunRow *row = run_find(&party->run, placing->guest);
        if (row == NULL)
            continue;
        row->points[party->round] = placing->points;
        row->margin += points_margin(rivals, sum, placing);
    }
}

static void award_heats(Room *room)
{
    for (uint32_t table = 0; table < room->table_count; table++) {
        GameResult *result = room->tables[table].result;
        Placing *rows[MAX_PLACINGS];
        for (uint32_t i = 0; i < result->count; i++)
            rows[i] = &result->places[i];
        award(party_of(room), (Rivals){result, rows, result->count}, room->table_count);
    }
}

static void award_panels(Room *room)
{
    Rivals rivals = {.result = room->tables[0].result};
    rivals.rows = room_rank_panels(room, &rivals.count);
    award(party_of(room), rivals, 1);
    free(rivals.rows);
}

/* The first table whose game has not failed, or `table_count`. */
static uint32_t first_sound_table(const Room *room)
{
    uint32_t table = 0;
    while (table < room->table_count && room->tables[table].result->failed)
        table++;
    return table;
}

/* Panels are one game, so a fault in one of them fails them all. */
static void end_heats(Room *room)
{
    bool has_failed = false;
    for (uint32_t table = 0; table < room->table_count; table++) {
        if (!table_is_finished(room->tables[table].table))
            scoring_end_heat(room, table);
        has_failed |= room->tables[table].result->failed;
    }
    for (uint32_t table = 0; table < room->table_count && has_failed && room_has_panels(room);
         table++) {
        table_fail(room->tables[table].table);
        scoring_end_heat(room, table);
    }
}

void scoring_end_round(Room *room)
{
    Party *party = party_of(room);
    end_heats(room);
    uint32_t sound = first_sound_table(room);
    bool has_sound = sound < room->table_count;
    /* A round that is skipped in its intro gives nothing, unless some have played it before. */
    bool counts = has_sound && table_state(room->tables[sound].table)->tick > 0;
    EACH_ROW (row, &party->run)
        counts |= row->points[party->round] > 0;
    for (uint32_t table = 0; table < room->table_count; table++)
        awards_count_heat(&party->run, room->tables[table].result);
    if (room_has_panels(room)) {
        room_unite_results(room);
        if (counts)
            award_panels(room);
        room_list_leaders(room);
    } else if (counts) {
        award_heats(room);
    }
    if (has_sound && play_has_begun(room, sound)) {
        if (sound == 0)
            run_add_heat(&party->run, room->tables[0].result);
        party->info.has_results = true;
    }
    run_update_places(&party->run);
    awards_note_places(&party->run, party->round);
    party->info.version++;
}
