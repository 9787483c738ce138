/* The camera over one large board. It rests on the whole, dives to a part, glides along, and draws
 * back. Each dive goes somewhere new. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/box.h"

enum {
    FLIGHT_WHOLE_MS = 5000,
    FLIGHT_MOVE_MS = 1600,
    FLIGHT_CLOSE_MS = 6000,
    FLIGHT_LEAST_CLOSE_MS = 2500,
};

/* All zeroes has the whole board in view. */
typedef struct Flight {
    uint32_t dives;
    bool diving;
    double way;       /* from 0, the whole board, to 1, close */
    double rested_ms; /* at either end of the way */
    double glided_ms; /* since this dive began */
} Flight;

typedef struct FlightDef {
    Vec2 board;
    double close_height;
    double aspect;    /* of the screen: its width for a height of 1 */
    bool needs_whole; /* at once */
    bool is_called;   /* someone is to be pointed out, so it does not stay close for long */
    bool calm;        /* it cuts instead of moving */
} FlightDef;

/* What is in view at rest on the whole board. */
Box flight_whole(FlightDef def);
/* Returns what is in view, which has the screen's shape. */
Box flight_advance(Flight *flight, FlightDef def, double elapsed_ms);
