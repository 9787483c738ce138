/*
 * Has simulated players play the contests, prints how fair and lively each is, and fails if a
 * figure is beyond its limit.
 *
 *     contests ROUNDS MODE|all PLAYERS...
 */
#include "tests/common/worlds/fairness/figures.h"

#include <stdio.h>
#include <stdlib.h>

static const TunedContest *const CONTESTS[] = {
    &RING_CONTEST,
    &CATCH_CONTEST,
    &FEAST_CONTEST,
};

enum {
    MAX_ROUNDS = 100000,
    MAX_ROWS = 64,
};

typedef struct TuningRow {
    const TunedContest *contest;
    uint32_t players;
    Figures figures;
} TuningRow;

static void print_row(const TuningRow *row)
{
    const Figures *figures = &row->figures;
    double least_wins = 1;
    double most_wins = 0;
    for (uint32_t seat = 0; seat < row->players; seat++) {
        least_wins = scalar_min(least_wins, figures->seat_wins[seat]);
        most_wins = scalar_max(most_wins, figures->seat_wins[seat]);
    }
    printf("| %s | %u | %.0f | %.1f%% | %.1f–%.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f s | %.1f; "
           "%.1f |",
           row->contest->world->mode, row->players, figures->mean_score, 100 * figures->worst_seat,
           100 * least_wins, 100 * most_wins, 100 * figures->careful_wins,
           100 * figures->still_score, 100 * figures->sweeping_score, figures->median_wait_s,
           figures->bytes, figures->sweeping_bytes);
    if (row->contest->slow_wait_s > 0)
        printf(" %.1f s", figures->slow_wait_s);
    printf(" |");
    for (size_t i = 0; i < MAX_VARIANTS && row->contest->variants[i].play != NULL; i++)
        printf("%s %s %.1f%%", i > 0 ? ";" : "", row->contest->variants[i].name,
               100 * figures->variant_scores[i]);
    printf(" |\n");
    (void)fflush(stdout);
}

static void print_seats(const TuningRow *row, const char *what, const double *shares)
{
    printf("%s, %u players, %s by seat, in %%:", row->contest->world->mode, row->players, what);
    for (uint32_t seat = 0; seat < row->players; seat++)
        printf(" %.0f", 100 * shares[seat]);
    printf("\n");
}

static bool expect(const TuningRow *row, bool holds, const char *otherwise)
{
    if (!holds)
        (void)fprintf(stderr, "%s, %u players: %s\n", row->contest->world->mode, row->players,
                      otherwise);
    return holds;
}

static bool choice_pays(const TuningRow *row, const Variant *variant, double score)
{
    bool too_little = score < variant->least;
    char otherwise[128];
    (void)snprintf(otherwise, sizeof otherwise, "the %s gets %s %.0f%%", variant->name,
                   too_little ? "under" : "over",
                   100 * (too_little ? variant->least : variant->most));
    return expect(row, !too_little && (variant->most == 0 || score <= variant->most), otherwise);
}

static bool is_within_limits(const TuningRow *row)
{
    const Figures *figures = &row->figures;
    double bytes = scalar_max(figures->bytes, figures->sweeping_bytes);
    char fault[256] = "";
    if (figures->fault != NULL)
        (void)snprintf(fault, sizeof fault, "seed %u: %s", figures->seed_of_fault, figures->fault);
    bool within = expect(row, figures->fault == NULL, fault);
    within &= expect(row, figures->mean_score > 0, "no one scores");
    within &= expect(row, figures->worst_seat <= 0.15, "a seat is more than 15% off the mean");
    within &= expect(row, figures->careful_wins >= 0.75, "care wins under three rounds of four");
    within &= expect(row, figures->still_score < 0.25, "keeping still gets a quarter or more");
    within &= expect(row, figures->sweeping_score < 0.5, "sweeping gets a half or more");
    within &= expect(row, figures->median_wait_s < 8, "the longest wait is 8 s or more");
    double slow_limit_s = row->contest->slow_wait_s;
    within &= expect(row, slow_limit_s == 0 || figures->slow_wait_s < slow_limit_s,
                     "a slow player waits too long");
    for (size_t i = 0; i < MAX_VARIANTS && row->contest->variants[i].play != NULL; i++)
        within &= choice_pays(row, &row->contest->variants[i], figures->variant_scores[i]);
    within &= expect(row, row->players < MAX_SEATS || bytes <= row->contest->budget_bytes,
                     "the stream is over its budget");
    return within;
}

static uint32_t number_from(const char *text, uint32_t least, uint32_t most, const char *what)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (*end != '\0' || number < least || number > most) {
        (void)fprintf(stderr, "%s must be from %u to %u, not \"%s\".\n", what, least, most, text);
        exit(2);
    }
    return (uint32_t)number;
}

int main(int count, char **arguments)
{
    static TuningRow rows[MAX_ROWS];
    TuningRow *end = rows;
    for (size_t i = 0; i < COUNT_OF(CONTESTS) && count > 3; i++) {
        bool chosen = string_equal(arguments[2], "all") ||
                      string_equal(arguments[2], CONTESTS[i]->world->mode);
        for (int n = 3; chosen && n < count && end < rows + MAX_ROWS; n++)
            *end++ = (TuningRow){CONTESTS[i],
                                 .players = number_from(arguments[n], 2, MAX_SEATS, "PLAYERS")};
    }
    if (end == rows) {
        (void)fprintf(stderr,
                      "Usage: contests ROUNDS MODE|all PLAYERS..., with a contest's mode.\n");
        return 2;
    }
    uint32_t rounds = number_from(arguments[1], 1, MAX_ROUNDS, "ROUNDS");

    printf(
        "| Game | Players | Mean score | Furthest seat | Wins | Careful wins | Still | Sweeping | "
        "Longest wait | Bytes | Slow wait | Variants |\n"
        "|---|---|---|---|---|---|---|---|---|---|---|---|\n");
    for (TuningRow *row = rows; row < end; row++) {
        row->figures = figures_measure(row->contest, row->players, rounds);
        print_row(row);
    }
    printf("\n");
    bool within = true;
    for (const TuningRow *row = rows; row < end; row++) {
        print_seats(row, "score", row->figures.seat_scores);
        print_seats(row, "wins", row->figures.seat_wins);
        within &= is_within_limits(row);
    }
    return !within;
}
