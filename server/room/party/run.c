#include "server/room/party/run.h"

#include <math.h>
#include <stdlib.h>

#include "server/base/allocate.h"
#include "server/room/guests.h"

enum {
    MOST_POINTS = 1000, /* for one round, with room for other rules */
};

void run_clear(Run *run)
{
    free(run->rows);
    free(run->past);
    *run = (Run){0};
    for (uint32_t round = 0; round < MAX_ROUNDS; round++)
        run->order[round] = round;
}

/* Where that guest's row is, or would go. */
static uint32_t index_of(const Run *run, uint32_t guest)
{
    uint32_t low = 0;
    for (uint32_t high = run->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (run->rows[middle].guest < guest)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

RunRow *run_find(const Run *run, uint32_t guest)
{
    uint32_t index = index_of(run, guest);
    return index < run->count && run->rows[index].guest == guest ? &run->rows[index] : NULL;
}

RunRow *run_enter(Run *run, uint32_t guest)
{
    uint32_t index = index_of(run, guest);
    if (run_find(run, guest) == NULL) {
        run->rows = reallocate(run->rows, (run->count + 1) * sizeof *run->rows);
        ARRAY_INSERT(run->rows, run->count, index);
        run->rows[index] = (RunRow){.guest = guest, .place = run->scorers + 1};
    }
    return &run->rows[index];
}

void run_delete(Run *run, uint32_t guest)
{
    uint32_t index = index_of(run, guest);
    if (run_find(run, guest) != NULL)
        ARRAY_REMOVE(run->rows, run->count, index);
}

void run_add_heat(Run *run, const GameResult *result)
{
    if (run->past_count == MAX_PAST_HEATS)
        ARRAY_REMOVE(run->past, run->past_count, 0);
    run->past = reallocate(run->past, (run->past_count + 1) * sizeof *run->past);
    PastHeat *past = &run->past[run->past_count++];
    *past = (PastHeat){.world = result->world, .round = result->round, .heat = result->heat};
    text_copy(past->replay, sizeof past->replay, result->replay);
}

uint32_t run_row_points(const RunRow *row)
{
    uint32_t points = 0;
    for (size_t round = 0; round < MAX_ROUNDS; round++)
        points += row->points[round];
    return points;
}

uint32_t run_team_points(const Run *run, uint32_t team, uint32_t rounds)
{
    /* Round by round, so that a latecomer or an absentee costs the team nothing. */
    double total = 0;
    for (size_t round = 0; round < MAX_ROUNDS; round++) {
        if ((rounds >> round & 1) == 0)
            continue;
        uint32_t sum = 0, players = 0;
        EACH_ROW (row, run) {
            uint32_t points = row->team == team && !row->hidden ? row->points[round] : 0;
            sum += points;
            players += points > 0;
        }
        total += players > 0 ? (double)sum / players : 0;
    }
    return (uint32_t)lround(total);
}

static uint64_t merit(const RunRow *row)
{
    return (uint64_t)run_row_points(row) << 33 | (uint64_t)row->margin << 1 | row->won_lot;
}

static int best_first(const void *left, const void *right)
{
    const RunRow *a = *(RunRow *const *)left, *b = *(RunRow *const *)right;
    if (merit(a) != merit(b))
        return merit(a) > merit(b) ? -1 : 1;
    return a->guest < b->guest ? -1 : 1;
}

RunRow **run_rank(const Run *run, uint32_t *count)
{
    RunRow **ranked = allocate((run->count + 1) * sizeof(RunRow *));
    *count = 0;
    EACH_ROW (row, run) {
        if (!row->hidden)
            ranked[(*count)++] = row;
    }
    qsort(ranked, *count, sizeof(RunRow *), best_first);
    return ranked;
}

void run_update_places(Run *run)
{
    uint32_t count;
    RunRow **ranked = run_rank(run, &count);
    run->scorers = 0;
    for (uint32_t i = 0; i < count; i++) {
        ranked[i]->place =
            i > 0 && merit(ranked[i]) == merit(ranked[i - 1]) ? ranked[i - 1]->place : i + 1;
        run->scorers += merit(ranked[i]) > 0;
    }
    free(ranked);
}

void run_draw_lot(Run *run, uint32_t random)
{
    uint32_t count, first = 0;
    RunRow **ranked = run_rank(run, &count);
    while (first < count && merit(ranked[first]) > 0 && merit(ranked[first]) == merit(ranked[0]))
        first++;
    if (first > 1)
        ranked[random % first]->won_lot = true;
    free(ranked);
    run_update_places(run);
}

void run_row_archive_points(RunRow *row, Archive *archive)
{
    for (size_t round = 0; round < MAX_ROUNDS; round++)
        archive_number(archive, &row->points[round], MOST_POINTS);
}

void run_archive_heats(Run *run, Archive *archive, const World *const *worlds)
{
    archive_number(archive, &run->past_count, MAX_PAST_HEATS);
    if (archive_is_loading(archive))
        run->past = allocate((run->past_count + 1) * sizeof *run->past);
    for (uint32_t i = 0; i < run->past_count; i++) {
        PastHeat *past = &run->past[i];
        archive_world(archive, &past->world, worlds);
        archive_number(archive, &past->round, MAX_ROUNDS);
        archive_number(archive, &past->heat, UINT16_MAX);
        archive_text(archive, past->replay, sizeof past->replay);
        archive->failed |= past->world == NULL;
    }
}

void run_archive(Run *run, Archive *archive, const World *const *worlds)
{
    for (size_t round = 0; round < MAX_ROUNDS; round++)
        archive_number(archive, &run->order[round], MAX_ROUNDS - 1);
    archive_text(archive, run->title, sizeof run->title);
    archive_number(archive, &run->count, MAX_GUESTS + MAX_REMOVED_GUESTS + 1);
    if (archive_is_loading(archive))
        run->rows = allocate((run->count + 1) * sizeof *run->rows);
    EACH_ROW (row, run) {
        archive_number(archive, &row->guest, INT32_MAX);
        archive_text(archive, row->name, sizeof row->name);
        archive_number(archive, &row->team, MAX_TEAMS - 1);
        run_row_archive_points(row, archive);
        archive_number(archive, &row->heat, UINT16_MAX);
        archive_number(archive, &row->margin, UINT32_MAX);
        archive_flag(archive, &row->won_lot);
        archive_flag(archive, &row->hidden);
        archive_number(archive, &row->lowest_place, UINT32_MAX);
        for (int tally = 0; tally < MAX_RUN_TALLIES; tally++)
            archive_number(archive, &row->tallies[tally], UINT32_MAX);
        archive->failed |= row->guest <= (row > run->rows ? row[-1].guest : 0);
    }
    for (GuestTally *tally = run->tallies; tally < run->tallies + MAX_RUN_TALLIES; tally++) {
        archive_text(archive, tally->name, sizeof tally->name);
        archive_text(archive, tally->title, sizeof tally->title);
    }
    run_archive_heats(run, archive, worlds);
}
