/*
 * Keeps an offset between this client's time and a room's ticks that is just large enough. Each
 * sample says how large one message needed it to be. A player's clock runs that far ahead, so that
 * inputs arrive in time; a spectator's runs that far behind, so that snapshots do.
 *
 * All offsets are in ticks. docs/netcode.md gives the reasoning.
 */
#pragma once

#include "common/world.h"

enum {
    CLOCK_SAMPLES = 32,
    CLOCK_JUMP_TICKS = 8, /* steering away a greater error would take seconds */
};

/* Samples in a row that lie far from the rest, and near each other. */
typedef struct Strays {
    uint32_t count;
    double least, most;
    double since_ms;
} Strays;

typedef struct Clock {
    double samples[CLOCK_SAMPLES]; /* a ring */
    uint32_t sample_count;         /* ever */
    double low_fence, high_fence, spread;
    Strays strays;

    double aim;
    double offset; /* on its way to `aim` */
    double read_ms;
} Clock;

static inline double ticks_of_ms(double ms)
{
    return ms * TICKS_PER_SECOND / 1000;
}

/* `guess` serves until the first sample. */
void clock_start(Clock *clock, double guess, double now_ms);
/* One of the samples that come at a steady rate. A few of these can show that the link changed. */
void clock_sample(Clock *clock, double needed, double now_ms);
/* One that only adds to the picture. */
void clock_extra_sample(Clock *clock, double needed);
/* Steers towards the aim. */
double clock_offset(Clock *clock, double now_ms);
