#include "tests/network/loss.h"

#include <math.h>
#include <stdio.h>

#include "tests/network/match.h"

typedef struct LossRow {
    const char *name;
    Line line;
    const Line *neighbour;
    double least_agreement;
} LossRow;

static const LossRow ROWS[] = {
    {"80 ms, 2% loss", {40, 16, .loss = 0.02}, NULL, 0.998},
    {"150 ms, stalls", {75, 30, 300, 10000, 0}, NULL, 0.998},
    {"150 ms, 2% loss", {75, 30, .loss = 0.02}, NULL, 0.995},
    {"80 ms, beside 5% loss", {40, 16, .loss = 0}, &(Line){40, 16, .loss = 0.05}, 0.995},
};

static bool check_row(const RallyMode *mode, const LossRow *row, uint32_t hits, uint32_t seed)
{
    MatchDef def = {seed, mode, row->line, row->neighbour, .hits = hits};
    MatchResult result = match_play(&def);
    Verdicts verdicts = result.tally.hits;
    /* A contest forgives less, so it owes that much only to those whose own link is clean. */
    bool owed = mode->world->seconds == 0 || row->neighbour != NULL;
    bool good = !owed || verdicts_agreement(verdicts) >= row->least_agreement;
    printf("| %s | %s | %.2f%% | %.2f%% | %.1f%% |%s\n", mode->world->mode, row->name,
           100 * verdicts_agreement(verdicts), 100.0 * verdicts.agreed / verdicts_total(verdicts),
           100 * result.late_input_share, good ? "" : " FAILED");
    fflush(stdout);
    return good;
}

bool loss_check_hits(uint32_t hits, uint32_t seed)
{
    static const RallyMode *const MODES[] = {&CLASSIC_RALLY, &RING_RALLY};
    bool good = true;
    printf("| Game | Link | Hits agree | With nothing apart | Late inputs |\n"
           "|---|---|---|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(MODES) * COUNT_OF(ROWS); i++)
        good &= check_row(MODES[i / COUNT_OF(ROWS)], &ROWS[i % COUNT_OF(ROWS)], hits, seed);
    return good;
}

void loss_print_crowd(uint32_t hits, uint32_t seed)
{
    printf("| Link | Hits agree | With nothing apart | Phantom losses | Phantom saves | Jumps | "
           "Late inputs | Lead, ticks |\n|---|---|---|---|---|---|---|---|\n");
    for (const LossRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        MatchResult result = match_play(&(MatchDef){seed, &RING_RALLY, row->line, row->neighbour,
                                                    .hits = hits, .players = MAX_SEATS});
        Verdicts verdicts = result.tally.hits;
        Sights sights = result.sights;
        printf("| %s | %.2f%% | %.2f%% of %u | %.3f%% of %u | %.3f%% of %u | %.2f%% | %.1f%% | "
               "%.1f |\n",
               row->name, 100 * verdicts_agreement(verdicts),
               100.0 * verdicts.agreed / verdicts_total(verdicts), verdicts_total(verdicts),
               100.0 * sights.phantom_losses / sights.losses, sights.losses,
               100.0 * sights.phantom_saves / sights.saves, sights.saves,
               100.0 * sights.jumps / sights.arrivals, 100 * result.late_input_share,
               result.mean_lead_ticks);
        fflush(stdout);
    }
}

static double counted_share(Verdicts verdicts)
{
    return (double)verdicts.agreed / verdicts_total(verdicts);
}

/* Nothing is counted apart. */
static MatchResult print_wall_row(const LossRow *row, MatchDef def)
{
    def.line = row->line;
    def.neighbour = row->neighbour;
    def.players = MAX_PEERS;
    MatchResult result = match_play(&def);
    Tally tally = result.tally;
    printf("| %s | %s | %.2f%% of %u | %.1f |", def.mode->world->mode, row->name,
           100 * counted_share(tally.hits), verdicts_total(tally.hits), result.mean_lead_ticks);
    if (def.mode == &MURAL_RALLY)
        printf(" %.2f%% of %u | %u of %u |\n", 100 * counted_share(tally.crossed_hits),
               verdicts_total(tally.crossed_hits), result.seam_sights.jumps,
               result.seam_sights.arrivals);
    else
        printf(" | |\n");
    fflush(stdout);
    return result;
}

static void print_wall_heading(void)
{
    printf("| Game | Link | Hits that count | Lead, ticks | Of balls from another panel | "
           "Those that jump |\n|---|---|---|---|---|---|\n");
}

bool loss_check_seams(uint32_t hits, uint32_t seed)
{
    print_wall_heading();
    MatchResult result = print_wall_row(&(LossRow){.name = "150 ms", TYPICAL_LINE},
                                        (MatchDef){seed, &MURAL_RALLY, .hits = hits});
    return counted_share(result.tally.hits) >= 0.999 &&
           counted_share(result.tally.crossed_hits) >= 0.999 && result.seam_sights.jumps == 0;
}

/* A difference of up to two standard errors is put down to chance. */
static bool is_worse(Verdicts a, Verdicts b)
{
    double p = counted_share(a), q = counted_share(b);
    return q - p > 2 * sqrt(p * (1 - p) / verdicts_total(a) + q * (1 - q) / verdicts_total(b));
}

bool loss_compare_wall(uint32_t hits, uint32_t seed)
{
    bool good = true;
    print_wall_heading();
    for (const LossRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        MatchResult wall = print_wall_row(row, (MatchDef){seed, &MURAL_RALLY, .hits = hits});
        MatchResult ring = print_wall_row(row, (MatchDef){seed, &RING_RALLY, .hits = hits});
        good &= !is_worse(wall.tally.hits, ring.tally.hits);
    }
    return good;
}

static int gap_p99_ms(const Network *network)
{
    uint32_t gaps[LONGEST_GAP_MS + 1] = {0};
    uint32_t total = 0;
    for (uint32_t i = 0; i < network->peer_count * COUNT_OF(gaps); i++) {
        gaps[i % COUNT_OF(gaps)] += network->peers[i / COUNT_OF(gaps)].gaps[i % COUNT_OF(gaps)];
        total += network->peers[i / COUNT_OF(gaps)].gaps[i % COUNT_OF(gaps)];
    }
    int gap_ms = LONGEST_GAP_MS;
    for (uint32_t longer = gaps[gap_ms]; longer <= total / 100; longer += gaps[gap_ms])
        gap_ms--;
    return gap_ms;
}

bool loss_print_model(uint32_t seconds, uint32_t seed)
{
    static const Line LINES[] = {{40, .loss = 0},
                                 {40, .loss = 0.01},
                                 {40, .loss = 0.02},
                                 {40, .loss = 0.05},
                                 {75, .loss = 0.02}};
    printf("| Round trip | Loss | Late inputs | p99 gap |\n|---|---|---|---|\n");
    for (const Line *line = LINES; line < LINES + COUNT_OF(LINES); line++) {
        Network *network = network_create(&(NetworkDef){.seed = seed});
        for (int i = 0; i < 4; i++) {
            PeerDef def = {.client.world = "breakout", .line = *line, .headless = true};
            client_use_bot(network_add(network, &def)->client, SKILL_NORMAL);
        }
        network_run(network, 1000.0 * seconds);
        HubStats stats = hub_stats(network->hub);
        printf("| %.0f ms | %.0f%% | %.1f%% | %d ms |\n", 2 * line->delay_ms, 100 * line->loss,
               100.0 * (double)stats.late_inputs / (double)stats.inputs, gap_p99_ms(network));
        network_destroy(network);
    }
    return true;
}
