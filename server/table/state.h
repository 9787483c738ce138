/* The inside of a table, for this folder alone. */
#pragma once

#include "proto/protocol.h"
#include "server/table/inputs.h"
#include "server/table/rewind.h"

typedef struct SeatHolder {
    uint8_t occupant; /* an Occupant */
    uint32_t guest;
    uint32_t banked;               /* the score when the level began */
    uint32_t tallies[MAX_TALLIES]; /* the world's, unwrapped, as of a second ago at most */
} SeatHolder;

struct Table {
    const World *world;
    WorldBase *state; /* that of `rules` */
    Rules *rules;     /* points to `own_rules`, which a const table's calls may halt too */
    Rules own_rules;
    int64_t tick;
    uint32_t seats, bots;
    uint8_t skill;
    bool held, dealt, finished;
    bool roster_changed;
    uint32_t played;       /* a bit for each seat whose holder has been present during play */
    int64_t reseated_tick; /* the first whose state has the present holders */
    Forgiveness forgiveness;
    SeatHolder holders[MAX_SEATS];
    Rewind past;
    InputQueue inputs[MAX_SEATS];

    char game_id[REPLAY_ID_SIZE];
    uint32_t leaver_count;
    Leaver leavers[MAX_LEAVERS];
};

#define EACH_PLAYER(player, base)                                                                \
    for (Player * (player) = (base)->players; (player) < (base)->players + (base)->player_count; \
         (player)++)

#define EACH_LEAVER(leaver, table)                                     \
    for (__typeof__ (&(table)->leavers[0])(leaver) = (table)->leavers; \
         (leaver) < (table)->leavers + (table)->leaver_count; (leaver)++)
