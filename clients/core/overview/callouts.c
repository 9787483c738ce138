#include "clients/core/overview/callouts.h"

#include "common/text.h"

#define DARK 0x0b0e1cffU

enum {
    NAMES_IN_HEIGHT = 21, /* of the screen */
    SLOT_ROWS = 8,
    SLOTS = 3 * SLOT_ROWS,
    PULSE_MS = 800,
    SPARED_PLACES = 8,             /* no label covers the oldest so many */
    FIRST_WIDE_CHARACTER = 0x2600, /* roughly: from here on come pictures and ideographs */
};

typedef struct LabelSet {
    Vec2 screen;
    double size;               /* of the letters */
    Box spared[SPARED_PLACES]; /* their middles, or the screen's corner */
    uint32_t count;
    Box boxes[MAX_CALLOUT_LABELS];
    const Callout *owners[MAX_CALLOUT_LABELS];
} LabelSet;

void callouts_light(CalloutSet *set, Callout callout)
{
    uint32_t at = 0;
    while (at < set->count && set->callouts[at].key != callout.key)
        at++;
    if (at == MAX_CALLOUTS)
        return;
    if (at == set->count)
        set->callouts[set->count++] = callout;
    set->callouts[at].place = callout.place;
    set->callouts[at].is_lit = true;
}

static Box in_pixels(const Canvas *board, Box box)
{
    return (Box){board->origin.x + box.x * board->scale, board->origin.y + box.y * board->scale,
                 box.width * board->scale, box.height * board->scale};
}

static Vec2 middle_of(Box box)
{
    return vec2(box.x + box.width / 2, box.y + box.height / 2);
}

static bool overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* The core has no font. A name that turns out wider is shrunk to fit. */
static double label_width(const char *name, const LabelSet *labels)
{
    double letters = 1;
    for (Bytes rest = bytes_of_string(name); rest.size > 0 && letters < 20;)
        letters += utf8_take(&rest) >= FIRST_WIDE_CHARACTER ? 1.1 : 0.62;
    return scalar_min(letters * labels->size, labels->screen.x / 2);
}

/* The first slot is just above the place, the second just below, and the others further off. */
static Box slot_box(const LabelSet *labels, Box place, double width, uint32_t slot)
{
    double height = 1.4 * labels->size, edge = 0.6 * labels->size;
    uint32_t row = slot % SLOT_ROWS, side = slot / SLOT_ROWS, steps = row / 2;
    Vec2 middle = box_nearest((Box){0, 0, labels->screen.x, labels->screen.y}, middle_of(place));
    double away = scalar_min(place.height / 2, 2 * height) + height * (1 + 1.15 * steps);
    double x = middle.x - width / 2 + (side == 0 ? 0 : side == 1 ? width : -width);
    double y = middle.y - height / 2 + (row % 2 == 0 ? -away : away);
    if (y < edge && row == 0)
        y += 2 * away;
    return (Box){scalar_clamp(x, edge, labels->screen.x - edge - width),
                 scalar_clamp(y, edge, labels->screen.y - edge - height), width, height};
}

static bool overlaps_any(Box box, const Box *others, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (overlap(box, others[i]))
            return true;
    }
    return false;
}

/* It keeps its slot while that is free. False if none is. */
static bool add_label(LabelSet *labels, Callout *callout, Box place)
{
    if (labels->count == MAX_CALLOUT_LABELS)
        return false;
    double width = label_width(callout->name, labels);
    for (uint32_t tried = 0; tried < SLOTS; tried++) {
        uint32_t slot = (callout->slot + tried) % SLOTS;
        Box box = slot_box(labels, place, width, slot);
        if (!overlaps_any(box, labels->boxes, labels->count) &&
            !overlaps_any(box, labels->spared, SPARED_PLACES)) {
            callout->slot = slot;
            labels->boxes[labels->count] = box;
            labels->owners[labels->count++] = callout;
            return true;
        }
    }
    return false;
}

static double pulse_of(const Callout *callout, bool calm)
{
    double pulses = callout->age_ms / PULSE_MS;
    return calm ? 0.4 : pulses - scalar_floor(pulses);
}

static void draw_glow(Raster raster, Box place, Colour colour, double pulse)
{
    Shape glow = {.kind = SHAPE_BOX,
                  .colour = colour_fade(colour_mix(colour, COLOUR_WHITE, 0.4), 0.6 - 0.45 * pulse),
                  .x = (float)place.x,
                  .y = (float)place.y,
                  .u = (float)place.width,
                  .v = (float)place.height};
    raster_draw(raster, &glow, 1);
}

/* A wedge leads from the label to the place, or to the edge beyond which that lies. */
static void draw_pointer(Canvas *pixels, const LabelSet *labels, uint32_t at, Box place, bool calm)
{
    const Callout *callout = labels->owners[at];
    double size = labels->size, pulse = pulse_of(callout, calm);
    double radius = scalar_max(0.7 * place.height, size) + 2 * size * pulse;
    canvas_ring(pixels, middle_of(place), vec2(radius, radius), size / 6,
                colour_fade(callout->colour, 1 - pulse));
    canvas_box_outline(pixels, place, size / 8, size / 10, COLOUR_WHITE);

    Vec2 from = middle_of(labels->boxes[at]);
    Vec2 tip =
        box_nearest((Box){0, 0, labels->screen.x, labels->screen.y}, box_nearest(place, from));
    if (vec2_distance(tip, from) < 1)
        return;
    Vec2 way = vec2_unit(vec2_sub(tip, from)), side = vec2_scale(vec2(-way.y, way.x), 0.6 * size);
    canvas_triangle(pixels, vec2_add(from, side), vec2_sub(from, side), tip, COLOUR_WHITE);
}

static void draw_label(Canvas *pixels, const LabelSet *labels, uint32_t at)
{
    Box box = labels->boxes[at];
    double size = labels->size;
    canvas_box(pixels, box, box.height / 2, COLOUR_WHITE);
    canvas_box_outline(pixels, box, box.height / 2, size / 8, labels->owners[at]->colour);
    canvas_text(pixels, middle_of(box), labels->owners[at]->name,
                (TextStyle){DARK, size, 0.5, box.width - 0.7 * size});
}

void callouts_draw(CalloutSet *set, Canvas board, Raster raster, bool calm, double elapsed_ms)
{
    LabelSet labels = {.screen = vec2(raster.width, raster.height),
                       .size = (double)raster.height / NAMES_IN_HEIGHT};
    for (uint32_t i = 0; i < set->count && i < SPARED_PLACES; i++) {
        Vec2 middle = middle_of(in_pixels(&board, set->callouts[i].place));
        labels.spared[i] = (Box){middle.x, middle.y, 0, 0};
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        Callout *callout = &set->callouts[kept];
        *callout = set->callouts[i];
        if (!callout->is_lit &&
            (callout->seen_ms >= CALLOUT_SEEN_MS || callout->age_ms >= CALLOUT_LONGEST_MS))
            continue;
        kept++;
        Box place = in_pixels(&board, callout->place);
        Vec2 middle = middle_of(place);
        bool is_in_view =
            overlap((Box){middle.x, middle.y, 0, 0}, (Box){0, 0, raster.width, raster.height});
        draw_glow(raster, place, callout->colour, pulse_of(callout, calm));
        if (add_label(&labels, callout, place) && is_in_view)
            callout->seen_ms += elapsed_ms;
        callout->age_ms += elapsed_ms;
        callout->is_lit = false;
    }
    set->count = kept;

    Canvas pixels = {.list = board.list, .scale = 1};
    for (uint32_t i = 0; i < labels.count; i++)
        draw_pointer(&pixels, &labels, i, in_pixels(&board, labels.owners[i]->place), calm);
    for (uint32_t i = 0; i < labels.count; i++)
        draw_label(&pixels, &labels, i);
}
