#include "clients/core/overview/panorama.h"

/* A part draws a little beyond its box. This is a share of a close view's height. */
static const double OVERHANG_SHARE = 0.08;
/* From further away than so many times a close view, trails would be specks. */
static const double TRAILS_ZOOM = 2;

/* From further away than this, the ground is too much to draw in every frame. */
static const double FAR_ZOOM = 2.2;

/* How many parts of the far ground are drawn anew in a frame. */
enum {
    FAR_TURNS_SHOWN = 6,
    FAR_TURNS_UNSEEN = 2,
    STALL_MS = 200, /* after such a gap, all of them are */
};

/* A part that is in view. */
typedef struct Piece {
    PanoramaPart *part;
    Canvas canvas;
} Piece;

void panorama_restart(Panorama *panorama)
{
    panorama->flight = (Flight){0};
    panorama->callouts.count = 0;
    panorama->far.raster = (Raster){0};
}

static BoardPlace placement_of(const Timeline *timeline)
{
    BoardPlace placement = {0};
    timeline->scene->place(timeline_state(timeline), &placement);
    return placement;
}

static void light_beacons(Panorama *panorama, const PanoramaPart *part, const BoardPlace *placement)
{
    for (const Beacon *beacon = placement->beacons;
         beacon < placement->beacons + placement->beacon_count; beacon++) {
        Box place = beacon->place;
        place.x += placement->part.x;
        place.y += placement->part.y;
        callouts_light(&panorama->callouts,
                       (Callout){.key = part->number * MAX_SEATS + (uint32_t)beacon->player,
                                 .name = part->view.names[beacon->player],
                                 .colour = colour_of_seat(part->view.state, beacon->player),
                                 .place = place});
    }
}

static bool is_near(Box part, Box window, double reach)
{
    return part.width > 0 && part.x - reach < window.x + window.width &&
           part.x + part.width + reach > window.x && part.y - reach < window.y + window.height &&
           part.y + part.height + reach > window.y;
}

static Piece bring_into_view(PanoramaPart *part, Vec2 corner, Box window, Canvas board,
                             double elapsed_ms)
{
    Timeline *timeline = part->timeline;
    Between between = {timeline_older_state(timeline), timeline_state(timeline), timeline->tick,
                       timeline->share, 0};
    motion_advance(&timeline->motion, timeline->scene, between, NO_PLAYER, elapsed_ms);
    part->view.is_part = true;
    part->view.window =
        (Box){window.x - corner.x, window.y - corner.y, window.width, window.height};
    board.origin = vec2_add(board.origin, vec2_scale(corner, board.scale));
    return (Piece){part, board};
}

/* The raster has no font, so the texts are passed on. */
static void flush_layer(Panorama *panorama)
{
    ShapeList *layer = &panorama->layer;
    Canvas pixels = {.list = &panorama->over.shapes, .scale = 1};
    raster_draw(panorama->raster, layer->shapes, layer->count);
    for (uint32_t i = 0; i < layer->count && layer->text_size > 0; i++) {
        const Shape *text = &layer->shapes[i];
        if (text->kind == SHAPE_TEXT)
            canvas_text(&pixels, vec2(text->x, text->y), layer->texts + text->text,
                        (TextStyle){text->colour, text->u, text->a, text->v});
    }
    layer->count = layer->text_size = 0;
}

static void update_far_ground(Panorama *panorama, PanoramaDef def, Box whole, bool is_shown)
{
    Raster raster = def.raster;
    Canvas canvas = canvas_fit(&panorama->layer, whole, (Box){0, 0, raster.width, raster.height});
    uint32_t turns = is_shown ? FAR_TURNS_SHOWN : FAR_TURNS_UNSEEN;
    /* A part that has just come must not leave a hole through which the picture shows. */
    if (far_ground_fit(&panorama->far, canvas, raster) || def.count != panorama->far_count ||
        (is_shown && def.elapsed_ms > STALL_MS))
        turns = def.count;
    panorama->far_count = def.count;
    for (; turns > 0; turns--) {
        const PanoramaPart *part = &def.parts[panorama->far_turn++ % def.count];
        far_ground_draw_part(&panorama->far, part->timeline->scene, part->view,
                             placement_of(part->timeline).part);
    }
}

static void draw_grounds(Panorama *panorama, Piece *pieces, uint32_t count)
{
    Raster raster = panorama->raster;
    memory_clear(raster.pixels, (size_t)raster.width * (size_t)raster.height * sizeof(uint32_t));
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        piece->part->timeline->scene->draw_ground(&piece->part->view, &piece->canvas);
        flush_layer(panorama);
    }
}

static void draw_pieces(Panorama *panorama, Piece *pieces, uint32_t count, bool has_trails)
{
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        const Timeline *timeline = piece->part->timeline;
        const View *view = &piece->part->view;
        if (has_trails && !view->calm)
            motion_draw_trails(&timeline->motion, &piece->canvas);
        timeline->scene->draw(view, &piece->canvas);
        if (!view->calm)
            effects_draw(&timeline->effects, &piece->canvas);
        flush_layer(panorama);
    }
}

void panorama_paint(Panorama *panorama, PanoramaDef def)
{
    const PanoramaPart *first = &def.parts[0];
    const BoardPlace *whole = &panorama->whole;
    Raster raster = panorama->raster = def.raster;
    panorama->whole = placement_of(first->timeline);
    panorama->status = (Status){.lives = -1};
    first->timeline->scene->status(&first->view, &panorama->status);

    FlightDef flight = {.board = whole->board,
                        .close_height = whole->close_height,
                        .aspect = (double)raster.width / raster.height,
                        .needs_whole = whole->needs_whole,
                        .is_called = panorama->callouts.count > 0,
                        .calm = first->view.calm};
    Box window = flight_advance(&panorama->flight, flight, def.elapsed_ms);
    Canvas board = canvas_fit(&panorama->layer, window, (Box){0, 0, raster.width, raster.height});
    panorama->board = (Box){board.origin.x, board.origin.y, whole->board.x * board.scale,
                            whole->board.y * board.scale};

    Piece pieces[MAX_PANELS];
    uint32_t count = 0;
    /* Backwards, so that the tones that are left in the frame are table 0's. */
    for (uint32_t i = def.count; i-- > 0;) {
        PanoramaPart *part = &def.parts[i];
        BoardPlace placement = i > 0 ? placement_of(part->timeline) : *whole;
        effects_advance(&part->timeline->effects, def.elapsed_ms, &panorama->over);
        light_beacons(panorama, part, &placement);
        if (count < MAX_PANELS &&
            is_near(placement.part, window, OVERHANG_SHARE * whole->close_height))
            pieces[count++] = bring_into_view(part, vec2(placement.part.x, placement.part.y),
                                              window, board, def.elapsed_ms);
        else
            motion_clear(&part->timeline->motion);
    }

    panorama->over.shapes.count = panorama->over.shapes.text_size = 0;
    /* At the end little ground is left, and that may move across parts. */
    double far_height = FAR_ZOOM * whole->close_height;
    bool has_far = !whole->has_ended && flight_whole(flight).height > far_height;
    if (has_far)
        update_far_ground(panorama, def, flight_whole(flight), window.height > far_height);
    if (has_far && window.height > far_height)
        far_ground_show(&panorama->far, board, raster);
    else
        draw_grounds(panorama, pieces, count);
    draw_pieces(panorama, pieces, count, window.height < TRAILS_ZOOM * whole->close_height);
    if (whole->has_ended)
        panorama->callouts.count = 0;
    board.list = &panorama->over.shapes;
    callouts_draw(&panorama->callouts, board, raster, first->view.calm, def.elapsed_ms);
}

void panorama_paint_pattern(const Timeline *first, Raster raster)
{
    Vec2 board = placement_of(first).board;
    for (int y = 0; y < raster.height; y++) {
        for (int x = 0; x < raster.width; x++) {
            Vec2 at = vec2((x + 0.5) * board.x / raster.width, (y + 0.5) * board.y / raster.height);
            raster.pixels[y * raster.width + x] =
                __builtin_bswap32(first->scene->pattern(timeline_state(first), at));
        }
    }
}
