/* The overview, as tables.js calls it. It is a program of its own, which only a big screen loads.
 */
#include "clients/core/overview/overview.h"
#include "clients/web/wasm.h"
#include "common/sentence.h"

IMPORT(view)
void put_view(uint32_t close, double closeness, double seconds_left, const char *banner);
IMPORT(tile) void put_tile(double x, double y, double width, double height);
IMPORT(shapes)
void put_shapes(double background, uint32_t count, const Shape *shapes, const char *texts);
IMPORT(raster) void put_raster(int width, int height, const uint32_t *pixels);
IMPORT(tone)
void put_tone(uint32_t wave, double from_hz, double to_hz, double duration_ms, double volume,
              double delay_ms, const char *sound);
IMPORT(picture) void put_picture(double x, double y, double width, double height, double light);
IMPORT(meter)
void put_meter(double share, const char *words, const char *remark, bool is_urgent, bool has_ended);
IMPORT(team) void put_team(int team, double score);
IMPORT(leader) void put_leader(const char *name, double colour, double score, int team);

static Overview *overview;
static uint8_t inbox[MAX_SERVER_MESSAGE];

static void *reserve_memory(size_t size)
{
    return (void *)reserve_pages(size); /* NOLINT(performance-no-int-to-ptr) */
}

/* Where to put a message, or NULL if there is no memory. */
EXPORT(create) uint8_t *screen_create(void)
{
    overview = overview_create(reserve_memory);
    return overview != NULL ? inbox : NULL;
}

EXPORT(received) void screen_received(size_t size, bool is_text, double now_ms)
{
    overview_received(overview, (Bytes){inbox, size}, is_text, now_ms);
}

EXPORT(count) uint32_t screen_count(void)
{
    return overview_count(overview);
}

EXPORT(restart_tour) void screen_restart_tour(void)
{
    overview_restart_tour(overview);
}

EXPORT(advance)
void screen_advance(double width, double height, uint32_t featured, bool calm, bool as_one,
                    double now_ms)
{
    OverviewDef def = {{0, 0, width, height}, featured, calm, as_one};
    const OverviewFrame *frame = overview_advance(overview, def, now_ms);
    put_view(frame->close, frame->closeness, frame->seconds_left, frame->banner);
    for (uint32_t heat = 1; heat <= frame->grid.count; heat++) {
        Box tile = grid_tile(&frame->grid, heat);
        put_tile(tile.x, tile.y, tile.width, tile.height);
    }
}

static void put_list(const ShapeList *list)
{
    put_shapes(list->background, list->count, list->shapes, list->texts);
}

EXPORT(draw_tile) void screen_draw_tile(uint32_t heat)
{
    const TilePainter *tile = overview_draw_tile(overview, heat);
    put_raster(tile->raster.width, tile->raster.height, tile->raster.pixels);
    put_list(&tile->shapes);
}

static void put_frame(const Frame *frame)
{
    put_list(&frame->shapes);
    for (const Tone *tone = frame->tones; tone < frame->tones + frame->tone_count; tone++)
        put_tone(tone->wave, tone->from_hz, tone->to_hz, tone->duration_ms, tone->volume,
                 tone->delay_ms, tone->sound != NULL ? tone->sound : "");
}

EXPORT(draw_close) void screen_draw_close(double width, double height)
{
    put_frame(overview_draw_close(overview, (Box){0, 0, width, height}));
}

EXPORT(draw_panorama) void screen_draw_panorama(double width, double height)
{
    const Panorama *panorama = overview_draw_panorama(overview, vec2(width, height));
    if (panorama == NULL)
        return;
    const BoardPlace *whole = &panorama->whole;
    Box board = panorama->board;
    put_raster(panorama->raster.width, panorama->raster.height, panorama->raster.pixels);
    put_picture(board.x, board.y, board.width, board.height, whole->light);
    put_meter(whole->meter, whole->meter_words, panorama->status.heading, whole->is_urgent,
              whole->has_ended);
    put_frame(&panorama->over);
}

EXPORT(draw_pattern) void screen_draw_pattern(double width, double height)
{
    Raster raster = overview_draw_pattern(overview, vec2(width, height));
    put_raster(raster.width, raster.height, raster.pixels);
}

EXPORT(race) void screen_race(uint32_t heat)
{
    Race race;
    overview_race(overview, heat, &race);
    for (uint32_t team = 0; team < race.team_count; team++)
        put_team((int)team, (double)race.team_scores[team]);
    for (const Leader *leader = race.leaders; leader < race.leaders + race.count; leader++)
        put_leader(leader->name, leader->colour, leader->score, leader->team);
}
