#include "tests/bench/load/tally.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static double read_clock_ms(clockid_t clock)
{
    struct timespec time;
    if (clock_gettime(clock, &time) < 0)
        err(1, "cannot read a clock");
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

double clock_ms(void)
{
    return read_clock_ms(CLOCK_MONOTONIC);
}

/* In the kernel and out of it, over all threads. */
static double cpu_ms(int pid)
{
    clockid_t clock;
    if (clock_getcpuclockid(pid, &clock) != 0)
        errx(1, "process %d has gone", pid);
    return read_clock_ms(clock);
}

/* On loopback it is the server that pays for waking this program from each. */
static long sleeps(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

/* smaps_rollup walks the page tables, where `status` gives a count that may lag. */
long resident_kib(int pid)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/smaps_rollup", pid);
    FILE *file = fopen(line, "r");
    if (!file)
        err(1, "%s", line);
    long kib = 0;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, "Rss:", 4) == 0)
            kib = strtol(line + 4, NULL, 10);
    }
    fclose(file);
    return kib;
}

void tally_start(Tally *tally, int server_pid)
{
    memset(tally, 0, sizeof *tally);
    tally->start_ms = clock_ms();
    tally->start_cpu_ms = cpu_ms(server_pid);
    tally->start_sleeps = sleeps();
}

void tally_gap(Tally *tally, double gap_ms)
{
    double bucket = gap_ms * GAP_BUCKETS_PER_MS;
    tally->gaps[bucket < GAP_BUCKETS ? (int)bucket : GAP_BUCKETS - 1]++;
}

static double gap_percentile_ms(const Tally *tally, uint64_t percent)
{
    uint64_t total = 0, seen = 0;
    for (int i = 0; i < GAP_BUCKETS; i++)
        total += tally->gaps[i];
    for (int i = 0; i < GAP_BUCKETS; i++) {
        seen += tally->gaps[i];
        if (seen > 0 && seen * 100 >= total * percent)
            return (i + 1.0) / GAP_BUCKETS_PER_MS;
    }
    return (double)GAP_BUCKETS / GAP_BUCKETS_PER_MS;
}

void tally_print(const Tally *tally, const char *name, int server_pid)
{
    printf("\"%s\":{\"ms\":%.3f,\"cpuMs\":%.3f,", name, clock_ms() - tally->start_ms,
           cpu_ms(server_pid) - tally->start_cpu_ms);
    printf("\"sleeps\":%ld,", sleeps() - tally->start_sleeps);
    printf("\"messages\":%" PRIu64 ",\"bytes\":%" PRIu64 ",\"ticks\":%" PRIu64
           ",\"playerTicks\":%" PRIu64 ",",
           tally->messages, tally->bytes, tally->ticks, tally->player_ticks);
    printf("\"playerMessages\":%" PRIu64 ",\"pongs\":%" PRIu64 ",", tally->player_messages,
           tally->pongs);
    printf("\"framesIn\":%" PRIu64 ",\"bytesIn\":%" PRIu64 ",\"framesOut\":%" PRIu64
           ",\"bytesOut\":%" PRIu64 ",\"screenBytes\":%" PRIu64 ",",
           tally->frames_in, tally->bytes_in, tally->frames_out, tally->bytes_out,
           tally->screen_bytes);
    printf("\"inputs\":%" PRIu64 ",\"checkedInputs\":%" PRIu64 ",\"inputsOnTime\":%" PRIu64 ",",
           tally->inputs, tally->checked_inputs, tally->inputs_on_time);
    printf("\"missedTicks\":%" PRIu64 ",\"decodedStates\":%" PRIu64 ",\"statesInPlay\":%" PRIu64
           ",",
           tally->missed_ticks, tally->decoded_states, tally->states_in_play);
    printf("\"gapP99Ms\":%.2f,\"gapMaxMs\":%.2f,\"lagMaxMs\":%.1f,\"residentKib\":%ld}",
           gap_percentile_ms(tally, 99), gap_percentile_ms(tally, 100), tally->longest_lag_ms,
           resident_kib(server_pid));
}
