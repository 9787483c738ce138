#include "clients/core/view/lesson.h"

#include "common/sentence.h"

#define INK 0x0b1020ffU
#define GUIDE 0xffd75effU
/* A bot's pointer jumps, and a hand does not. */
#define EASE_MS 70.0

enum {
    PRESS_TICKS = 24,
};

/* A finger, the palm or the thumb: a line with round ends. The hand is 1 high. */
typedef struct HandPart {
    float x, y, to_x, to_y, width;
} HandPart;

static const HandPart HAND[] = {
    {0, 0.08F, 0, 0.6F, 0.17F},         {0.17F, 0.42F, 0.17F, 0.6F, 0.17F},
    {0.33F, 0.47F, 0.33F, 0.6F, 0.16F}, {0.47F, 0.54F, 0.45F, 0.72F, 0.14F},
    {-0.22F, 0.56F, 0, 0.8F, 0.16F},    {0.14F, 0.75F, 0.29F, 0.75F, 0.45F},
};

void lesson_follow(Lesson *lesson, Input input)
{
    lesson->button_ticks -= lesson->button_ticks > 0;
    lesson->tap_ticks = input.launch ? PRESS_TICKS : lesson->tap_ticks - (lesson->tap_ticks > 0);
    for (int button = 0; button < MAX_BUTTONS; button++) {
        if (input_button(input, button)) {
            lesson->button = button;
            lesson->button_ticks = PRESS_TICKS;
        }
    }
    if (input.aiming || input.touching || input.hovering || input.move != 0 || input.move_y != 0)
        lesson->input = input;
}

static double hand_height(Box area)
{
    return scalar_clamp(0.15 * area.height, 36, 120);
}

static bool has_stick(const Scene *scene, Viewport viewport)
{
    return scene->steered_by_stick && viewport.touch;
}

/* A wide screen has its room at the sides, so a stick goes there. */
static bool is_wide(Box area)
{
    return area.width > 1.7 * area.height;
}

Viewport lesson_viewport(const Scene *scene, Viewport viewport)
{
    Box *area = &viewport.area;
    double hand = hand_height(*area);
    if (!scene->steered_by_stick) {
        area->height -= scene->steered_from_below ? 1.1 * hand : 0;
    } else if (viewport.touch && is_wide(*area)) {
        area->x += 2 * hand;
        area->width -= 4 * hand;
    } else if (viewport.touch) {
        area->height -= 2 * hand;
    }
    viewport.touch = false;
    return viewport;
}

/* `side` is -1 for a left hand. */
static void draw_hand(const Canvas *pixels, Vec2 fingertip, double height, double side)
{
    Canvas canvas = {pixels->list, height, fingertip};
    for (int fill = 0; fill <= 1; fill++) {
        for (const HandPart *part = HAND; part < HAND + COUNT_OF(HAND); part++)
            canvas_line(&canvas, vec2(side * part->x, part->y), vec2(side * part->to_x, part->to_y),
                        part->width + (fill ? 0 : 0.07), fill ? COLOUR_WHITE : INK);
    }
}

/* An arrowhead that points away from `centre`. These tell the story while nothing may move. */
static void draw_arrow(Canvas *pixels, Vec2 centre, Vec2 way)
{
    Vec2 base = vec2_add(centre, way), aside = {0.22 * way.y, -0.22 * way.x};
    canvas_triangle(pixels, vec2_add(centre, vec2_scale(way, 1.32)), vec2_add(base, aside),
                    vec2_sub(base, aside), GUIDE);
}

/* The centre of the stick (`side` -1) or of the button (1). */
static Vec2 control_centre(Box area, Box picture, double side)
{
    double hand = hand_height(area);
    double x = area.x + area.width / 2;
    if (is_wide(area))
        return vec2(x + side * scalar_min(picture.width / 2 + hand, area.width / 2 - 0.7 * hand),
                    area.y + 0.6 * area.height);
    double below =
        scalar_min(picture.y + picture.height + 0.8 * hand, area.y + area.height - 1.2 * hand);
    return vec2(x + side * area.width / 4, below);
}

/* The way that the input leads the viewer's piece, which is in the middle of the focus. */
static Vec2 stick_way(const Frame *frame, Input input)
{
    if (!input.touching && !input.hovering)
        return vec2_unit(vec2(input.move, input.move_y));
    const Scene *scene = frame->scene;
    Box box =
        scene->focus != NULL ? scene->focus(&frame->view).box : scene->bounds(frame->view.state);
    return vec2_unit(
        vec2_sub(input_position(input), vec2(box.x + box.width / 2, box.y + box.height / 2)));
}

static Vec2 draw_stick(Canvas *pixels, const Frame *frame, Input input, Box area)
{
    Vec2 centre = control_centre(area, frame->picture, -1);
    Vec2 way = {0.5 * hand_height(area), 0};
    canvas_disc(pixels, centre, 0.9 * way.x, colour_fade(COLOUR_WHITE, 0.2));
    Vec2 fingertip = vec2_add(centre, vec2_scale(stick_way(frame, input), 0.75 * way.x));
    for (int turn = 0; turn < 4; turn++, way = vec2(-way.y, way.x))
        draw_arrow(pixels, centre, way);
    return fingertip;
}

/* Where a pointer gives the input: on the point that it names, or under the target. */
static Vec2 pointer_place(const Frame *frame, Input input, Box area)
{
    double hand = hand_height(area);
    Vec2 point = input.aiming ? vec2(fixed_to_double(input.target), 0) : input_position(input);
    if (frame->scene->pointer_for != NULL)
        point = frame->scene->pointer_for(frame->view.state, frame->view.me, input);
    Vec2 pixel = vec2_add(frame->canvas.origin, vec2_scale(point, frame->canvas.scale));
    if (input.aiming)
        pixel.y = frame->picture.y + frame->picture.height + 0.1 * hand;
    return box_nearest((Box){area.x, area.y, area.width - 0.5 * hand, area.height - hand}, pixel);
}

static void draw_button(Canvas *pixels, const Lesson *lesson, const Frame *frame, Box area)
{
    double hand = hand_height(area);
    bool down = lesson->button_ticks > 0;
    Vec2 centre = control_centre(area, frame->picture, 1);
    canvas_disc(pixels, centre, 0.55 * hand, down ? GUIDE : colour_mix(INK, COLOUR_WHITE, 0.3));
    canvas_text(pixels, centre, translated(frame->scene->world->buttons[lesson->button].label),
                (TextStyle){down ? INK : COLOUR_WHITE, 0.3 * hand, 0.5, hand});
    draw_hand(pixels, vec2(centre.x + 0.15 * hand, centre.y + (down ? 0.15 : 0.3) * hand),
              0.85 * hand, 1);
}

void lesson_draw(Lesson *lesson, Viewport viewport, double elapsed_ms, Frame *frame)
{
    Canvas pixels = {.list = &frame->shapes, .scale = 1};
    Box area = viewport.area;
    double hand = hand_height(area);
    Input input = lesson->input;
    bool points = input.aiming || input.touching || input.hovering;
    bool stick = !points || (!input.aiming && has_stick(frame->scene, viewport));
    Vec2 goal = stick ? draw_stick(&pixels, frame, input, area) : pointer_place(frame, input, area);
    double share = lesson->placed && !viewport.calm ? elapsed_ms / (elapsed_ms + EASE_MS) : 1;
    Vec2 tip = lesson->fingertip = vec2_lerp(lesson->fingertip, goal, share);
    lesson->placed = true;

    if (viewport.touch && world_button_count(frame->scene->world) > 0)
        draw_button(&pixels, lesson, frame, area);
    for (int side = -1; side <= 1 && input.aiming; side += 2)
        draw_arrow(&pixels, vec2(tip.x + 0.12 * hand, tip.y + 0.3 * hand),
                   vec2(0.7 * side * hand, 0));
    bool taps = lesson->tap_ticks > 0 || (!viewport.touch && lesson->button_ticks > 0);
    canvas_disc(&pixels, tip, (taps ? 0.36 : 0.17) * hand, colour_fade(GUIDE, 0.7));
    draw_hand(&pixels, tip, hand, stick ? -1 : 1);
}
