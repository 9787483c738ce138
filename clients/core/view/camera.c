#include "clients/core/view/camera.h"

static const double DETAIL_PIXELS = 8.25;
/* On the shorter side; there, details may be half as large. */
static const double LARGE_SCREEN_PIXELS = 900;
static const double PHONE_PIXELS = 600; /* across */
static const double PHONE_FILL = 0.82;  /* of the area; the rest is for the bars and the thumb */
static const double MAX_ZOOM = 16;
static const double LEEWAY = 0.12; /* of the view: how far the focus strays before it moves */
static const double PAN_MS = 110, ZOOM_MS = 300;
static const double MARKER_PIXELS = 11;

static double fitting_scale(Box world, Box area)
{
    return canvas_fit(NULL, world, area).scale;
}

/* On an upright screen the picture fills the width first. Zooming in further adds only height. */
static double filling_scale(Framing framing)
{
    Box area = framing.area;
    if (area.width >= PHONE_PIXELS || area.width >= area.height)
        return 0;
    return PHONE_FILL * area.height / framing.bounds.height;
}

static bool is_large(Box area)
{
    return scalar_min(area.width, area.height) >= LARGE_SCREEN_PIXELS;
}

static double wanted_zoom(Framing framing, Focus focus)
{
    double filling = scalar_min(filling_scale(framing), fitting_scale(focus.box, framing.area));
    double legible =
        focus.detail > 0 ? DETAIL_PIXELS / focus.detail / (is_large(framing.area) ? 2 : 1) : 0;
    double whole = fitting_scale(framing.bounds, framing.area);
    return scalar_clamp(scalar_max(filling, legible) / whole, 1, MAX_ZOOM);
}

/* One axis of a box. */
typedef struct Span {
    double start, size;
} Span;

static double middle_of(Span span)
{
    return span.start + span.size / 2;
}

static double within(double value, double middle, double reach)
{
    reach = scalar_max(reach, 0);
    return scalar_clamp(value, middle - reach, middle + reach);
}

/* Moves a view that is `size` long a share of the way to where it holds the focus. */
static double pan(double centre, double size, Span focus, Span world, double share)
{
    double leeway = scalar_min(LEEWAY * size, (size - focus.size) / 2);
    double aim = within(centre, middle_of(focus), leeway);
    return within(scalar_lerp(centre, aim, share), middle_of(world), (world.size - size) / 2);
}

static double share_covered(double elapsed_ms, double time_constant_ms)
{
    return elapsed_ms / (elapsed_ms + time_constant_ms);
}

void camera_follow(Camera *camera, Framing framing, Focus focus, double elapsed_ms)
{
    Box bounds = framing.bounds, box = focus.box;
    double zoom = wanted_zoom(framing, focus);
    camera->is_fitted = false;
    bool cuts = camera->zoom == 0;
    if (cuts)
        camera->centre = vec2(box.x + box.width / 2, box.y + box.height / 2);
    else if (scalar_abs(zoom - camera->zoom) > 0.002 * zoom)
        zoom = scalar_lerp(camera->zoom, zoom, share_covered(elapsed_ms, ZOOM_MS));
    camera->zoom = zoom;
    camera->following = zoom > 1;

    double scale = zoom * fitting_scale(bounds, framing.area);
    double share = share_covered(elapsed_ms, PAN_MS);
    camera->centre.x = pan(camera->centre.x, framing.area.width / scale, (Span){box.x, box.width},
                           (Span){bounds.x, bounds.width}, share);
    camera->centre.y = pan(camera->centre.y, framing.area.height / scale, (Span){box.y, box.height},
                           (Span){bounds.y, bounds.height}, share);
}

void camera_fit(Camera *camera, Framing framing, Box box)
{
    if (is_large(framing.area)) {
        *camera = (Camera){0};
        return;
    }
    double whole = fitting_scale(framing.bounds, framing.area);
    *camera = (Camera){.following = true,
                       .is_fitted = true,
                       .zoom = whole > 0 ? fitting_scale(box, framing.area) / whole : 1,
                       .centre = vec2(box.x + box.width / 2, box.y + box.height / 2)};
}

Canvas camera_canvas(const Camera *camera, Framing framing)
{
    Canvas canvas = canvas_fit(NULL, framing.bounds, framing.area);
    if (camera->following) {
        Box area = framing.area;
        canvas.scale *= camera->zoom;
        canvas.origin = vec2_sub(vec2(area.x + area.width / 2, area.y + area.height / 2),
                                 vec2_scale(camera->centre, canvas.scale));
    }
    return canvas;
}

Box camera_picture(const Camera *camera, Framing framing)
{
    if (camera->is_fitted)
        return framing.area;
    double scale = camera_canvas(camera, framing).scale;
    Box area = framing.area;
    double width = scalar_min(framing.bounds.width * scale, area.width);
    double height = scalar_min(framing.bounds.height * scale, area.height);
    return (Box){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width,
                 height};
}

static void draw_arrow(Canvas *pixels, Vec2 middle, Vec2 direction, double size, Colour colour)
{
    Vec2 ahead = vec2_scale(direction, size), aside = vec2(-0.8 * ahead.y, 0.8 * ahead.x);
    Vec2 base = vec2_sub(middle, vec2_scale(ahead, 0.55));
    canvas_triangle(pixels, vec2_add(middle, ahead), vec2_add(base, aside), vec2_sub(base, aside),
                    colour);
}

/* A marker grows as its body comes nearer. */
void camera_draw_markers(const Canvas *canvas, Box picture, const BodyList *bodies)
{
    Canvas pixels = {.list = canvas->list, .scale = 1};
    Span across = {picture.x, picture.width}, down = {picture.y, picture.height};
    for (const Body *body = bodies->bodies; body < bodies->bodies + bodies->count; body++) {
        Vec2 at = vec2_add(canvas->origin, vec2_scale(body->position, canvas->scale));
        bool shows = scalar_abs(at.x - middle_of(across)) <= across.size / 2 &&
                     scalar_abs(at.y - middle_of(down)) <= down.size / 2;
        if (!body->alert || shows)
            continue;
        double inset = MARKER_PIXELS + 4;
        Vec2 edge = vec2(within(at.x, middle_of(across), across.size / 2 - inset),
                         within(at.y, middle_of(down), down.size / 2 - inset));
        double nearness = across.size / (across.size + vec2_distance(at, edge));
        double size = MARKER_PIXELS * (0.45 + 0.55 * nearness);
        Vec2 direction = vec2_unit(vec2_sub(at, edge));
        draw_arrow(&pixels, edge, direction, size + 3, colour_fade(COLOUR_BLACK, 0.6));
        draw_arrow(&pixels, edge, direction, size, body->colour != 0 ? body->colour : COLOUR_WHITE);
    }
}
