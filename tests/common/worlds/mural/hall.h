/* One game of Mural at real tables, played by simulated people who see it 200 ms late. */
#pragma once

#include "common/worlds/breakout/mural/mural.h"
#include "server/table/table.h"
#include "tests/common/worlds/fairness/hand.h"

typedef enum Manner {
    MANNER_ORDINARY,
    MANNER_CAREFUL,
    MANNER_SLOPPY,
    MANNER_STILL,
    MANNER_SWEEPING,
    MANNER_AWAY,
} Manner;

enum {
    HALL_MAX_PLAYERS = 1024,
    HALL_REACTION_TICKS = TICKS_PER_SECOND / 5,
};

typedef struct HallPlayer {
    Manner manner;
    uint32_t table;
    int seat;
    Hand hand;
    double goals[HALL_REACTION_TICKS]; /* what they have seen, and not yet acted on */
    double sweep_phase, sweep_ticks;
    uint32_t saves, wait, longest_wait; /* in ticks without a save */
} HallPlayer;

typedef struct Hall {
    uint32_t table_count, player_count;
    Table *tables[MAX_PANELS];
    HallPlayer players[HALL_MAX_PLAYERS];
} Hall;

typedef struct HallDef {
    uint32_t players, seed, teams;
    uint32_t seconds;      /* 0 for the default */
    const Manner *manners; /* for each player; NULL for all ordinary */
} HallDef;

void hall_open(Hall *hall, HallDef def);
void hall_close(Hall *hall);
/* One tick. False once the game is over. */
bool hall_step(Hall *hall);

static inline Mural *hall_state(const Hall *hall, uint32_t table)
{
    return (Mural *)table_state(hall->tables[table]);
}

uint32_t hall_score(const Hall *hall, uint32_t player);
/* The player's cell among all of the wall's. */
uint32_t hall_cell(const Hall *hall, uint32_t player);
