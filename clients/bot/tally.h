/* What the clients of a run have seen, summed up. All zeroes is a fresh tally. */
#pragma once

#include "clients/bot/histogram.h"
#include "common/memory.h"

/* The snapshots of all who have one role. */
typedef struct Traffic {
    uint64_t messages, bytes;
    uint64_t ticks, skipped_ticks;
    Durations gaps; /* between one client's messages */
} Traffic;

/* One connection's place in its stream. All zeroes is the start. */
typedef struct Meter {
    bool has_tick, has_message;
    int64_t tick;
    double last_message_ms;
} Meter;

/* Reads only the records' headers. False if the message is not made of whole records. */
bool traffic_count(Traffic *traffic, Meter *meter, Bytes message, double now_ms);

enum {
    MAX_PROBLEM_KINDS = 16
};

typedef struct ProblemCount {
    char code[32];
    char message[512]; /* the first one's */
    uint64_t count;
} ProblemCount;

typedef struct RunTally {
    Traffic players, spectators;
    Durations round_trips;
    uint64_t drops; /* connections that closed after a welcome */
    size_t problem_count;
    ProblemCount problems[MAX_PROBLEM_KINDS];
} RunTally;

void tally_problem(RunTally *tally, const char *code, const char *message);
