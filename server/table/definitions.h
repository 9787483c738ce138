/* What a table is given and gives back. table.h says how to use one. */
#pragma once

#include "common/setup.h"

enum {
    NO_SEAT = -1,
    MAX_PATCH_BYTES = 32 * 1024, /* in one tick; past that, clients keep what they were sent */
    MAX_LEAVERS = 32,            /* past these, the lowest score gives way */
};

typedef struct Table Table;
typedef struct Guard Guard;

/* How late an input may be and still act at its own tick. Zero forgives nothing. */
typedef struct Forgiveness {
    uint32_t ticks;  /* of lateness, at most MAX_OPEN_TICKS */
    uint32_t budget; /* ticks that one player may have stepped again in a second */
} Forgiveness;

typedef struct TableDef {
    const World *world;
    Bytes content; /* empty for the world's default; it must outlive the table */
    uint32_t seats;
    int64_t tick; /* of the room */
    Forgiveness forgiveness;
    const void *state; /* to go on from, with table_archive; or NULL to deal from the next two */
    const Setup *setup;
    uint32_t seed;
    bool is_panel;  /* of a game at several tables; the next two are then for Panels.divide */
    uint32_t crowd; /* its players */
    uint32_t number;
    Guard *guard;     /* NULL to call the world with no guard */
    const void *room; /* tells the guard which tables belong together */
    bool halted;      /* with `state`: the game has failed, and its world is not to be called */
} TableDef;

typedef enum Occupant {
    OCCUPANT_NONE,
    OCCUPANT_PERSON,
    OCCUPANT_BOT,
} Occupant;

/* Someone who gave up a seat in this game, and stays in its result. */
typedef struct Leaver {
    uint32_t guest; /* 0 for a bot */
    uint32_t seat, team, score, banked;
} Leaver;

typedef struct Headcount {
    uint32_t people, bots;
    uint32_t free; /* how many newcomers would get a seat */
} Headcount;

typedef struct TableTick {
    const World *world;
    const void *state;
    int64_t tick;
    bool begins_stream;  /* the game has been dealt since the last */
    uint32_t open_ticks; /* for which a late input may still change a tick */
    Bytes patches;       /* notes that correct earlier ticks */
    bool roster_changed;
} TableTick;
