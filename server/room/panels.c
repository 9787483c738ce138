#include "server/room/panels.h"

#include <stdlib.h>

#include "server/base/allocate.h"

bool room_panels_are_sound(const Room *room)
{
    const Panels *panels = room->world->panels;
    const WorldBase *first = table_state(first_table(room));
    bool sound = true, has_failed = false;
    for (uint32_t table = 0; table < room->table_count && panels != NULL; table++) {
        const Table *panel = room->tables[table].table;
        const WorldBase *base = table_state(panel);
        sound &= (table_places(panel) == 0) == (table == 0 && room_has_panels(room)) &&
                 base->tick == first->tick && base->contest.first_tick == first->contest.first_tick;
        has_failed |= table_has_failed(panel);
    }
    /* A game that has failed is not played on. */
    return sound || has_failed;
}

void room_deliver_parcels(Room *room)
{
    for (uint32_t table = 0; table < room->table_count; table++) {
        Bytes due = table_parcels_due(room->tables[table].table);
        for (size_t i = 0; i < due.size / sizeof(Parcel); i++) {
            const Parcel *parcel = (const Parcel *)due.data + i;
            if (parcel->to < room->table_count)
                table_deliver(room->tables[parcel->to].table, parcel);
        }
    }
}

static int compare_rows(const void *left, const void *right)
{
    const Placing *a = *(Placing *const *)left, *b = *(Placing *const *)right;
    return a->score != b->score ? (a->score > b->score ? -1 : 1) : (a->guest < b->guest ? -1 : 1);
}

Placing **room_rank_panels(const Room *room, uint32_t *count)
{
    Placing **rows = allocate((size_t)room->table_count * MAX_PLACINGS * sizeof(Placing *));
    *count = 0;
    for (uint32_t table = 1; table < room->table_count; table++) {
        GameResult *result = room->tables[table].result;
        for (uint32_t i = 0; i < result->count; i++)
            rows[(*count)++] = &result->places[i];
    }
    qsort(rows, *count, sizeof(Placing *), compare_rows);
    return rows;
}

static void add_up_teams(Room *room)
{
    GameResult *whole = room->tables[0].result;
    WorldBase totals = {.contest.team_count = whole->teams};
    for (uint32_t team = 0; team < whole->teams; team++) {
        for (uint32_t table = 0; table < room->table_count; table++)
            totals.contest.teams[team].score += room->tables[table].result->team_scores[team];
        whole->team_scores[team] = totals.contest.teams[team].score;
    }
    whole->outcome.winning_team = outcome_by_score(&totals).winning_team;
}

void room_unite_results(Room *room)
{
    GameResult *whole = room->tables[0].result;
    add_up_teams(room);
    uint32_t count;
    Placing **rows = room_rank_panels(room, &count);
    for (uint32_t i = 0; i < count; i++) {
        rows[i]->place = i > 0 && rows[i]->score == rows[i - 1]->score ? rows[i - 1]->place : i + 1;
        whole->row_scores[rows[i]->team] += rows[i]->score;
    }
    free(rows);
    whole->players = count;
    for (uint32_t table = 1; table < room->table_count; table++) {
        GameResult *part = room->tables[table].result;
        part->outcome = whole->outcome;
        memory_copy(part->team_scores, whole->team_scores, sizeof part->team_scores);
    }
}

void room_list_leaders(Room *room)
{
    GameResult *whole = room->tables[0].result;
    uint32_t count;
    Placing **rows = room_rank_panels(room, &count);
    for (whole->count = 0; whole->count < count && whole->count < MAX_SEATS; whole->count++)
        whole->places[whole->count] = *rows[whole->count];
    free(rows);
}
