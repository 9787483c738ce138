/*
 * Has simulated crowds play Mural, prints how fair and lively it is and how often they win, and
 * fails if a figure is beyond its limit. The limits that the other contests have are the same here.
 *
 *     tuning ROUNDS PLAYERS...
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/worlds/breakout/mural/wall.h"
#include "tests/common/worlds/mural/hall.h"

enum {
    MAX_ROUNDS = 10000,
    /* A large crowd gives many samples in a round, but only one win or loss. */
    LEAST_ROUNDS = 60,
    MOST_PLAYER_ROUNDS = 32,
};

/* In seconds. A host who has little time gets these. */
static const uint32_t SHORT_GAMES[] = {30, 45, 60};

typedef struct Mean {
    double sum, count;
} Mean;

typedef struct MuralFigures {
    Mean score, rows[MURAL_MAX_WALL_SIDE], columns[MURAL_MAX_WALL_SIDE];
    Mean wins, wins_short_handed, wins_in[COUNT_OF(SHORT_GAMES)], sloppy_wins, careful_wins;
    Mean still, sweeping, others;
    uint32_t waits[MAX_SECONDS * TICKS_PER_SECOND / 10]; /* how many had that longest wait */
} MuralFigures;

static Hall hall;

static void add(Mean *mean, double value)
{
    mean->sum += value;
    mean->count++;
}

static double mean_of(Mean mean)
{
    return mean.sum / mean.count;
}

/* Leaves the hall open. */
static const Mural *play(HallDef def)
{
    hall_open(&hall, def);
    while (hall_step(&hall)) {
    }
    return hall_state(&hall, 0);
}

static void play_ordinary(MuralFigures *figures, HallDef def)
{
    const Mural *game = play(def);
    add(&figures->wins, game->falls_at != 0);
    for (uint32_t player = 0; player < def.players; player++) {
        add(&figures->score, hall_score(&hall, player));
        add(&figures->rows[hall_cell(&hall, player) % game->wall_rows], hall_score(&hall, player));
        add(&figures->columns[hall_cell(&hall, player) / game->wall_rows],
            hall_score(&hall, player));
        figures->waits[hall.players[player].longest_wait]++;
    }
    hall_close(&hall);
}

/* Each is idle or away by a chance of one in five, but somebody always plays. */
static void play_short_handed(MuralFigures *figures, HallDef def)
{
    Manner manners[HALL_MAX_PLAYERS] = {0};
    double chance = 0.2 * def.players / (def.players - 1);
    for (uint32_t player = 0; player < def.players; player++) {
        double lot = random_draw(def.seed, 0, player) / chance;
        if (lot < 1 && player != def.seed % def.players)
            manners[player] = lot < 0.5 ? MANNER_STILL : MANNER_AWAY;
    }
    def.manners = manners;
    add(&figures->wins_short_handed, play(def)->falls_at != 0);
    hall_close(&hall);
}

static void play_other_crowds(MuralFigures *figures, HallDef def)
{
    for (size_t i = 0; i < COUNT_OF(SHORT_GAMES); i++) {
        HallDef shorter = {.players = def.players, .seed = def.seed, .seconds = SHORT_GAMES[i]};
        add(&figures->wins_in[i], play(shorter)->falls_at != 0);
        hall_close(&hall);
    }
    Manner manners[HALL_MAX_PLAYERS];
    for (uint32_t player = 0; player < def.players; player++)
        manners[player] = MANNER_SLOPPY;
    def.manners = manners;
    add(&figures->sloppy_wins, play(def)->falls_at != 0);
    hall_close(&hall);
}

/* Two of the crowd have these manners, at seats that change from round to round. */
static void play_two(HallDef def, Manner first, Manner second, uint32_t scores[2], Mean *others)
{
    Manner manners[HALL_MAX_PLAYERS] = {0};
    uint32_t one = def.seed % def.players, other = (one + def.players / 2) % def.players;
    manners[one] = first;
    manners[other] = second;
    def.manners = manners;
    play(def);
    scores[0] = hall_score(&hall, one);
    scores[1] = hall_score(&hall, other);
    for (uint32_t player = 0; player < def.players && others != NULL; player++) {
        if (manners[player] == MANNER_ORDINARY)
            add(others, hall_score(&hall, player));
    }
    hall_close(&hall);
}

static void play_odd_ones(MuralFigures *figures, HallDef def)
{
    uint32_t scores[2];
    play_two(def, MANNER_CAREFUL, MANNER_SLOPPY, scores, NULL);
    add(&figures->careful_wins, scores[0] > scores[1]);
    bool has_room = def.players > 2;
    play_two(def, MANNER_STILL, has_room ? MANNER_SWEEPING : MANNER_ORDINARY, scores,
             &figures->others);
    add(&figures->still, scores[0]);
    if (!has_room)
        play_two(def, MANNER_ORDINARY, MANNER_SWEEPING, scores, &figures->others);
    add(&figures->sweeping, scores[1]);
}

static double furthest(const Mean *lines, double mean)
{
    double most = 0;
    for (const Mean *line = lines; line < lines + MURAL_MAX_WALL_SIDE; line++)
        most = line->count > 0 ? scalar_max(most, scalar_abs(mean_of(*line) / mean - 1)) : most;
    return most;
}

static double median_wait_s(const MuralFigures *figures)
{
    uint32_t ticks = 0;
    for (double seen = 0; (seen += figures->waits[ticks]) < figures->score.count / 2;)
        ticks++;
    return (double)ticks / TICKS_PER_SECOND;
}

static bool expect(uint32_t players, bool holds, const char *otherwise)
{
    if (!holds)
        (void)fprintf(stderr, "mural, %u players: %s\n", players, otherwise);
    return holds;
}

static bool is_a_fair_chance(Mean wins)
{
    return mean_of(wins) >= 0.5 && mean_of(wins) <= 0.9;
}

static bool measure(uint32_t players, uint32_t rounds)
{
    static MuralFigures figures;
    figures = (MuralFigures){0};
    for (uint32_t seed = 1; seed <= rounds; seed++) {
        HallDef def = {.players = players, .seed = seed};
        play_ordinary(&figures, def);
        play_short_handed(&figures, def);
        play_odd_ones(&figures, def);
        play_other_crowds(&figures, def);
    }
    double mean = mean_of(figures.score), others = mean_of(figures.others);
    double row = furthest(figures.rows, mean), column = furthest(figures.columns, mean);
    double still = mean_of(figures.still) / others, sweeping = mean_of(figures.sweeping) / others;
    printf("| %u | %u | %.0f | %.1f%%; %.1f%% | %.0f%% | %.1f%% | %.1f%% | %.1f s |", players,
           rounds, mean, 100 * row, 100 * column, 100 * mean_of(figures.careful_wins), 100 * still,
           100 * sweeping, median_wait_s(&figures));
    printf(" %.0f%% | %.0f%% | %.0f%% | %.0f, %.0f, %.0f%% |\n", 100 * mean_of(figures.wins),
           100 * mean_of(figures.wins_short_handed), 100 * mean_of(figures.sloppy_wins),
           100 * mean_of(figures.wins_in[0]), 100 * mean_of(figures.wins_in[1]),
           100 * mean_of(figures.wins_in[2]));
    (void)fflush(stdout);
    bool within = expect(players, row <= 0.15 && column <= 0.15,
                         "a row or a column is more than 15% off the mean");
    within &= expect(players, mean_of(figures.careful_wins) >= 0.75,
                     "care wins under three rounds of four");
    within &= expect(players, still < 0.25, "keeping still gets a quarter or more");
    within &= expect(players, sweeping < 0.5, "sweeping gets a half or more");
    within &= expect(players, median_wait_s(&figures) < 8, "the longest wait is 8 s or more");
    within &= expect(players, is_a_fair_chance(figures.wins), "the crowd does not win 50 to 90%");
    within &= expect(players, is_a_fair_chance(figures.wins_short_handed),
                     "with a fifth idle or away, the crowd does not win 50 to 90%");
    for (size_t i = 0; i < COUNT_OF(SHORT_GAMES); i++)
        within &= expect(players, is_a_fair_chance(figures.wins_in[i]),
                         "in a short game, the crowd does not win 50 to 90%");
    return within;
}

int main(int count, char **arguments)
{
    unsigned long rounds = count > 2 ? strtoul(arguments[1], NULL, 10) : 0;
    bool is_sound = rounds >= 1 && rounds <= MAX_ROUNDS;
    for (int i = 2; i < count; i++)
        is_sound &= strtoul(arguments[i], NULL, 10) - 2 <= HALL_MAX_PLAYERS - 2;
    if (!is_sound) {
        (void)fprintf(stderr, "Usage: tuning ROUNDS PLAYERS..., with 2 to 1024 players.\n");
        return 2;
    }
    printf("| Mural's players | Rounds | Mean score | Furthest row; column | Careful wins | Still "
           "| Sweeping | "
           "Longest wait | The crowd wins | with a fifth idle or away | if all are sloppy | in 30, "
           "45, 60 s |\n"
           "|---|---|---|---|---|---|---|---|---|---|---|---|\n");
    bool within = true;
    for (int i = 2; i < count; i++) {
        uint32_t players = (uint32_t)strtoul(arguments[i], NULL, 10);
        bool is_large = players > MOST_PLAYER_ROUNDS && rounds > LEAST_ROUNDS;
        within &= measure(players, is_large ? LEAST_ROUNDS : (uint32_t)rounds);
    }
    return !within;
}
