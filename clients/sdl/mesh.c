#include "clients/sdl/mesh.h"

#include <math.h>

#include "common/vec2.h"

#define HALF_PIXEL 0.5
#define FLATNESS 0.05     /* pixels by which a chord may miss its curve */
#define LONGEST_MITRE 4.0 /* at a sharp corner, in widths of the fringe */
#define FARTHEST 1e6      /* pixels */

enum {
    MAX_RINGS = 4
};

/* A convex figure. A point plus its `outward` lies one pixel outside the figure. */
typedef struct Outline {
    int count;
    Vec2 points[MAX_OUTLINE_POINTS];
    Vec2 outward[MAX_OUTLINE_POINTS];
    double depth; /* from its edge to its middle, where that is nearest */
} Outline;

SDL_Color to_sdl_colour(Colour colour)
{
    return (SDL_Color){colour >> 24, colour >> 16 & 0xff, colour >> 8 & 0xff, colour & 0xff};
}

static void add_point(Outline *outline, Vec2 point, Vec2 outward)
{
    outline->points[outline->count] = point;
    outline->outward[outline->count++] = outward;
}

static int quarter_segments(double radius)
{
    return (int)scalar_clamp(ceil(M_PI / 4 * sqrt(radius / (2 * FLATNESS))), 2,
                             MAX_OUTLINE_POINTS / 4.0 - 1);
}

static void add_arc(Outline *outline, Vec2 centre, double radius, Vec2 from, int quarters)
{
    int segments = quarter_segments(radius);
    Vec2 turn = vec2(cos(M_PI / 2 / segments), sin(M_PI / 2 / segments));
    for (int i = 0; i <= quarters * segments; i++, from = vec2_rotate(from, turn))
        add_point(outline, vec2_add(centre, vec2_scale(from, radius)), from);
}

static void trace_box(Outline *outline, Vec2 corner, Vec2 size, double radius)
{
    static const Vec2 SIDES[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const Vec2 ARC_STARTS[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    Vec2 half = vec2_scale(size, 0.5);
    Vec2 middle = vec2_add(corner, half);
    outline->depth = fmin(half.x, half.y);
    radius = fmin(radius, outline->depth);
    if (radius < HALF_PIXEL)
        radius = 0;
    for (int i = 0; i < 4; i++) {
        Vec2 centre =
            vec2_add(middle, vec2(SIDES[i].x * (half.x - radius), SIDES[i].y * (half.y - radius)));
        if (radius > 0)
            add_arc(outline, centre, radius, ARC_STARTS[i], 1);
        else
            add_point(outline, centre, SIDES[i]);
    }
}

static void trace_ellipse(Outline *outline, Vec2 centre, Vec2 radii, Vec2 axis)
{
    axis = vec2_length(axis) > 0 ? vec2_unit(axis) : vec2(1, 0);
    outline->depth = fmin(radii.x, radii.y);
    int segments = 4 * quarter_segments(fmax(radii.x, radii.y));
    Vec2 turn = vec2(cos(2 * M_PI / segments), sin(2 * M_PI / segments));
    Vec2 at = vec2(1, 0);
    for (int i = 0; i < segments; i++, at = vec2_rotate(at, turn))
        add_point(outline,
                  vec2_add(centre, vec2_rotate(vec2(at.x * radii.x, at.y * radii.y), axis)),
                  vec2_rotate(vec2_unit(vec2(at.x * radii.y, at.y * radii.x)), axis));
}

static void trace_line(Outline *outline, Vec2 from, Vec2 to, double width)
{
    Vec2 along = vec2_distance(from, to) > 0 ? vec2_unit(vec2_sub(to, from)) : vec2(1, 0);
    outline->depth = width / 2;
    add_arc(outline, to, width / 2, vec2(along.y, -along.x), 2);
    add_arc(outline, from, width / 2, vec2(-along.y, along.x), 2);
}

static void trace_triangle(Outline *outline, const Vec2 corners[3])
{
    double twice_area =
        vec2_cross(vec2_sub(corners[1], corners[0]), vec2_sub(corners[2], corners[0]));
    Vec2 normals[3];
    double perimeter = 0;
    for (int i = 0; i < 3; i++) {
        Vec2 side = vec2_sub(corners[(i + 1) % 3], corners[i]);
        normals[i] = vec2_scale(vec2_unit(vec2(side.y, -side.x)), copysign(1, twice_area));
        perimeter += vec2_length(side);
    }
    outline->depth = fabs(twice_area) / perimeter;
    for (int i = 0; i < 3; i++) {
        Vec2 mean = vec2_lerp(normals[(i + 2) % 3], normals[i], 0.5);
        double reach = fmin(1 / vec2_length(mean), LONGEST_MITRE);
        add_point(outline, corners[i], vec2_scale(vec2_unit(mean), reach));
    }
}

static void add_vertex(Mesh *mesh, Vec2 point, Colour colour)
{
    mesh->vertices[mesh->vertex_count++] =
        (SDL_Vertex){.position = {(float)point.x, (float)point.y}, .color = to_sdl_colour(colour)};
}

static void add_quad(Mesh *mesh, int a, int b, int c, int d)
{
    const int corners[] = {a, b, c, a, c, d};
    for (int i = 0; i < 6; i++)
        mesh->indices[mesh->index_count++] = corners[i];
}

/* Adds the outline grown by `offset`, joined to the ring before it if asked. */
static void add_ring(Mesh *mesh, const Outline *outline, double offset, Colour colour, bool joined)
{
    int first = mesh->vertex_count, count = outline->count;
    for (int i = 0; i < count; i++)
        add_vertex(mesh, vec2_add(outline->points[i], vec2_scale(outline->outward[i], offset)),
                   colour);
    for (int i = 0; joined && i < count; i++) {
        int here = first + i, next = first + (i + 1) % count;
        add_quad(mesh, here - count, here, next, next - count);
    }
}

/* Something thinner than a pixel is drawn a pixel wide, and fainter to make up for it. */
static Colour thinned(Colour colour, double half_width)
{
    return half_width < HALF_PIXEL ? colour_fade(colour, half_width / HALF_PIXEL) : colour;
}

static void fill(Mesh *mesh, const Outline *outline, Colour colour)
{
    int first = mesh->vertex_count;
    double inset = fmin(outline->depth, HALF_PIXEL);
    add_ring(mesh, outline, -inset, thinned(colour, outline->depth), false);
    add_ring(mesh, outline, 1 - inset, colour_fade(colour, 0), true);
    for (int i = 2; i < outline->count; i++) {
        mesh->indices[mesh->index_count++] = first;
        mesh->indices[mesh->index_count++] = first + i - 1;
        mesh->indices[mesh->index_count++] = first + i;
    }
}

static void stroke(Mesh *mesh, const Outline *outline, double width, Colour colour)
{
    double solid = fmax(width / 2 - HALF_PIXEL, 0);
    add_ring(mesh, outline, -fmin(solid + 1, outline->depth), colour_fade(colour, 0), false);
    add_ring(mesh, outline, -fmin(solid, outline->depth), thinned(colour, width / 2), true);
    add_ring(mesh, outline, solid, thinned(colour, width / 2), true);
    add_ring(mesh, outline, solid + 1, colour_fade(colour, 0), true);
}

/* An arc is not convex, so it is a strip of spokes, each with a fringe at either end. */
static void add_spoke(Mesh *mesh, Vec2 centre, double radius, double width, double angle,
                      Colour colour, bool joined)
{
    double solid = fmax(width / 2 - HALF_PIXEL, 0);
    const double offsets[MAX_RINGS] = {-solid - 1, -solid, solid, solid + 1};
    for (int ring = 0; ring < MAX_RINGS; ring++) {
        int here = mesh->vertex_count;
        Vec2 out = vec2_scale(vec2(cos(angle), sin(angle)), fmax(radius + offsets[ring], 0));
        add_vertex(mesh, vec2_add(centre, out), colour_fade(colour, ring == 1 || ring == 2));
        if (joined && ring > 0)
            add_quad(mesh, here - MAX_RINGS - 1, here - 1, here, here - MAX_RINGS);
    }
}

static void stroke_arc(Mesh *mesh, Vec2 centre, double radius, double width, const Shape *shape)
{
    double sweep = fmin(shape->b - shape->a, 2 * M_PI);
    if (!(sweep > 0 && radius > 0 && width > 0))
        return;
    Colour colour = thinned(shape->colour, width / 2), clear = colour_fade(colour, 0);
    double fringe = sweep < 2 * M_PI - 1e-4 ? fmin(HALF_PIXEL / radius, sweep / 2) : 0;
    int segments = (int)ceil(sweep / (M_PI / 2) * quarter_segments(radius + width / 2));
    add_spoke(mesh, centre, radius, width, shape->a - fringe, clear, false);
    for (int i = 0; i <= segments; i++)
        add_spoke(mesh, centre, radius, width,
                  shape->a + fringe + (sweep - 2 * fringe) * i / segments, colour, true);
    add_spoke(mesh, centre, radius, width, shape->a + sweep + fringe, clear, true);
}

bool mesh_has_room(const Mesh *mesh)
{
    return mesh->vertex_count + MAX_RINGS * MAX_OUTLINE_POINTS <= MAX_MESH_VERTICES;
}

static bool is_drawable(const Shape *shape)
{
    const float numbers[] = {shape->x, shape->y, shape->u,     shape->v,
                             shape->a, shape->b, shape->stroke};
    for (size_t i = 0; i < SDL_arraysize(numbers); i++)
        if (!(fabsf(numbers[i]) < FARTHEST))
            return false;
    return (shape->colour & 0xff) != 0;
}

void mesh_add(Mesh *mesh, const Shape *shape, double scale)
{
    if (!is_drawable(shape) || !mesh_has_room(mesh))
        return;
    Vec2 xy = vec2(shape->x * scale, shape->y * scale);
    Vec2 uv = vec2(shape->u * scale, shape->v * scale);
    Vec2 ab = vec2(shape->a * scale, shape->b * scale);
    double width = shape->stroke * scale;

    Outline outline;
    outline.count = 0;
    switch (shape->kind) {
    case SHAPE_BOX: trace_box(&outline, xy, uv, ab.x); break;
    case SHAPE_ELLIPSE: trace_ellipse(&outline, xy, uv, ab); break;
    case SHAPE_LINE: trace_line(&outline, xy, uv, width); break;
    case SHAPE_TRIANGLE: trace_triangle(&outline, (Vec2[]){xy, uv, ab}); break;
    case SHAPE_ARC: stroke_arc(mesh, xy, uv.x, width, shape); return;
    default: return;
    }
    if (!(outline.depth > 0))
        return;
    if (width > 0 && (shape->kind == SHAPE_BOX || shape->kind == SHAPE_ELLIPSE))
        stroke(mesh, &outline, width, shape->colour);
    else
        fill(mesh, &outline, shape->colour);
}
