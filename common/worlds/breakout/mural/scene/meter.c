#include "common/worlds/breakout/mural/scene/meter.h"

#include "common/sentence.h"
#include "common/worlds/breakout/mural/pace.h"

#define OWN_HEIGHT 5.6

Box mural_meter_box(const Mural *game, const MuralPaddle *own)
{
    Box under = own != NULL ? mural_cell_box(game, own->cell) : mural_own_box(game);
    double height = own != NULL ? OWN_HEIGHT : 0.028 * under.width;
    return (Box){under.x, under.y - height - (own != NULL ? 2 : 0.3 * height), under.width, height};
}

static void draw_bar(const Mural *game, Canvas *canvas, Box bar)
{
    double progress = mural_progress(game), round = bar.height / 2;
    canvas_box(canvas, bar, round, 0x2a3150ffU);
    canvas_box(canvas,
               (Box){bar.x, bar.y, scalar_lerp(bar.height, bar.width, progress), bar.height}, round,
               mural_in_frenzy(game) ? 0xd9621effU : 0x1f9d63ffU);
    char words[STATUS_TEXT_SIZE];
    SAY(words, N_("{percent}% uncovered"), {"percent", .number = (int)(100 * progress)});
    canvas_text(canvas, vec2(bar.x + bar.width / 2, bar.y + round), words,
                (TextStyle){COLOUR_WHITE, 0.62 * bar.height, 0.5, bar.width - round});
}

/* Returns its width. */
static double draw_place(const View *view, Canvas *canvas, Box strip, const MuralPaddle *own)
{
    const Mural *game = view->state;
    double size =
        scalar_min(strip.height / game->wall_rows, 0.4 * strip.width / game->wall_columns);
    Box wall = {strip.x, strip.y + (strip.height - size * game->wall_rows) / 2,
                size * game->wall_columns, size * game->wall_rows};
    uint32_t cell = mural_cell_on_wall(game, own->cell), column = cell / game->wall_rows;
    Vec2 spot =
        vec2(wall.x + (column + 0.5) * size, wall.y + (cell % game->wall_rows + 0.5) * size);
    Colour colour = colour_of_seat(game, own->player), line = colour_fade(colour, 0.45);
    canvas_box(canvas, wall, 0.3, 0x2a3150ffU);
    canvas_line(canvas, vec2(wall.x, spot.y), vec2(wall.x + wall.width, spot.y), 0.12, line);
    canvas_line(canvas, vec2(spot.x, wall.y), vec2(spot.x, wall.y + wall.height), 0.12, line);
    canvas_box_outline(canvas, wall, 0.3, 0.15, MURAL_GHOST);
    double radius = own->flash_until > game->base.tick ? 1.2 : 0.65;
    canvas_disc(canvas, spot, radius + 0.2, COLOUR_WHITE);
    canvas_disc(canvas, spot, radius, colour);
    return wall.width;
}

void mural_draw_meter(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    const MuralPaddle *own = view->window.width > 0 ? mural_paddle_of(game, view->me) : NULL;
    Box strip = mural_meter_box(game, own);
    if (own == NULL) {
        draw_bar(game, canvas, strip);
        return;
    }
    canvas_box(canvas, (Box){strip.x - 0.7, strip.y - 0.7, strip.width + 1.4, strip.height + 1.4},
               1, MURAL_BACKGROUND);
    double taken = draw_place(view, canvas, strip, own) + 1.2;
    Box bar = {strip.x + taken, strip.y, strip.width - taken, 3};
    draw_bar(game, canvas, bar);
    canvas_text(canvas, vec2(bar.x + bar.width / 2, strip.y + 4.6), _("Tap here to find yourself"),
                (TextStyle){0xaab2d5ffU, 1.6, 0.5, bar.width});
}
