#include "common/worlds/breakout/mural/scene/placement.h"

#include "common/sentence.h"
#include "common/worlds/breakout/mural/pace.h"

/* In play the picture is dimmed, so that the balls stand out. */
#define PLAY_LIGHT 0.82
/* From here on the last bricks may fall before the view could draw back. */
#define NEARLY_WON 0.92

enum {
    CLOSE_ROWS = 4,
    FIRST_TICKS = 2 * TICKS_PER_SECOND,
    LAST_TICKS = 7 * TICKS_PER_SECOND,
};

static void sum_up(const Mural *game, BoardPlace *placement)
{
    double progress = mural_progress(game);
    placement->board =
        vec2(game->wall_columns * MURAL_CELL_WIDTH, game->wall_rows * MURAL_CELL_HEIGHT);
    placement->close_height = CLOSE_ROWS * MURAL_CELL_HEIGHT;
    placement->has_ended = game->stops_at != 0;
    placement->needs_whole =
        placement->has_ended || game->clock < FIRST_TICKS || progress > NEARLY_WON ||
        (game->base.contest.seconds > 0 && world_ticks_left(game) < LAST_TICKS);
    placement->light = scalar_lerp(1, PLAY_LIGHT, mural_presence(game));
    placement->meter = progress;
    placement->is_urgent = mural_in_frenzy(game) && !placement->has_ended;
    SAY(placement->meter_words, N_("{percent}% uncovered"),
        {"percent", .number = (int)(100 * progress)});
}

void mural_place(const void *state, BoardPlace *placement)
{
    const Mural *game = state;
    Vec2 corner = mural_block_corner(game->block);
    placement->part = (Box){corner.x, corner.y, game->block.columns * MURAL_CELL_WIDTH,
                            game->block.rows * MURAL_CELL_HEIGHT};
    for (const MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        if (paddle->flash_until > game->base.tick)
            placement->beacons[placement->beacon_count++] =
                (Beacon){paddle->player, mural_cell_box(game, paddle->cell)};
    }
    if (game->table == 0)
        sum_up(game, placement);
}
