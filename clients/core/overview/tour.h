/* Where the tables lie on a big screen, and which of them it is close to. */
#pragma once

#include <stdbool.h>

#include "common/draw/canvas.h"

enum {
    TOUR_WHOLE_MS = 5000,
    TOUR_MOVE_MS = 900,
    TOUR_CLOSE_MS = 7000,
};

typedef struct Grid {
    uint32_t count, columns, rows;
    Box area;
    Vec2 tile; /* its size */
} Grid;

/* The grid whose tiles are largest. They have the shape of `bounds`. */
Grid grid_fit(uint32_t count, Box bounds, Box area);
/* Its edges lie on whole pixels. Heats count from 1. */
Box grid_tile(const Grid *grid, uint32_t heat);

/* All zeroes is a tour that has just begun, with all tables in view. */
typedef struct Tour {
    uint32_t heat;    /* that it is close to or moving to or from; 0 while all are in view */
    uint32_t visited; /* the last such heat */
    bool leaving;
    bool was_featured;
    double way;       /* from 0, all tables, to 1, only `heat` */
    double rested_ms; /* at either end of the way */
} Tour;

typedef struct TourDef {
    uint32_t count;
    uint32_t featured; /* the heat to stay on, or 0 */
    bool calm;         /* it cuts instead of moving */
} TourDef;

void tour_advance(Tour *tour, TourDef def, double elapsed_ms);
/* `way`, eased so that a move starts and ends gently. */
double tour_closeness(const Tour *tour);
