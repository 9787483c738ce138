/*
 * One game that is too large for a state is played at many tables, called panels. They step in the
 * same tick, and know of each other only by the parcels that they exchange:
 *
 *     a step of table 3, in tick T     `send` lists a parcel for table 4
 *     table 4, in tick T + delay       `receive` takes it, and then that tick is stepped
 *
 * No late input reaches back as far as the delay. So a parcel is certain when it is received, and
 * no panel ever rewinds another. A client is sent its own panel alone, and cannot predict a parcel.
 * Let a parcel take effect a client's lead after it is received, which is about 25 ticks, and the
 * player sees no correction.
 *
 * Where there are several tables, table 0 seats nobody. It is the one that is recorded, and that a
 * spectator is shown, so have the panels tell it what it needs to sum the game up.
 */
#pragma once

#include "common/memory.h"

enum {
    PARCEL_VALUES = 16,
    MAX_PARCELS = 320,     /* from one step */
    MAX_PARCEL_DELAY = 16, /* in ticks */
    MAX_PANELS = 128,      /* with table 0 */
};

/* A checkpoint holds the parcels that are on their way, so a released kind keeps its meaning. */
typedef struct Parcel {
    uint32_t to; /* a table, from 0 */
    uint32_t kind;
    int32_t values[PARCEL_VALUES];
} Parcel;

typedef struct ParcelList {
    uint32_t count;
    Parcel parcels[MAX_PARCELS];
} ParcelList;

/* Drops what does not fit. */
static inline void parcels_add(ParcelList *list, Parcel parcel)
{
    if (list->count < MAX_PARCELS)
        list->parcels[list->count++] = parcel;
}

typedef struct Panels {
    /* From 1 to MAX_PARCEL_DELAY. An input is forgiven only if it is less late than this. */
    uint32_t delay;
    /* How many tables so many players need, up to MAX_PANELS. With 1, the game is an ordinary one,
     * and none of the other functions is called. */
    uint32_t (*count)(uint32_t players);
    /* Turns a game that has just been started into one table of the game for so many players. */
    void (*divide)(void *state, uint32_t players, uint32_t table);
    /* How many players this table is laid out for. Latecomers may fill it up to `max_players`. */
    uint32_t (*places)(const void *state);
    /* Lists the parcels that the last step has sent. */
    void (*send)(const void *state, ParcelList *parcels);
    /* Returns false if there is no room for it now. It then comes again, one delay later. Its
     * values may come from a damaged checkpoint. */
    bool (*receive)(void *state, const Parcel *parcel);
    /* Optional. Teams are dealt to the tables in order, so that each has a part of the board.
     * Tables in a row that have the same band, such as those above one another, share their teams
     * alike. */
    uint32_t (*band)(const void *state);
} Panels;
