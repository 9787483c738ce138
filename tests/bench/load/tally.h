/* What the clients saw, and what the server spent, over one stretch of time. */
#pragma once

#include <stdint.h>

enum {
    GAP_BUCKETS_PER_MS = 20,
    GAP_BUCKETS = 1000 * GAP_BUCKETS_PER_MS,
};

typedef struct Tally {
    double start_ms, start_cpu_ms;
    long start_sleeps;
    uint64_t messages, bytes; /* of snapshots */
    uint64_t ticks;           /* in those messages */
    uint64_t player_ticks;    /* those of them that players got */
    uint64_t player_messages, pongs;
    /* Messages of every kind, with their WebSocket headers. A party's big screen is apart. */
    uint64_t frames_in, bytes_in, frames_out, bytes_out, screen_bytes;
    uint64_t inputs;
    uint32_t gaps[GAP_BUCKETS]; /* between one player's messages; the last takes all longer ones */

    /* Only Carom's stream tells these. */
    uint64_t missed_ticks;
    uint64_t decoded_states, states_in_play;
    uint64_t checked_inputs, inputs_on_time; /* of the sample: each is in the state of its tick */
    double longest_lag_ms;                   /* from a tick's first arrival in a room to its last */
} Tally;

double clock_ms(void);
long resident_kib(int pid);

void tally_start(Tally *tally, int server_pid);
void tally_gap(Tally *tally, double gap_ms);
/* Prints `"name":{...}`. */
void tally_print(const Tally *tally, const char *name, int server_pid);
