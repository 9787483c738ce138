/*
 * One run of a party, from Start to the podium: a row for each guest who was there for it, and the
 * heats that were recorded. At the podium it is sealed. From then on nothing in it changes, but for
 * a name that a host or the operator replaces.
 */
#pragma once

#include "server/room/definitions.h"

enum {
    MAX_PAST_HEATS = 256, /* past these, the oldest is forgotten */
    MAX_RUN_TALLIES = 4,  /* of different names; the games' further ones get no award */
    /* For a party that was stored while heats took turns: its guest plays after this heat. */
    LATER_HEAT = UINT16_MAX,
};

typedef struct RunRow {
    uint32_t guest;
    char name[NAME_SIZE];
    uint32_t team;
    uint32_t points[MAX_ROUNDS]; /* by round; 0 for one that they have not played */
    uint32_t heat;               /* theirs in this round, from 1; 0 for none yet */
    uint32_t margin; /* breaks ties: their scores so far, each in thousandths of its table's mean */
    bool won_lot;    /* at the podium, for a first place that was still shared */
    uint32_t place;  /* from 1, by run_update_places */
    bool hidden;     /* they were removed during the run, and may be let back in */
    uint32_t lowest_place; /* that they have had after a round of theirs */
    uint32_t tallies[MAX_RUN_TALLIES];
} RunRow;

/* A world's NamedTally. */
typedef struct GuestTally {
    char name[TALLY_NAME_SIZE], title[TALLY_TITLE_SIZE];
} GuestTally;

typedef struct PastHeat {
    const World *world;
    uint32_t round, heat;
    char replay[REPLAY_ID_SIZE];
} PastHeat;

typedef struct Run {
    uint32_t order[MAX_ROUNDS]; /* the plan's rounds, as votes have reordered them */
    char title[TITLE_SIZE];
    uint32_t count, past_count;
    uint32_t scorers; /* the rows that have points and are not hidden */
    RunRow *rows;     /* in order of guest */
    PastHeat *past;
    GuestTally tallies[MAX_RUN_TALLIES];
} Run;

#define EACH_ROW(row, run) for (RunRow * (row) = (run)->rows; (row) != run_end(run); (row)++)

static inline const RunRow *run_end(const Run *run)
{
    return run->count > 0 ? run->rows + run->count : run->rows;
}

/* Frees what it holds, and leaves a run that has not begun. */
void run_clear(Run *run);

/* A pointer to a row lasts until one is added or deleted. NULL if there is none. */
RunRow *run_find(const Run *run, uint32_t guest);
/* Finds the row, or adds one with no points. */
RunRow *run_enter(Run *run, uint32_t guest);
/* Does nothing for a guest who has no row. */
void run_delete(Run *run, uint32_t guest);
void run_add_heat(Run *run, const GameResult *result);

uint32_t run_row_points(const RunRow *row);
/* The mean of its guests' points, in the rounds that have a bit in `rounds`. */
uint32_t run_team_points(const Run *run, uint32_t team, uint32_t rounds);

/* The rows that are not hidden, best first and then by arrival. The caller frees the array. */
RunRow **run_rank(const Run *run, uint32_t *count);
/* Call it when points have changed, or a row that has some has come or gone. Rows that are equal in
 * points and margin share a place. */
void run_update_places(Run *run);
/* Gives a first place that is shared to one of those who share it. */
void run_draw_lot(Run *run, uint32_t random);

void run_archive(Run *run, Archive *archive, const World *const *worlds);
void run_archive_heats(Run *run, Archive *archive, const World *const *worlds);
void run_row_archive_points(RunRow *row, Archive *archive);
