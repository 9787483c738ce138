/*
 * Where the core's time goes, and whether there is enough left for a newcomer. It goes by the
 * processor time that was used, so other programs on the machine keep nobody out by this. What
 * overload.h can shed counts only for what would be left of it.
 */
#pragma once

#include "server/hub/overload.h"

typedef enum Work {
    WORK_GAMES,      /* stepping and recording the rooms that people play in */
    WORK_IDLE_GAMES, /* and the others */
    WORK_PLAYERS,    /* sending to them */
    WORK_SPECTATORS,
    WORK_OTHER, /* all that happens outside a tick, such as reading */
    WORK_KINDS,
} Work;

typedef enum Newcomer {
    NEWCOMER_PLAYER, /* to a room that is open */
    NEWCOMER_SPECTATOR,
    NEWCOMER_ROOM,
    NEWCOMER_IDLE_ROOM, /* which is opened only to watch its bots */
} Newcomer;

/* All zeroes has spent nothing. Shares are of the core, as they would be with nothing shed. */
typedef struct Budget {
    double charged_ms; /* on the processor's clock */
    double opened_ms;  /* of this window */
    double spent_ms[WORK_KINDS];
    double shares[WORK_KINDS];
    double growth;   /* what young games will yet add */
    double promised; /* to those who came too lately to have been measured */
} Budget;

/* All the processor time since the last charge went on this work, which was `thinned` times less
 * than was asked for. With 0 it is written off. */
void budget_charge(Budget *budget, Work work, uint32_t thinned, double cpu_ms);
/* Closes a window. `youth` is the share of all players who are in games that have just begun. */
void budget_review(Budget *budget, double youth, double now_ms);

bool budget_affords(const Budget *budget, Newcomer newcomer);
/* Sets something aside for a client and its bots, until the next review. */
void budget_promise(Budget *budget, bool plays, uint32_t bots);
