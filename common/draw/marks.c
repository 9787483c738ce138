#include "common/draw/marks.h"

#include "common/text.h"

#define CROWN_COLOUR 0xffc531ffU
#define CROWN_SHADE 0xb97a00ffU
#define FIGURE_COLOUR 0x0b1020ffU

enum {
    POINTS_TICKS = 55,
    LOCATOR_RINGS = 2,
};

int marks_leader(const void *state)
{
    const WorldBase *base = state;
    int leader = NO_PLAYER;
    uint32_t most = 0;
    for (const Player *seat = base->players; seat < base->players + base->player_count; seat++) {
        if (seat->score >= most)
            leader = seat->score > most ? seat->player : NO_PLAYER;
        most = seat->score > most ? seat->score : most;
    }
    return leader;
}

void marks_draw_team(Canvas *canvas, int team, Vec2 centre, double radius, Colour colour)
{
    _Static_assert(MAX_TEAMS == 4, "each team needs a shape");
    double x = centre.x, y = centre.y, side = 1.75 * radius, tip = 1.25 * radius;
    switch (team) {
    case 0: canvas_disc(canvas, centre, radius, colour); break;
    case 1: canvas_box(canvas, (Box){x - side / 2, y - side / 2, side, side}, 0, colour); break;
    case 2:
        canvas_triangle(canvas, vec2(x, y - tip), vec2(x - 0.95 * tip, y + 0.7 * tip),
                        vec2(x + 0.95 * tip, y + 0.7 * tip), colour);
        break;
    case 3:
        /* The halves overlap a little, or a seam would show between them. */
        for (int half = -1; half <= 1; half += 2) {
            double base = y - 0.04 * half * tip;
            canvas_triangle(canvas, vec2(x, y + half * tip), vec2(x - 0.9 * tip, base),
                            vec2(x + 0.9 * tip, base), colour);
        }
        break;
    default: break;
    }
}

void marks_draw_crown(Canvas *canvas, Vec2 base, double width)
{
    Vec2 left = {base.x - 0.4 * width, base.y};
    Vec2 right = {base.x + 0.4 * width, base.y};
    for (int point = -1; point <= 1; point++) {
        Vec2 tip = {base.x + 0.5 * width * point, base.y - width * (point == 0 ? 0.75 : 0.6)};
        canvas_triangle(canvas, left, right, tip, CROWN_COLOUR);
        canvas_disc(canvas, tip, 0.09 * width, CROWN_SHADE);
    }
    canvas_line(canvas, left, right, 0.16 * width, CROWN_SHADE);
}

void marks_draw_locator(const View *view, Canvas *canvas, Vec2 centre, double radius, Colour colour)
{
    double beat = view->calm ? 0.5 : view->time_s - (double)(int64_t)view->time_s;
    for (int ring = 0; ring < LOCATOR_RINGS && !world_in_play(view->state); ring++) {
        double out = (ring + 1 - beat) / LOCATOR_RINGS;
        double reach = radius * (1 + 2.5 * out);
        canvas_ring(canvas, centre, vec2(reach, reach), 0.12 * radius,
                    colour_fade(colour, 1 - out));
    }
}

void marks_draw_points(const View *view, Canvas *canvas, PointsMark mark)
{
    if (mark.age_ticks >= POINTS_TICKS || mark.points == 0)
        return;
    char figures[16];
    Text text = TEXT_IN(figures);
    text_add(&text, mark.points > 0 ? "+" : "");
    text_add_integer(&text, mark.points);

    double age = (double)mark.age_ticks / POINTS_TICKS;
    double opacity = 4 * (1 - age);
    Vec2 at = {mark.position.x, mark.position.y - (view->calm ? 0 : 1.6 * mark.size * age)};
    canvas_disc(canvas, at, 0.85 * mark.size, colour_fade(mark.colour, opacity));
    canvas_text(canvas, at, figures,
                (TextStyle){colour_fade(FIGURE_COLOUR, opacity), mark.size, 0.5, 1.5 * mark.size});
}
