#include "tests/common/worlds/fairness/figures.h"

#include "tests/common/worlds/fairness/round.h"

#include <stdlib.h>

enum {
    ROUNDS_PER_STREAMED = 10,
};

typedef struct Series {
    const TunedContest *contest;
    uint32_t players, rounds;
    Figures figures;
} Series;

static RoundReport play(Series *series, const LineUp *line_up)
{
    RoundReport report = round_play(series->contest, line_up);
    if (report.fault != NULL && series->figures.fault == NULL) {
        series->figures.fault = report.fault;
        series->figures.seed_of_fault = line_up->seed;
    }
    return report;
}

static void share_win(const RoundReport *report, Series *series)
{
    uint32_t best = 0;
    uint32_t winners = 0;
    for (uint32_t seat = 0; seat < series->players; seat++)
        best = report->scores[seat] > best ? report->scores[seat] : best;
    for (uint32_t seat = 0; seat < series->players; seat++)
        winners += report->scores[seat] == best;
    for (uint32_t seat = 0; seat < series->players; seat++)
        series->figures.seat_wins[seat] +=
            (report->scores[seat] == best) / (double)winners / series->rounds;
}

static int by_size(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static uint32_t *new_waits(size_t count)
{
    uint32_t *waits = calloc(count, sizeof *waits);
    if (waits == NULL)
        abort();
    return waits;
}

/* The wait that so many tenths of them are within. Frees the waits. */
static double seconds_at(uint32_t *waits, size_t count, size_t tenths)
{
    qsort(waits, count, sizeof *waits, by_size);
    uint32_t ticks = waits[count * tenths / 10];
    free(waits);
    return (double)ticks / TICKS_PER_SECOND;
}

static void measure_equals(Series *series)
{
    Figures *figures = &series->figures;
    uint32_t players = series->players;
    size_t count = (size_t)series->rounds * players;
    uint32_t *waits = new_waits(count);
    for (uint32_t round = 0; round < series->rounds; round++) {
        RoundReport report = play(series, &(LineUp){players, round + 1, .streamed = true});
        share_win(&report, series);
        figures->bytes += (double)report.bytes / report.ticks / count;
        for (uint32_t seat = 0; seat < players; seat++) {
            figures->seat_scores[seat] += (double)report.scores[seat] / series->rounds;
            figures->mean_score += (double)report.scores[seat] / count;
            waits[round * players + seat] = report.longest_waits[seat];
        }
    }
    for (uint32_t seat = 0; seat < players; seat++) {
        figures->seat_scores[seat] /= figures->mean_score;
        figures->worst_seat =
            scalar_max(figures->worst_seat, scalar_abs(figures->seat_scores[seat] - 1));
    }
    figures->median_wait_s = seconds_at(waits, count, 5);
}

/* The two take every seat in turn, at every distance from each other. */
static double measure_care(Series *series)
{
    uint32_t players = series->players;
    uint32_t wins = 0;
    for (uint32_t round = 0; round < series->rounds; round++) {
        LineUp line_up = {.players = players, .seed = round + 1};
        uint32_t careful = round % players;
        uint32_t sloppy = (careful + 1 + round % (players - 1)) % players;
        line_up.tempers[careful] = TEMPER_CAREFUL;
        line_up.tempers[sloppy] = TEMPER_SLOPPY;
        RoundReport report = play(series, &line_up);
        wins += report.scores[careful] > report.scores[sloppy];
    }
    return (double)wins / series->rounds;
}

/* How one player fares among ordinary ones. */
typedef struct OddOne {
    double score;  /* over the mean of the others */
    double wait_s; /* the longest, in nine rounds of ten */
} OddOne;

static OddOne measure_odd_one(Series *series, Temper temper, const Variant *variant)
{
    uint32_t *waits = new_waits(series->rounds);
    uint32_t players = series->players;
    double own = 0;
    double others = 0;
    for (uint32_t round = 0; round < series->rounds; round++) {
        LineUp line_up = {.players = players, .seed = round + 1};
        uint32_t odd = round % players;
        line_up.tempers[odd] = temper;
        line_up.variants[odd] = variant;
        RoundReport report = play(series, &line_up);
        waits[round] = report.longest_waits[odd];
        for (uint32_t seat = 0; seat < players; seat++)
            *(seat == odd ? &own : &others) += report.scores[seat];
    }
    return (OddOne){own * (players - 1) / others, seconds_at(waits, series->rounds, 9)};
}

static double measure_variant(Series *series, const Variant *variant)
{
    double score = measure_odd_one(series, variant->temper, variant).score;
    if (variant->rival == TEMPER_ORDINARY)
        return score;
    return score / measure_odd_one(series, variant->rival, NULL).score;
}

static double measure_sweeping_bytes(Series *series)
{
    uint32_t rounds = (series->rounds - 1) / ROUNDS_PER_STREAMED + 1;
    LineUp line_up = {.players = series->players, .streamed = true};
    for (uint32_t seat = 0; seat < series->players; seat++)
        line_up.tempers[seat] = TEMPER_SWEEPING;
    double sum = 0;
    for (line_up.seed = 1; line_up.seed <= rounds; line_up.seed++) {
        RoundReport report = play(series, &line_up);
        sum += (double)report.bytes / report.ticks;
    }
    return sum / rounds / series->players;
}

Figures figures_measure(const TunedContest *contest, uint32_t players, uint32_t rounds)
{
    Series series = {.contest = contest, .players = players, .rounds = rounds};
    measure_equals(&series);
    series.figures.careful_wins = measure_care(&series);
    series.figures.still_score = measure_odd_one(&series, TEMPER_STILL, NULL).score;
    series.figures.sweeping_score = measure_odd_one(&series, TEMPER_SWEEPING, NULL).score;
    if (contest->slow_wait_s > 0)
        series.figures.slow_wait_s = measure_odd_one(&series, TEMPER_SLOW, NULL).wait_s;
    for (size_t i = 0; i < MAX_VARIANTS && contest->variants[i].play != NULL; i++)
        series.figures.variant_scores[i] = measure_variant(&series, &contest->variants[i]);
    series.figures.sweeping_bytes = measure_sweeping_bytes(&series);
    return series.figures;
}
