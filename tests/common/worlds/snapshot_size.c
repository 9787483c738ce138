/*
 * Measures the binary stream of four Breakout players whose pointers all move in every tick. It
 * counts whole records, and only ticks of play: the rests between levels would flatter the mean.
 */
#include "common/random.h"
#include "common/trig.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "proto/history.h"
#include "proto/json/state_json.h"

#include <stdio.h>

enum {
    PLAYERS = 4,
    TICKS = 10 * 60 * TICKS_PER_SECOND,
    BUDGET_BYTES = 32,
};

typedef struct Pointer {
    double x, speed;
} Pointer;

typedef struct Steering {
    const char *name;
    void (*move)(const Breakout *game, int player, Pointer *pointer);
} Steering;

/* A hand on a spring, pulled to where a bot would aim, and never quite still. */
static void chase(const Breakout *game, int player, Pointer *pointer)
{
    double goal = fixed_to_double(BREAKOUT_WORLD.bot(game, player, SKILL_NORMAL).target);
    double tremor = random_draw(7, (uint32_t)player, game->base.tick) - 0.5;
    pointer->speed = 0.75 * pointer->speed + 0.02 * (goal - pointer->x) + 0.04 * tremor;
    pointer->x += pointer->speed;
}

static void sweep(const Breakout *game, int player, Pointer *pointer, double period_s)
{
    double turns = game->base.tick / (period_s * (1 + 0.13 * player) * TICKS_PER_SECOND);
    pointer->x = game->width * (0.5 + 0.4 * trig_direction(TRIG_TURN * turns + player).y);
}

static void sweep_slowly(const Breakout *game, int player, Pointer *pointer)
{
    sweep(game, player, pointer, 8);
}

static void sweep_fast(const Breakout *game, int player, Pointer *pointer)
{
    sweep(game, player, pointer, 1.5);
}

static void steer(Breakout *game, int player, Steering steering, Pointer *pointer)
{
    steering.move(game, player, pointer);
    Input input = {.launch = game->phase == BREAKOUT_WON};
    input_aim(&input, pointer->x);
    if (input.target == game->base.players[player].input.target)
        input.target++;
    world_set_input(game, player, input);
}

static size_t json_size(const Breakout *game)
{
    static char json[16384];
    Text text = TEXT_IN(json);
    state_json_write(BREAKOUT_WORLD.fields, game, &text);
    return text.length;
}

static bool measure(Steering steering)
{
    static Breakout game;
    static Breakout images[HISTORY_IMAGES];
    static uint8_t buffer[MAX_RECORD_SIZE];
    Pointer pointers[PLAYERS] = {0};
    History history = history_create(BREAKOUT_WORLD.fields, sizeof game, images);
    world_start(&BREAKOUT_WORLD, &game, 1, (Bytes){0});
    for (int player = 0; player < PLAYERS; player++)
        world_join(&BREAKOUT_WORLD, &game, player);

    size_t binary = 0;
    size_t json = 0;
    for (int counted = 0; counted < TICKS;) {
        for (int player = 0; player < PLAYERS; player++)
            steer(&game, player, steering, &pointers[player]);
        world_step(&BREAKOUT_WORLD, &game, (Bytes){0});
        size_t size = history_write_delta(&history, &game, buffer).size;
        if (game.phase == BREAKOUT_PLAYING) {
            counted++;
            binary += size;
            json += json_size(&game);
        }
    }
    printf("| %s | %.1f | %.0f |\n", steering.name, (double)binary / TICKS, (double)json / TICKS);
    return binary <= (size_t)BUDGET_BYTES * TICKS;
}

int main(void)
{
    static const Steering STEERINGS[] = {
        {"chase the balls, with a tremor", chase},
        {"sweep the board in about 8 s", sweep_slowly},
        {"sweep it in about 1.5 s, faster than a paddle", sweep_fast},
    };
    printf("| Four pointers that | Binary, bytes a tick | JSON |\n|---|---|---|\n");
    bool within = true;
    for (size_t i = 0; i < COUNT_OF(STEERINGS); i++)
        within &= measure(STEERINGS[i]);
    if (!within)
        (void)fprintf(stderr, "The mean is over the budget of %d bytes.\n", BUDGET_BYTES);
    return !within;
}
