/* The picture of a board whose parts are played at different tables (see BoardPlace). */
#pragma once

#include "clients/core/overview/callouts.h"
#include "clients/core/overview/far_ground.h"
#include "clients/core/overview/flight.h"
#include "clients/core/timeline/timeline.h"

typedef struct PanoramaPart {
    uint32_t number; /* of its table */
    Timeline *timeline;
    View view;
} PanoramaPart;

typedef struct PanoramaDef {
    PanoramaPart *parts; /* of one scene. The first is table 0, which speaks for the whole */
    uint32_t count;
    Raster raster; /* to draw in */
    double elapsed_ms;
} PanoramaDef;

/* A front end shows the picture at `board`, the raster over it, and the shapes over both. */
typedef struct Panorama {
    BoardPlace whole;
    Status status;
    Box board; /* in pixels */
    Raster raster;
    Frame over; /* its `shapes` and `tones` */

    Flight flight;
    CalloutSet callouts;
    FarGround far;
    uint32_t far_turn;  /* the part that is next to be drawn there */
    uint32_t far_count; /* how many parts there were */
    ShapeList layer;    /* of one part */
} Panorama;

/* With the whole board in view, and nobody pointed out. */
void panorama_restart(Panorama *panorama);
void panorama_paint(Panorama *panorama, PanoramaDef def);
/* Stretches the whole board's pattern over the raster. */
void panorama_paint_pattern(const Timeline *first, Raster raster);
