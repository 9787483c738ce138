/* Has bots play whole games of classic Breakout, and prints how the levels went. */
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/classic/bricks.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LAST_BRICKS = 5,
    GIVE_UP_TICKS = 60 * 60 * TICKS_PER_SECOND,
};

/* Sums over the games, but for the two that are the most of any. */
typedef struct Tally {
    int columns, rows, lives;
    double height;
    uint32_t attempts, clears, balls_lost;
    double seconds, hunt_seconds; /* of the attempts that cleared the board */
    double longest_seconds, longest_hunt_seconds;
} Tally;

static void play_tick(Breakout *game, Skill skill)
{
    for (int player = 0; player < (int)game->paddle_count; player++)
        world_set_input(game, player, BREAKOUT_WORLD.bot(game, player, skill));
    world_step(&BREAKOUT_WORLD, game, (Bytes){0});
}

static void play_attempt(Breakout *game, Skill skill, Tally *tallies)
{
    while (game->phase != BREAKOUT_PLAYING)
        play_tick(game, skill);
    Tally *tally = &tallies[game->level - 1];
    tally->columns = game->bricks.columns;
    tally->rows = game->bricks.rows;
    tally->height = game->height;
    tally->lives = game->lives;

    double seconds = 0;
    double hunt_seconds = 0;
    while (game->phase == BREAKOUT_PLAYING && game->base.tick < GIVE_UP_TICKS) {
        for (int tick = 0; tick < 6 && game->phase == BREAKOUT_PLAYING; tick++)
            play_tick(game, skill);
        seconds += 0.1;
        hunt_seconds += breakout_bricks_left(game) <= LAST_BRICKS ? 0.1 : 0;
    }
    tally->attempts++;
    tally->balls_lost += (uint32_t)(tally->lives - game->lives);
    if (game->phase == BREAKOUT_CLEARED || game->phase == BREAKOUT_WON) {
        tally->clears++;
        tally->seconds += seconds;
        tally->hunt_seconds += hunt_seconds;
        tally->longest_seconds = scalar_max(tally->longest_seconds, seconds);
        tally->longest_hunt_seconds = scalar_max(tally->longest_hunt_seconds, hunt_seconds);
    }
}

static void play_game(uint32_t seed, int bots, Skill skill, Tally *tallies)
{
    static Breakout game;
    world_start(&BREAKOUT_WORLD, &game, seed, (Bytes){0});
    for (int player = 0; player < bots; player++)
        world_join(&BREAKOUT_WORLD, &game, player);
    while (game.phase != BREAKOUT_WON && game.base.tick < GIVE_UP_TICKS)
        play_attempt(&game, skill, tallies);
}

static void print_row(int bots, int level, Tally tally)
{
    double attempts = scalar_max(tally.attempts, 1);
    double clears = scalar_max(tally.clears, 1);
    printf("| %d | %d | %d × %g | %d | %.0f | %.0f | %.0f | %.0f | %.1f | %d | %.0f%% |\n", bots,
           level, tally.columns, tally.height, tally.columns * tally.rows, tally.seconds / clears,
           tally.longest_seconds, tally.hunt_seconds / clears, tally.longest_hunt_seconds,
           tally.balls_lost / attempts, tally.lives, 100 * tally.clears / attempts);
}

int main(int argc, char **argv)
{
    long games = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
    Skill skill = 0;
    while (games > 0 && SKILL_NAMES[skill] != NULL && !string_equal(SKILL_NAMES[skill], argv[2]))
        skill++;
    if (games <= 0 || SKILL_NAMES[skill] == NULL) {
        (void)fputs("Usage: tuning GAMES easy|normal|hard\n", stderr);
        return 2;
    }

    printf("| Bots | Level | Board | Bricks | Seconds | Longest | Last %d bricks, s | Longest "
           "| Balls lost | Lives | Cleared |\n|---|---|---|---|---|---|---|---|---|---|---|\n",
           LAST_BRICKS);
    for (int bots = 1; bots <= MAX_PLAYERS; bots *= 2) {
        Tally tallies[BREAKOUT_LEVELS] = {0};
        for (uint32_t seed = 1; seed <= games; seed++)
            play_game(seed, bots, skill, tallies);
        for (int level = 1; level <= BREAKOUT_LEVELS; level++)
            print_row(bots, level, tallies[level - 1]);
    }
    return 0;
}
