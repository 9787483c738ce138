/* The netcode's measurements at full size. The tests beside this run samples of the same. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/network/cheats.h"
#include "tests/network/churn.h"
#include "tests/network/loss.h"
#include "tests/network/match.h"
#include "tests/network/traffic.h"

static const char USAGE[] =
    "usage: netcode COMMAND [COUNT [SEED]]\n"
    "  hits     plays until COUNT (10000) hits are seen, at each frame rate and without "
    "prediction\n"
    "  arcade   the same in arcade mode, with mixed frame rates\n"
    "  table    prints agreement by round trip, from COUNT (3000) hits a row\n"
    "  sights   checks what is drawn at other players' paddles, over COUNT (10000) hits a row\n"
    "  loss     checks COUNT (10000) hits a row on links that lose packets or stall\n"
    "  crowd    prints the same for 32 players, from COUNT (5000) hits a row\n"
    "  traffic  prints what a phone sends and gets in each contest, at tables of COUNT (a "
    "party's)\n"
    "  seams    checks COUNT (10000) hits on a wall of panels, and the balls that cross to them\n"
    "  walls    compares COUNT (3000) hits on such a wall with Ring's, on links that lose packets\n"
    "  phones   compares a phone's traffic on a wall of COUNT (1024) with that on one of 64\n"
    "  model    prints what COUNT (100) seconds of lost packets do to four bots\n"
    "  cheats   checks what backdating gains, over COUNT (100000) seconds a row\n"
    "  churn    makes COUNT (1000) runs of joins, leaves, drops and stalls, from SEED (1) on\n";

static double percent(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

static void print_heading(const char *first_columns)
{
    printf("| %s | Hits agree | Misses agree | Counted apart | Last-moment hits | "
           "Late inputs | Lead, ticks |\n|---|---|---|---|---|---|---|---|\n",
           first_columns);
}

static MatchResult print_match(const char *first, const char *second, MatchDef def)
{
    MatchResult result = match_play(&def);
    const Tally *tally = &result.tally;
    uint32_t hits = verdicts_total(tally->hits);
    printf("| %s | %s | %.2f%% (%u wrong) | %.2f%% (%u of %u wrong) | %.1f%% | %.0f%% |"
           " %.2f%% | %.1f |\n",
           first, second, 100 * verdicts_agreement(tally->hits), tally->hits.wrong,
           100 * verdicts_agreement(tally->misses), tally->misses.wrong,
           verdicts_total(tally->misses),
           percent(tally->hits.apart + tally->misses.apart, hits + verdicts_total(tally->misses)),
           percent(tally->last_moment_hits, hits), 100 * result.late_input_share,
           result.mean_lead_ticks);
    fflush(stdout);
    return result;
}

static int report(const char *fault)
{
    if (fault != NULL)
        printf("FAILED: %s\n", fault);
    return fault != NULL;
}

static int check_hits(const RallyMode *mode, const char *const *rates, uint32_t hits, uint32_t seed)
{
    MatchDef def = {.seed = seed, .mode = mode, .line = TYPICAL_LINE, .hits = hits};
    int failures = 0;
    uint32_t seen = 0;
    uint32_t agreed = 0;
    print_heading("Frames a second | Prediction");
    for (; *rates != NULL; rates++, def.seed++) {
        def.frames_per_second = strtod(*rates, NULL);
        MatchResult result = print_match(*rates, "on", def);
        failures += report(match_fault(&result));
        seen += verdicts_total(result.tally.hits);
        agreed += result.tally.hits.agreed;
    }
    def.frames_per_second = 0;
    def.no_prediction = true;
    MatchResult result = print_match("mixed", "off", def);
    printf("With prediction and nothing counted apart, %.2f%% of %u hits agree.\n",
           percent(agreed, seen), seen);
    bool fails_widely = verdicts_agreement(result.tally.hits) < 0.9;
    return failures + report(fails_widely ? NULL : "the players did not need prediction");
}

static int print_table(uint32_t hits, uint32_t seed)
{
    static const double ROUND_TRIPS_MS[] = {0, 10, 50, 150, 300};
    print_heading("Round trip | Stalls");
    for (size_t row = 0; row < 2 * COUNT_OF(ROUND_TRIPS_MS); row++) {
        double round_trip_ms = ROUND_TRIPS_MS[row / 2];
        bool stalls = row % 2 == 1;
        Line line = {round_trip_ms / 2, round_trip_ms / 5, 300, stalls ? 10000 : 0, 0};
        char label[32];
        snprintf(label, sizeof label, "%.0f ms", round_trip_ms);
        print_match(label, stalls ? "yes" : "no",
                    (MatchDef){.seed = seed, .mode = &CLASSIC_RALLY, .line = line, .hits = hits});
    }
    return 0;
}

static int check_sights(uint32_t hits, uint32_t seed)
{
    static const RallyMode *const MODES[] = {&CLASSIC_RALLY, &RING_RALLY};
    int failures = 0;
    double drawn_off = 0;
    printf("| Game | Drawn | Phantom losses | For each save | Phantom saves | Jumps | In a brick | "
           "Hits agree |\n|---|---|---|---|---|---|---|---|\n");
    for (size_t row = 0; row < 2 * COUNT_OF(MODES); row++) {
        MatchDef def = {seed, MODES[row / 2], TYPICAL_LINE, .all_in_present = row % 2 == 0,
                        .hits = hits};
        MatchResult result = match_play(&def);
        Sights sights = result.sights;
        printf("| %s | %s | %.1f%% of %u | %.2f%% | %.2f%% | %.2f%% | %.2f%% | %.2f%% |\n",
               def.mode->world->mode, def.all_in_present ? "all in the present" : "late in doubt",
               percent(sights.phantom_losses, sights.losses), sights.losses,
               percent(sights.phantom_losses, sights.saves),
               percent(sights.phantom_saves, sights.saves), percent(sights.jumps, sights.arrivals),
               percent(sights.in_bricks, sights.arrivals),
               100 * verdicts_agreement(result.tally.hits));
        if (def.mode == &CLASSIC_RALLY && !def.all_in_present)
            drawn_off = result.share_drawn_off;
        fflush(stdout);
        failures +=
            !def.all_in_present && (report(sights_fault(sights)) | report(match_fault(&result)));
    }
    printf("In classic, the ball was still drawn late at %.1f%% of a player's own hits.\n",
           100 * drawn_off);
    return failures > 0;
}

static int check_churn(uint32_t runs, uint32_t first_seed)
{
    uint32_t failures = 0;
    for (uint32_t seed = first_seed; seed - first_seed < runs; seed++) {
        const char *fault = churn_run(seed);
        if (fault != NULL)
            printf("FAILED with seed %u: %s\n", seed, fault);
        failures += fault != NULL;
    }
    printf("%u of %u runs ended with every state exact and no seat left over.\n", runs - failures,
           runs);
    return failures > 0;
}

static uint32_t count_or(uint32_t count, uint32_t usual)
{
    return count > 0 ? count : usual;
}

static int run(const char *command, uint32_t count, uint32_t seed)
{
    static const char *const EACH_RATE[] = {"30", "60", "144", NULL};
    static const char *const MIXED_RATES[] = {"mixed", NULL};
    if (strcmp(command, "hits") == 0)
        return check_hits(&CLASSIC_RALLY, EACH_RATE, count_or(count, 10000), seed) > 0;
    if (strcmp(command, "arcade") == 0)
        return check_hits(&ARCADE_RALLY, MIXED_RATES, count_or(count, 10000), seed) > 0;
    if (strcmp(command, "table") == 0)
        return print_table(count_or(count, 3000), seed);
    if (strcmp(command, "sights") == 0)
        return check_sights(count_or(count, 10000), seed);
    if (strcmp(command, "loss") == 0)
        return !loss_check_hits(count_or(count, 10000), seed);
    if (strcmp(command, "crowd") == 0) {
        loss_print_crowd(count_or(count, 5000), seed);
        return 0;
    }
    if (strcmp(command, "traffic") == 0)
        return !traffic_check(count, seed);
    if (strcmp(command, "seams") == 0)
        return report(loss_check_seams(count_or(count, 10000), seed) ? NULL : "see that row");
    if (strcmp(command, "walls") == 0)
        return report(loss_compare_wall(count_or(count, 3000), seed) ? NULL : "Ring does better");
    if (strcmp(command, "phones") == 0)
        return !traffic_compare_walls(count_or(count, MAX_GUESTS), seed);
    if (strcmp(command, "model") == 0)
        return !loss_print_model(count_or(count, 100), seed);
    if (strcmp(command, "cheats") == 0)
        return !cheats_check(count_or(count, 100000), seed);
    if (strcmp(command, "churn") == 0)
        return check_churn(count_or(count, 1000), seed);
    fputs(USAGE, stderr);
    return 2;
}

int main(int argc, char **argv)
{
    return run(argc > 1 ? argv[1] : "", argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0,
               argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 1);
}
