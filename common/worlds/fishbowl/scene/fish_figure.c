#include "common/worlds/fishbowl/scene/fish_figure.h"

#include "common/trig.h"

#define PUPIL 0x14141effU

/* Turns the figure's own coordinates, with the nose at +x and the back at -y, into the world's. */
typedef struct Pose {
    Canvas *canvas;
    Vec2 centre, facing, stretch;
    double roll; /* 1 facing right and -1 facing left, so that it never swims belly up */
} Pose;

static Vec2 placed(const Pose *pose, Vec2 point)
{
    Vec2 stretched = {point.x * pose->stretch.x, point.y * pose->stretch.y};
    return vec2_add(pose->centre, vec2_rotate(stretched, pose->facing));
}

static void draw_oval(const Pose *pose, Vec2 centre, Vec2 radii, double swell, Colour colour)
{
    Vec2 stretched = {radii.x * pose->stretch.x + swell, radii.y * pose->stretch.y + swell};
    canvas_ellipse(pose->canvas, placed(pose, centre), stretched, pose->facing, colour);
}

/* A fin is an oval that points from `root` to `tip`. */
static void draw_fin(const Pose *pose, Vec2 root, Vec2 tip, double width, double swell,
                     Colour colour)
{
    Vec2 from = placed(pose, root);
    Vec2 to = placed(pose, tip);
    Vec2 radii = {vec2_distance(from, to) / 2 + swell, width / 2 + swell};
    canvas_ellipse(pose->canvas, vec2_lerp(from, to, 0.5), radii, vec2_unit(vec2_sub(to, from)),
                   colour);
}

/* Drawn a little swollen and in one colour, this is the outline. */
static void draw_silhouette(const Pose *pose, double wag, double swell, Colour body, Colour fins)
{
    double sway = 2.4 * wag;
    draw_fin(pose, vec2(-5.5, 0.6), vec2(-16, sway - 6.5), 5.2, swell, fins);
    draw_fin(pose, vec2(-5.5, -0.6), vec2(-16, sway + 6.5), 5.2, swell, fins);
    draw_fin(pose, vec2(8, -5 * pose->roll), vec2(-3.5, -9.8 * pose->roll), 5.6, swell, fins);
    draw_fin(pose, vec2(4, 5 * pose->roll), vec2(-2, 9.6 * pose->roll), 3.4, swell, fins);
    draw_oval(pose, vec2(-2, 0), vec2(7, 4.4), swell, body);
    draw_oval(pose, vec2(4.4, 0), vec2(10.6, 7.4), swell, body);
}

static void draw_face(const Pose *pose, const FishFigure *fish, Colour body, Colour fins)
{
    double opacity = (fish->colour & 0xff) / 255.0;
    Colour white = colour_fade(COLOUR_WHITE, opacity);
    double roll = pose->roll;
    draw_oval(pose, vec2(4.6, 3.5 * roll), vec2(7.4, 3), 0, colour_mix(body, white, 0.38));
    draw_fin(pose, vec2(4.6, 1.2 * roll), vec2(-1.2, (3 + fish->wag) * roll), 3, 0, fins);

    Vec2 eye = placed(pose, vec2(9.4, -1.9 * roll));
    canvas_disc(pose->canvas, eye, 2.4 + 1.4 * fish->flinch, white);
    canvas_disc(pose->canvas, vec2_add(eye, vec2_scale(pose->facing, 0.5)),
                1.35 - 0.4 * fish->flinch, colour_fade(PUPIL, opacity));
    draw_oval(pose, vec2(13.3, 1.7 * roll), vec2(1.1, 0.45 + 1.2 * fish->flinch), 0,
              colour_fade(PUPIL, 0.6 * opacity));
}

void fish_figure_draw(const FishFigure *fish, Canvas *canvas)
{
    Vec2 facing = trig_direction(fish->angle);
    Pose pose = {.canvas = canvas,
                 .centre = fish->centre,
                 .facing = facing,
                 .stretch = {1 - 0.3 * fish->flinch, 1 + 0.3 * fish->flinch},
                 .roll = scalar_clamp(5 * facing.x, -1, 1)};
    Colour body = colour_mix(fish->colour, fish->colour | 0xffffff00U, 0.55 * fish->flinch);
    Colour fins = colour_mix(body, body & 0xff, 0.22);
    draw_silhouette(&pose, fish->wag, fish->outline_width, fish->outline, fish->outline);
    draw_silhouette(&pose, fish->wag, 0, body, fins);
    draw_face(&pose, fish, body, fins);
}
