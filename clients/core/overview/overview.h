/*
 * A big screen's view of every table of a party. It lives beside the Client that holds the
 * connection, and is given the same messages:
 *
 *     Overview *overview = overview_create(allocate_zeroed);
 *     client_ask_overview(client, true);
 *     for (;;) {
 *         ... overview_received, for each message that client_received gets ...
 *         const OverviewFrame *frame = overview_advance(overview, def, now_ms);
 *         ... overview_draw_tile, for as many heats as there is time for ...
 *         if (frame->close != 0)
 *             ... overview_draw_close ...
 *     }
 *
 * Tables that share one board are drawn together instead, by overview_draw_panorama.
 */
#pragma once

#include "clients/core/overview/panorama.h"
#include "clients/core/overview/tile.h"
#include "clients/core/overview/tour.h"
#include "clients/core/types/frame.h"

enum {
    OVERVIEW_LEADERS = 12,
};

typedef struct Overview Overview;

/* Gives memory that is all zeroes, or NULL. It is called once for the overview, and once for each
 * of up to MAX_OVERVIEW_TABLES when it is first heard of. Nothing is given back. */
typedef void *OverviewAllocator(size_t size);

typedef struct OverviewDef {
    Box area;          /* in pixels */
    uint32_t featured; /* the heat that a host has chosen, or 0 */
    bool calm;         /* reduced motion */
    bool as_one;       /* the tables are the parts of one board, so there is no grid */
} OverviewDef;

typedef struct OverviewFrame {
    Grid grid;           /* its count is 0 until a table can be shown */
    uint32_t close;      /* the heat that the tour is at, or 0 */
    double closeness;    /* from 0, where that heat is one tile, to 1, where it fills the area */
    double seconds_left; /* the least of the games' clocks, as one that ends early stops; or -1 */
    char banner[STATUS_TEXT_SIZE]; /* that heat's, or else one that every table shows */
} OverviewFrame;

typedef struct Leader {
    const char *name;
    Colour colour;
    uint32_t score;
    int team; /* or NO_TEAM */
} Leader;

typedef struct Race {
    uint32_t team_count;
    uint64_t team_scores[MAX_TEAMS]; /* by team */
    uint32_t people, lowest_score;
    uint32_t count;
    Leader leaders[OVERVIEW_LEADERS]; /* best first */
} Race;

/* NULL if there is no memory. */
Overview *overview_create(OverviewAllocator *allocate);
/* A table whose stream is damaged stands still until its next keyframe. */
void overview_received(Overview *overview, Bytes message, bool is_text, double now_ms);
/* How many tables it is sent: 0 unless the server has granted an overview. */
uint32_t overview_count(const Overview *overview);
/* Has the tour begin again with all tables in view, as for a new round. */
void overview_restart_tour(Overview *overview);
const OverviewFrame *overview_advance(Overview *overview, OverviewDef def, double now_ms);

/* What these give is valid until the next call. */

/* The painter's `raster` and `shapes`. They are empty for the heat that the tour is at. */
const TilePainter *overview_draw_tile(Overview *overview, uint32_t number);
/* The frame's `shapes` and `tones`, of the heat that the tour is at. */
const Frame *overview_draw_close(Overview *overview, Box area);
/* NULL unless the last advance was `as_one`, and table 0 has a scene that places it. */
const Panorama *overview_draw_panorama(Overview *overview, Vec2 size);
/* The scene's pattern for that board, or an empty raster. */
Raster overview_draw_pattern(Overview *overview, Vec2 size);

/* The scores of the leaders at one heat, or at all of them if `only` is 0. */
void overview_race(const Overview *overview, uint32_t only, Race *race);
