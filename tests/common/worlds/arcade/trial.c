#include "tests/common/worlds/arcade/trial.h"

enum {
    SPARE_LIVES = 200,
    MAX_STALL_TICKS = 60 * TICKS_PER_SECOND,
    MAX_TICKS = 3 * 3600 * TICKS_PER_SECOND,
    /* The bounds of every field cost many times what a step does. */
    FULL_CHECK_TICKS = 64,
};

Bytes arcade_set_of(const Level *level, uint8_t buffer[ONE_LEVEL_SET_SIZE])
{
    size_t header_size = sizeof LEVEL_SET_HEADER - 1;
    memory_copy(buffer, LEVEL_SET_HEADER, header_size);
    return (Bytes){buffer, header_size + level_pack(level, buffer + header_size).size};
}

/* Worked out afresh, and not with the rules' own geometry. */
static bool is_in_a_brick(const ArcadeBricks *bricks, Vec2 centre)
{
    const double reach = ARCADE_BALL_RADIUS - 1e-9;
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)(centre.x + (corner % 2 == 0 ? reach : -reach));
        int row = (int)((centre.y + (corner < 2 ? reach : -reach)) / ARCADE_BRICK_HEIGHT);
        if (row < bricks->rows && bricks->hits[row * bricks->columns + column] > 0)
            return true;
    }
    return false;
}

const char *arcade_misplaced_ball(const Arcade *game)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        Vec2 centre = game->balls[i].centre;
        if (!(centre.x >= ARCADE_BALL_RADIUS && centre.x <= game->width - ARCADE_BALL_RADIUS &&
              centre.y >= ARCADE_BALL_RADIUS))
            return "a ball is in a wall";
        if (is_in_a_brick(&game->bricks, centre))
            return "a ball is in a brick";
    }
    return NULL;
}

static const char *broken_invariant(const Arcade *game)
{
    uint32_t owners = 0;
    for (uint32_t i = 0; i < game->ball_count; i++)
        owners |= 1U << game->balls[i].owner;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        if ((owners >> game->paddles[i].player & 1) == 0)
            return "a player has no ball";
    }
    return arcade_misplaced_ball(game);
}

/* The judge of progress does not ask the rules: it watches the bricks. */
static bool has_progressed(const ArcadeBricks *bricks, uint8_t hits_before[ARCADE_MAX_CELLS])
{
    if (memory_equal(bricks->hits, hits_before, bricks->count))
        return false;
    bool progressed = false;
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        if (bricks->hits[cell] < hits_before[cell] && !brick_has(bricks->kinds[cell], TRAIT_HEALS))
            progressed = true;
    }
    memory_copy(hits_before, bricks->hits, bricks->count);
    return progressed;
}

static void step_with_bots(Arcade *game, const TrialDef *def, Trial *trial)
{
    for (int player = 0; player < def->players; player++)
        world_set_input(game, player, ARCADE_WORLD.bot(game, player, def->skill));
    game->lives = SPARE_LIVES;
    world_step(&ARCADE_WORLD, game, (Bytes){0});
    trial->lives_lost += game->lives < SPARE_LIVES ? SPARE_LIVES - game->lives : 0;

    if (game->clock % FULL_CHECK_TICKS == 0 || game->phase == BREAKOUT_WON)
        trial->fault = world_check(&ARCADE_WORLD, game);
    if (trial->fault == NULL)
        trial->fault = broken_invariant(game);
}

Trial arcade_trial(const TrialDef *def)
{
    Arcade game;
    uint8_t buffer[ONE_LEVEL_SET_SIZE];
    world_start(&ARCADE_WORLD, &game, def->seed, arcade_set_of(def->level, buffer));
    for (int player = 0; player < def->players; player++)
        world_join(&ARCADE_WORLD, &game, player);

    Trial trial = {0};
    uint8_t hits[ARCADE_MAX_CELLS] = {0};
    uint32_t progress_at = 0;
    while (game.phase != BREAKOUT_WON && trial.fault == NULL) {
        step_with_bots(&game, def, &trial);
        uint32_t stall = game.clock - progress_at;
        if (stall > trial.longest_stall_ticks)
            trial.longest_stall_ticks = stall;
        if (has_progressed(&game.bricks, hits))
            progress_at = game.clock;
        if (stall >= MAX_STALL_TICKS)
            trial.fault = "a minute went by without progress";
        if (game.base.tick == MAX_TICKS)
            trial.fault = "the level did not end";
    }
    trial.ticks = game.clock;
    trial.relief = game.relief;
    return trial;
}
