#include "common/worlds/breakout/mural/scene/pieces.h"

#include "common/draw/marks.h"
#include "common/draw/name_tags.h"
#include "common/sentence.h"
#include "common/trig.h"
#include "common/worlds/breakout/mural/balls.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/paddles.h"
#include "common/worlds/breakout/mural/scene/bodies.h"
#include "common/worlds/breakout/mural/scene/ground.h"

#define PADDLE_HEIGHT 1.2
#define NAME_SIZE_UNITS 1.9
#define HALL_NAMES_IN_HEIGHT 36
#define LARGEST_NAME_UNITS 6
/* In smaller pictures, names and the rings around balls would only hide the wall. */
#define LEAST_DETAIL_PIXELS 7

static void draw_paddle(Canvas *canvas, Vec2 top, Colour colour)
{
    double height = scalar_max(PADDLE_HEIGHT, canvas_pixels(canvas, 2));
    canvas_box(canvas, (Box){top.x - MURAL_PADDLE_REACH, top.y, 2 * MURAL_PADDLE_REACH, height},
               height / 2, colour);
}

/* A paddle glows when its next save will make a fireball. */
static void draw_paddles(const View *view, Canvas *canvas, double presence)
{
    const Mural *game = view->state;
    uint32_t manned = mural_manned_cells(game);
    for (uint32_t cell = 0; cell < game->cell_count; cell++) {
        if ((manned >> cell & 1) == 0)
            draw_paddle(canvas, mural_shown_ghost(view, cell), colour_fade(MURAL_GHOST, presence));
    }
    for (const MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        Vec2 top = mural_shown_paddle(view, paddle);
        bool plays = mural_is_manned(game, paddle);
        if (plays && game->cells[paddle->cell].streak + 1U >= mural_saves_for_fire(game))
            canvas_box(canvas,
                       (Box){top.x - MURAL_PADDLE_REACH - 0.5, top.y - 0.5,
                             2 * MURAL_PADDLE_REACH + 1, PADDLE_HEIGHT + 1},
                       1.1, colour_fade(MURAL_FIRE, 0.7 * presence));
        if (plays || paddle->player == view->me)
            draw_paddle(
                canvas, top,
                colour_fade(colour_of_seat(game, paddle->player), presence * (plays ? 1 : 0.6)));
        if (plays)
            marks_draw_team(canvas, world_team(game, paddle->player),
                            vec2(top.x, top.y + PADDLE_HEIGHT / 2), 0.6 * PADDLE_HEIGHT,
                            colour_fade(COLOUR_WHITE, presence));
    }
}

static void draw_names(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    const MuralPaddle *own = mural_paddle_of(game, view->me);
    NameTags tags = {.size = NAME_SIZE_UNITS, .within = mural_own_box(game)};
    for (const MuralPaddle *paddle = game->paddles; paddle < game->paddles + game->paddle_count;
         paddle++) {
        Vec2 top = mural_shown_paddle(view, paddle);
        Box cell = mural_cell_box(game, paddle->cell);
        bool is_under_meter =
            own != NULL && view->window.width > 0 && cell.y < mural_cell_box(game, own->cell).y;
        if (mural_is_in_view(view, cell) && !is_under_meter)
            tags.tags[tags.count++] = (NameTag){paddle->player, vec2(top.x, top.y + 2.7), top};
    }
    name_tags_draw(&tags, view, canvas);
}

/* They have one size on the screen however close it is, and each keeps to its own cell. */
static void draw_hall_names(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    double size = view->window.height / HALL_NAMES_IN_HEIGHT;
    for (uint32_t cell = 0; cell < game->cell_count && size <= LARGEST_NAME_UNITS; cell++) {
        NameTags tags = {.size = size,
                         .within = mural_cell_box(game, cell),
                         .backing = colour_fade(MURAL_BACKGROUND, 0.72)};
        tags.within.height += size;
        for (uint32_t i = 0; i < game->paddle_count; i++) {
            const MuralPaddle *paddle = &game->paddles[i];
            if (paddle->cell != cell || !mural_is_in_view(view, tags.within))
                continue;
            Vec2 top = mural_shown_paddle(view, paddle);
            tags.tags[tags.count++] =
                (NameTag){paddle->player, vec2(top.x, top.y + PADDLE_HEIGHT + 0.58 * size), top};
        }
        name_tags_draw(&tags, view, canvas);
    }
}

/* A ring closes on a ball while a seam holds it, and a dart shows where it will go. */
static void draw_ball(Canvas *canvas, const Body *body, double presence, bool in_detail)
{
    double held = (double)(body->look >> MURAL_LOOK_TICKS_SHIFT) / MURAL_SEAM_TICKS;
    double radius = scalar_max(MURAL_BALL_RADIUS, canvas_pixels(canvas, 1.4));
    if (body->look & MURAL_LOOK_LEAVING) {
        /* It does not fade until the next panel has heard of it. */
        presence *=
            scalar_min(held * MURAL_SEAM_TICKS / (MURAL_SEAM_TICKS - MURAL_PARCEL_DELAY), 1);
    } else if (held > 0 && in_detail) {
        Vec2 way = trig_direction(body->angle), side = vec2(-0.6 * way.y, 0.6 * way.x);
        Vec2 base = vec2_add(body->position, vec2_scale(way, 1.7));
        double ring = radius + 1.8 * held;
        canvas_ring(canvas, body->position, vec2(ring, ring), 0.2,
                    colour_fade(body->colour, 0.8 * presence));
        canvas_triangle(canvas, vec2_add(base, vec2_scale(way, 1.2)), vec2_add(base, side),
                        vec2_sub(base, side), colour_fade(COLOUR_WHITE, 0.8 * presence));
    }
    if (body->look & MURAL_LOOK_FIRE)
        canvas_disc(canvas, body->position, 1.7 * radius, colour_fade(MURAL_FIRE, 0.45 * presence));
    if (in_detail)
        canvas_disc(canvas, body->position, 1.2 * radius, colour_fade(body->colour, presence));
    canvas_disc(canvas, body->position, in_detail ? 0.75 * radius : radius,
                colour_fade(COLOUR_WHITE, presence));
}

/* All else is dimmed. The cell's sides and top are solid while they keep its last ball in. */
static void draw_own_cell(const View *view, Canvas *canvas, const MuralPaddle *own, double presence)
{
    const Mural *game = view->state;
    Box cell = mural_cell_box(game, own->cell), all = view_window(view, mural_own_box(game));
    all.height += view->window.width > 0 ? MURAL_CELL_HEIGHT : 0;
    double right = cell.x + cell.width, bottom = cell.y + cell.height;
    Box around[] = {{all.x, all.y, cell.x - all.x, all.height},
                    {right, all.y, all.x + all.width - right, all.height},
                    {cell.x, all.y, cell.width, cell.y - all.y},
                    {cell.x, bottom, cell.width, all.y + all.height - bottom}};
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        if (around[i].width > 0 && around[i].height > 0)
            canvas_box(canvas, around[i], 0, colour_fade(MURAL_BACKGROUND, 0.55 * presence));
    }
    uint8_t counts[MURAL_MAX_CELLS];
    mural_count_balls(game, counts);
    Colour colour = colour_fade(colour_of_seat(game, own->player), 0.8 * presence);
    double dash = counts[own->cell] > 1 ? 0.5 : 2;
    for (int i = 0; i < MURAL_CELL_WIDTH; i += 2) {
        canvas_box(canvas, (Box){cell.x + i, cell.y - 0.15, dash, 0.3}, 0, colour);
        canvas_box(canvas, (Box){cell.x - 0.15, cell.y + i, 0.3, dash}, 0, colour);
        canvas_box(canvas, (Box){right - 0.15, cell.y + i, 0.3, dash}, 0, colour);
    }
}

/* In pixels, so that it shows however large the wall is. */
static void draw_flash(const View *view, Canvas *canvas, const MuralPaddle *paddle)
{
    const Mural *game = view->state;
    if (paddle->flash_until <= game->base.tick)
        return;
    double left =
        scalar_min((double)(paddle->flash_until - game->base.tick) / MURAL_FLASH_TICKS, 1);
    Box cell = mural_cell_box(game, paddle->cell);
    Colour colour = colour_of_seat(game, paddle->player);
    double stroke = canvas_pixels(canvas, 3),
           beat = view->calm ? 0.5 : 3 * left - scalar_floor(3 * left);
    canvas_box_outline(canvas, cell, stroke, stroke,
                       colour_fade(COLOUR_WHITE, scalar_min(4 * left, 1)));
    if (view->me != NO_PLAYER)
        return;
    double radius = scalar_max(0.8 * cell.width, canvas_pixels(canvas, 70)) * (0.5 + beat);
    canvas_box(canvas, cell, stroke, colour_fade(colour, 0.6 * left));
    canvas_ring(canvas, vec2(cell.x + cell.width / 2, cell.y + cell.height / 2),
                vec2(radius, radius), 2 * stroke, colour_fade(colour, 1 - beat));
}

void mural_draw_pieces(const View *view, Canvas *canvas)
{
    const Mural *game = view->state;
    const MuralPaddle *own = mural_paddle_of(game, view->me);
    double presence = mural_presence(game);
    bool in_detail = own != NULL || canvas_pixels(canvas, LEAST_DETAIL_PIXELS) <= NAME_SIZE_UNITS;
    if (presence == 0)
        return;
    if (own != NULL)
        draw_own_cell(view, canvas, own, presence);
    draw_paddles(view, canvas, presence);
    if (view->is_part && presence == 1)
        draw_hall_names(view, canvas);
    else if (in_detail && presence == 1)
        draw_names(view, canvas);
    for (const Body *body = view->bodies->bodies; body < view->bodies->bodies + view->bodies->count;
         body++) {
        Box reach = {body->position.x - 3, body->position.y - 3, 6, 6};
        if ((body->look & MURAL_LOOK_BALL) && mural_is_in_view(view, reach))
            draw_ball(canvas, body, presence, in_detail);
    }
    for (uint32_t i = 0; i < game->paddle_count && !view->is_part; i++)
        draw_flash(view, canvas, &game->paddles[i]);
    if (own != NULL)
        marks_draw_locator(view, canvas, mural_shown_paddle(view, own), 5,
                           colour_of_seat(game, own->player));
}

static Canvas add_to_legend(Legend *legend, const char *name, const char *meaning)
{
    Canvas icon = legend_add(legend, name, meaning);
    icon.scale /= 3;
    return icon;
}

void mural_legend(const void *state, Legend *legend)
{
    static const struct {
        MuralBrick kind;
        const char *name, *meaning;
    } BRICKS[] = {
        {MURAL_BRICK_PLAIN, N_("Brick"), N_("10 points, and a piece of the picture")},
        {MURAL_BRICK_TOUGH, N_("Tough brick"), N_("Takes two hits")},
        {MURAL_BRICK_GOLD, N_("Gold"), N_("50 points")},
        {MURAL_BRICK_BOMB, N_("Bomb"), N_("Breaks the bricks around it")},
    };
    for (size_t i = 0; i < COUNT_OF(BRICKS); i++) {
        Canvas icon = add_to_legend(legend, BRICKS[i].name, BRICKS[i].meaning);
        mural_draw_brick(&icon, (Box){-2.8, -1.6, 5.6, 3.2}, BRICKS[i].kind,
                         mural_brick_colour(state, vec2(0, 0), MURAL_BRICK_ROWS - 1, NO_TEAM));
    }
    Canvas icon = add_to_legend(legend, N_("Fireball"), N_("Saves in a row earn one"));
    draw_ball(&icon, &(Body){.look = MURAL_LOOK_FIRE, .colour = MURAL_FIRE}, 1, true);
    icon = add_to_legend(legend, N_("Visiting ball"), N_("About to come in from a neighbour"));
    draw_ball(&icon,
              &(Body){.angle = 0.8, .look = 20 << MURAL_LOOK_TICKS_SHIFT, .colour = COLOUR_WHITE},
              1, true);
}
