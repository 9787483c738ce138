/*
 * Keeps the smallest sufficient offset between this client's time and a room's ticks. Each sample
 * is the offset that one message needed. A player's clock runs that far ahead, so that inputs
 * arrive in time; a spectator's runs that far behind, so that snapshots do.
 *
 * All offsets are in ticks. docs/netcode.md gives the reasoning.
 */
#pragma once

#include "common/world.h"

enum {
    CLOCK_SAMPLES = 32,
    CLOCK_JUMP_TICKS = 8, /* slewing away a larger error would take seconds */
};

/* Consecutive outliers that agree with each other. */
typedef struct Strays {
    uint32_t count;
    double least, most;
    double since_ms;
} Strays;

typedef struct Clock {
    double samples[CLOCK_SAMPLES]; /* a ring */
    uint32_t sample_count;         /* the total, including overwritten ones */
    double low_fence, high_fence, spread;
    Strays strays;

    double aim;
    double allowance; /* beyond the aim, for a delay that the samples do not hold */
    double offset;    /* on its way to their sum */
    double read_ms;
} Clock;

static inline double ticks_of_ms(double ms)
{
    return ms * TICKS_PER_SECOND / 1000;
}

/* `guess` is the offset until the first sample. */
void clock_start(Clock *clock, double guess, double now_ms);
/* Adds one of the samples that come at a steady rate. A few outliers among these reset the
 * clock. */
void clock_sample(Clock *clock, double needed, double now_ms);
/* Adds a sample that affects the aim, but never resets the clock. */
void clock_extra_sample(Clock *clock, double needed);
/* A larger allowance applies at once, since messages would be late while the clock slewed. */
void clock_allow(Clock *clock, double ticks);
/* Slews the offset towards the aim, and returns it. */
double clock_offset(Clock *clock, double now_ms);
