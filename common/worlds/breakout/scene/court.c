#include "common/worlds/breakout/scene/court.h"

#include "common/draw/name_tags.h"
#include "common/sentence.h"

#define FLOOR_COLOUR 0x131b36ffU
#define WALL_COLOUR 0x3a4a80ffU
#define MAX_NAME_PIXELS 30
/* A small screen shows at least one arcade level's width, and marks balls within this distance. */
#define FOCUS_WIDTH 14.25
#define ALERT_DISTANCE 13.0

static double wall_width(Court court)
{
    return 0.03 + 0.003 * court.width;
}

/* In proportion to the board, so that names are about as large on the screen for any board. */
static double name_size(Court court)
{
    return 0.022 * court.width + 0.12;
}

static uint32_t name_rows(Court court)
{
    return court.players > 2 ? 2 : 1;
}

static double name_row_top(Court court, uint32_t row)
{
    return court.height + name_size(court) * (0.55 + NAME_TAG_HEIGHT * row);
}

Box court_bounds(Court court)
{
    double wall = wall_width(court);
    double bottom = name_row_top(court, name_rows(court)) + wall;
    return (Box){-wall, -2 * wall, court.width + 2 * wall, bottom + 2 * wall};
}

void court_draw_ground(Canvas *canvas, Court court)
{
    double wall = wall_width(court);
    canvas_box(canvas, (Box){0, 0, court.width, court.height}, 0, FLOOR_COLOUR);

    const Vec2 corners[] = {{-wall / 2, court.height - wall / 2},
                            {-wall / 2, -wall / 2},
                            {court.width + wall / 2, -wall / 2},
                            {court.width + wall / 2, court.height - wall / 2}};
    for (size_t i = 1; i < COUNT_OF(corners); i++)
        canvas_line(canvas, corners[i - 1], corners[i], wall, WALL_COLOUR);
}

static Box grown(Box box, double by)
{
    return (Box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static void draw_paddle(Canvas *canvas, Box box, Colour colour)
{
    canvas_box(canvas, box, box.height / 2, colour);
    Box gleam = {box.x + box.height / 2, box.y + 0.16 * box.height, box.width - box.height,
                 0.2 * box.height};
    canvas_box(canvas, gleam, gleam.height / 2, colour_fade(colour | 0xffffff00U, 0.35));
}

static void draw_own_paddle(Canvas *canvas, const CourtPaddle *paddle)
{
    Box box = paddle->box;
    Colour colour = colour_of_player(paddle->player);
    double rim = scalar_max(0.12 * box.height, canvas_pixels(canvas, 1.5));
    canvas_box(canvas, grown(box, 3 * rim), box.height + 3 * rim, colour_fade(colour, 0.22));
    canvas_box(canvas, grown(box, rim / 2), box.height + rim, COLOUR_WHITE);
    draw_paddle(canvas, grown(box, -rim / 2), colour);
}

static void draw_names(const View *view, Canvas *canvas, Court court, const CourtPaddle *paddles,
                       uint32_t count)
{
    Court seen = {.width = view_window(view, (Box){0, 0, court.width, court.height}).width};
    NameTags tags = {.size = scalar_min(name_size(seen), canvas_pixels(canvas, MAX_NAME_PIXELS)),
                     .within = court_bounds(court)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = paddles[i].player == view->me ? 0 : i % name_rows(court);
        double x = paddles[i].box.x + paddles[i].box.width / 2;
        double y = name_row_top(court, 0) + tags.size * NAME_TAG_HEIGHT * (row + 0.5);
        tags.tags[tags.count++] = (NameTag){paddles[i].player, {x, y}, {x, court.height}};
    }
    name_tags_draw(&tags, view, canvas);
}

void court_draw_paddles(const View *view, Canvas *canvas, Court court, const CourtPaddle *paddles,
                        uint32_t count)
{
    const CourtPaddle *own = NULL;
    for (const CourtPaddle *paddle = paddles; paddle < paddles + count; paddle++) {
        double opacity = paddle->away ? 0.35 : view->me == NO_PLAYER ? 0.95 : 0.75;
        if (paddle->player == view->me)
            own = paddle;
        else
            draw_paddle(canvas, paddle->box,
                        colour_fade(colour_of_player(paddle->player), opacity));
    }
    if (own != NULL)
        draw_own_paddle(canvas, own);
    draw_names(view, canvas, court, paddles, count);
}

void court_draw_ball(Canvas *canvas, Vec2 centre, double radius, Colour colour)
{
    canvas_disc(canvas, centre, radius + scalar_max(0.45 * radius, canvas_pixels(canvas, 2.5)),
                colour_fade(colour, 0.22));
    canvas_disc(canvas, centre, radius, colour);
    canvas_disc(canvas, centre, 0.62 * radius, colour_mix(colour, colour | 0xffffff00U, 0.8));
}

void court_draw_aim(Canvas *canvas, Vec2 centre, Vec2 direction, double radius, Colour colour)
{
    for (int dot = 1; dot <= 4; dot++) {
        Vec2 at = vec2_add(centre, vec2_scale(direction, radius * (0.8 + 1.4 * dot)));
        canvas_disc(canvas, at, scalar_max(0.22 * radius, canvas_pixels(canvas, 1.2)),
                    colour_fade(colour, 1 - 0.18 * dot));
    }
}

double court_exactness(Court court, Vec2 ball, Box own_paddle)
{
    Vec2 nearest = {scalar_clamp(ball.x, own_paddle.x, own_paddle.x + own_paddle.width),
                    own_paddle.y};
    return scalar_clamp(1.25 - 4 * vec2_distance(ball, nearest) / court.height, 0, 1);
}

bool court_is_coming(Vec2 ball, Vec2 direction, Box own_paddle)
{
    return direction.y > 0 && ball.y < own_paddle.y &&
           scalar_abs(ball.x - (own_paddle.x + own_paddle.width / 2)) < ALERT_DISTANCE;
}

Focus court_focus(Box bounds, Box own_paddle, double ball_radius)
{
    Box box = bounds;
    box.width = scalar_min(bounds.width, FOCUS_WIDTH);
    box.x = scalar_clamp(own_paddle.x + (own_paddle.width - box.width) / 2, bounds.x,
                         bounds.x + bounds.width - box.width);
    return (Focus){box, 2 * ball_radius};
}

void court_add_to_legend(Legend *legend)
{
    Canvas icon = legend_add(legend, N_("Your paddle"), N_("The one with the white rim"));
    draw_own_paddle(&icon, &(CourtPaddle){.box = {-0.64, -0.14, 1.28, 0.28}});
    icon = legend_add(legend, N_("Ball"), N_("Scores for whoever hit it last"));
    court_draw_ball(&icon, vec2(0, 0), 0.4, colour_of_player(0));
}

Input court_steer(Court court, Controls controls)
{
    Input input = {.move = (int8_t)controls.move,
                   .launch = controls.launch || controls.pressed,
                   .pause = controls.pause};
    if (controls.pointing && controls.move == 0)
        input_aim(&input, scalar_clamp(controls.pointer.x, 0, court.width));
    return input;
}
