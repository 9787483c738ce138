#include "common/worlds/breakout/arcade/scene/brick_looks.h"

#include "common/trig.h"
#include "common/worlds/breakout/arcade/bricks.h"
#include "common/worlds/breakout/arcade/scene/icons.h"

#define LIGHT_RADIUS 3.0
#define MARK_PITCH 0.22

enum {
    /* Hidden bricks glimmer once the players have found nothing for so long. */
    HINT_SECONDS = 3,
    MIN_PIXELS_FOR_ICONS = 12,
    MIN_PIXELS_FOR_SHADING = 24,
};

typedef struct BrickLook {
    uint8_t icon;
    bool counts; /* one icon for each hit that it takes */
    Colour ink;
} BrickLook;

#define METAL_LOOK                  \
    {                               \
        ICON_STUD, true, 0x39414fff \
    }
#define HEALING_LOOK                 \
    {                                \
        ICON_CROSS, true, 0x17420fff \
    }

static const BrickLook LOOKS[BRICK_KIND_COUNT] = {
    [BRICK_METAL_1] = METAL_LOOK,
    [BRICK_METAL_2] = METAL_LOOK,
    [BRICK_METAL_3] = METAL_LOOK,
    [BRICK_HIDDEN] = {ICON_STUD, true, 0x1d5866ff},
    [BRICK_HEALING_1] = HEALING_LOOK,
    [BRICK_HEALING_2] = HEALING_LOOK,
    [BRICK_HEALING_3] = HEALING_LOOK,
    [BRICK_BOMB] = {ICON_BOMB, false, 0xffdf8eff},
    [BRICK_SEED] = {ICON_SPROUT, false, 0xa5f0a0ff},
    [BRICK_ARMOUR] = {ICON_BOLT, false, 0x5fb6d4ff},
    [BRICK_BUMPER] = {ICON_BUMPER, false, 0xe08cf0ff},
    [BRICK_WALL] = {ICON_MASONRY, false, 0x2a2623ff},
};

Colour brick_looks_colour(uint8_t kind, uint8_t hits)
{
    bool is_metal = kind >= BRICK_METAL_1 && kind <= BRICK_METAL_3;
    return BRICK_TYPES[is_metal ? BRICK_METAL_1 + hits - 1 : kind].colour;
}

static Box cell_box(Vec2 centre, double gap)
{
    Vec2 size = {1 - gap, ARCADE_BRICK_HEIGHT - gap};
    return (Box){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

static Colour dimmed(Colour colour, double light)
{
    return colour_mix(COLOUR_BLACK, colour, light);
}

/* A healing brick shows the hits that it will get back too, faintly. */
static void draw_icons(Canvas *canvas, Vec2 centre, uint8_t kind, uint8_t hits, Colour ground,
                       double light)
{
    BrickLook look = LOOKS[kind];
    Colour ink = dimmed(look.ink, light);
    int count = brick_has(kind, TRAIT_HEALS) ? BRICK_TYPES[kind].hits : look.counts ? hits : 1;
    for (int i = 0; i < count; i++) {
        double pitch = look.icon == ICON_CROSS ? 1.25 * MARK_PITCH : MARK_PITCH;
        Vec2 at = {centre.x + pitch * (i - (count - 1) / 2.0), centre.y};
        icon_draw(canvas, look.icon, at, kind == BRICK_WALL ? 1 : 0.9,
                  i < hits ? ink : colour_mix(ground, COLOUR_WHITE, 0.5 * light), ground);
    }
}

static void draw_brick(Canvas *canvas, Vec2 centre, uint8_t kind, uint8_t hits, double light)
{
    Colour colour = dimmed(brick_looks_colour(kind, hits), light);
    bool is_obstacle = brick_has(kind, TRAIT_OBSTACLE);
    Box box = cell_box(centre, scalar_max(is_obstacle ? 0.03 : 0.06, canvas_pixels(canvas, 1)));
    double corner = is_obstacle ? 0 : 0.08;
    if (!is_obstacle && canvas->scale >= MIN_PIXELS_FOR_SHADING) {
        canvas_box(canvas, box, corner, dimmed(colour, 0.68));
        box.height -= 0.05;
        centre.y -= 0.025;
    }
    canvas_box(canvas, box, corner, colour);
    if (canvas->scale >= MIN_PIXELS_FOR_ICONS)
        draw_icons(canvas, centre, kind, hits, colour, light);
}

void brick_looks_draw_one(Canvas *canvas, Vec2 centre, uint8_t kind)
{
    draw_brick(canvas, centre, kind, BRICK_TYPES[kind].hits, 1);
}

static void draw_glimmer(const View *view, Canvas *canvas, Vec2 centre)
{
    double pulse = view->calm ? 0 : trig_direction(4 * view->time_s - centre.x).y;
    canvas_box_outline(canvas, cell_box(centre, 0.1), 0.08,
                       scalar_max(0.03, canvas_pixels(canvas, 1)),
                       colour_fade(BRICK_TYPES[BRICK_HIDDEN].colour, 0.45 + 0.25 * pulse));
}

static void draw_blast(const Arcade *game, Canvas *canvas, Vec2 centre)
{
    double radius = 0.4 + 0.5 * (game->clock % ARCADE_BLAST_TICKS) / ARCADE_BLAST_TICKS;
    canvas_disc(canvas, centre, radius, colour_fade(BRICK_TYPES[BRICK_BLAST].colour, 0.55));
    canvas_disc(canvas, centre, 0.55 * radius, 0xfff3c4e0);
}

static double light_at(const Arcade *game, Vec2 point)
{
    double nearest = LIGHT_RADIUS;
    for (uint32_t i = 0; i < game->ball_count; i++)
        nearest = scalar_min(nearest, vec2_distance(point, game->balls[i].centre));
    return scalar_min(1.6 * (1 - nearest / LIGHT_RADIUS), 1);
}

static bool is_hidden(const ArcadeBricks *bricks, uint32_t cell)
{
    uint8_t kind = bricks->kinds[cell];
    return brick_has(kind, TRAIT_HIDES) && bricks->hits[cell] == BRICK_TYPES[kind].hits;
}

static bool shows_a_target(const ArcadeBricks *bricks)
{
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        if (brick_is_breakable(bricks->kinds[cell]) && !is_hidden(bricks, cell))
            return true;
    }
    return false;
}

void brick_looks_draw(const View *view, Canvas *canvas, bool in_the_dark)
{
    const Arcade *game = view->state;
    const ArcadeBricks *bricks = &game->bricks;
    bool hints = game->stalled > HINT_SECONDS || !shows_a_target(bricks);
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        if (bricks->hits[cell] == 0)
            continue;
        Vec2 centre = arcade_cell_centre(bricks, cell);
        double light = in_the_dark ? light_at(game, centre) : 1;
        if (light > 0 && !is_hidden(bricks, cell))
            draw_brick(canvas, centre, bricks->kinds[cell], bricks->hits[cell], light);
        else if (light > 0 && hints)
            draw_glimmer(view, canvas, centre);
    }
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        if (bricks->kinds[cell] == BRICK_BLAST)
            draw_blast(game, canvas, arcade_cell_centre(bricks, cell));
    }
}
