#include "tests/support/test.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

#include "clients/core/client.h"
#include "clients/sdl/mesh.h"
#include "clients/sdl/painter.h"
#include "clients/sdl/pictures.h"
#include "common/scenes.h"

/* How much of the plane a mesh covers, by opacity, and where the middle of that lies. */
typedef struct Ink {
    double area;
    Vec2 centre;
} Ink;

static Mesh mesh;

static Ink ink_of(Shape shape, double scale)
{
    mesh.vertex_count = mesh.index_count = 0;
    shape.colour = COLOUR_WHITE;
    mesh_add(&mesh, &shape, scale);
    Ink ink = {0};
    for (int i = 0; i < mesh.index_count; i += 3) {
        Vec2 at[3];
        double opacity = 0;
        for (int corner = 0; corner < 3; corner++) {
            const SDL_Vertex *vertex = &mesh.vertices[mesh.indices[i + corner]];
            at[corner] = vec2(vertex->position.x, vertex->position.y);
            opacity += vertex->color.a / (3 * 255.0);
        }
        double area =
            opacity * fabs(vec2_cross(vec2_sub(at[1], at[0]), vec2_sub(at[2], at[0]))) / 2;
        ink.area += area;
        ink.centre =
            vec2_add(ink.centre, vec2_scale(vec2_add(at[0], vec2_add(at[1], at[2])), area / 3));
    }
    ink.centre = vec2_scale(ink.centre, 1 / ink.area);
    return ink;
}

TEST(each_shape_covers_its_true_area_at_any_pixel_ratio)
{
    const struct {
        Shape shape;
        double area;
    } cases[] = {
        {{SHAPE_BOX, .u = 40, .v = 20}, 800},
        {{SHAPE_BOX, .u = 40, .v = 20, .a = 99}, 400 + 100 * M_PI},
        {{SHAPE_BOX, .u = 40, .v = 20, .stroke = 2}, 240},
        {{SHAPE_BOX, .u = 400, .v = 0.25F}, 100},
        {{SHAPE_ELLIPSE, .u = 30, .v = 10, .a = 0.6F, .b = 0.8F}, 300 * M_PI},
        {{SHAPE_ELLIPSE, .u = 30, .v = 30, .a = 1, .stroke = 0.5F}, 30 * M_PI},
        {{SHAPE_LINE, .u = 30, .v = 40, .stroke = 4}, 200 + 4 * M_PI},
        {{SHAPE_ARC, .u = 50, .a = -1, .b = 1, .stroke = 6}, 600},
        {{SHAPE_ARC, .u = 50, .b = 2 * M_PI, .stroke = 6}, 600 * M_PI},
        {{SHAPE_TRIANGLE, .u = 40, .b = 30}, 600},
        {{SHAPE_TRIANGLE, .v = 30, .a = 40}, 600},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int halves = 2; halves <= 4; halves++) {
            double scale = halves / 2.0;
            assert_near(ink_of(cases[i].shape, scale).area / (cases[i].area * scale * scale), 1,
                        0.015);
        }
    }
}

TEST(a_shape_fades_out_at_its_edge)
{
    ink_of((Shape){SHAPE_ELLIPSE, .u = 10, .v = 10, .a = 1}, 2);
    assert_true(mesh.vertex_count > 0);
    for (const SDL_Vertex *at = mesh.vertices; at < mesh.vertices + mesh.vertex_count; at++)
        assert_near(vec2_length(vec2(at->position.x, at->position.y)), at->color.a ? 19.5 : 20.5,
                    1e-4);
}

TEST(shapes_that_are_empty_or_no_numbers_add_nothing_and_a_flood_stays_in_bounds)
{
    const Shape nothings[] = {
        {SHAPE_BOX, .u = -5, .v = 5},
        {SHAPE_ELLIPSE, .x = NAN, .u = 5, .v = 5},
        {SHAPE_LINE, .u = 5},
        {SHAPE_TRIANGLE, .x = 0},
        {SHAPE_BOX, .u = INFINITY, .v = 5},
        {99, .u = 5, .v = 5},
    };
    for (size_t i = 0; i < COUNT_OF(nothings); i++)
        assert_near(ink_of(nothings[i], 1).area, 0, 0);
    for (int i = 0; i < 100; i++)
        mesh_add(&mesh,
                 &(Shape){SHAPE_BOX, COLOUR_WHITE, .u = 9e5F, .v = 9e5F, .a = 9e5F, .stroke = 3},
                 4);
    assert_false(mesh_has_room(&mesh));
    assert_true(mesh.vertex_count <= MAX_MESH_VERTICES && mesh.index_count <= MAX_MESH_INDICES);
}

/* The ball of a lone bot, as the mesh has it: the last disc that the scene draws. */
static Vec2 drawn_ball(Client *client, double now_ms)
{
    const ShapeList *list = &client_frame(client, now_ms)->shapes;
    const Shape *shape = list->shapes + list->count - 1;
    while (shape->kind != SHAPE_ELLIPSE)
        shape--;
    return ink_of(*shape, 1).centre;
}

TEST(a_ball_flies_as_fast_and_as_evenly_at_30_60_and_144_frames_a_second)
{
    static const int RATES[] = {30, 60, 144};
    enum {
        FLIGHT_MS = 3100
    }; /* after the countdown, and before the first bounce */
    double first_speed = 0;
    Client *client = client_create(malloc(client_size()));
    client_set_viewport(client, (Viewport){{0, 0, 600, 600}, .calm = true});
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        double period_ms = 1000.0 / RATES[i];
        client_demonstrate(client, SCENES[0], 1, 7, 0);
        int frame = 0;
        Vec2 last = {0};
        while (frame * period_ms < FLIGHT_MS)
            last = drawn_ball(client, ++frame * period_ms);
        for (int step = 0; step < RATES[i] / 6; step++) {
            Vec2 next = drawn_ball(client, ++frame * period_ms);
            double speed = vec2_distance(last, next) * RATES[i];
            first_speed = first_speed > 0 ? first_speed : speed;
            assert_true(speed > 100);
            assert_near(speed / first_speed, 1, 0.01);
            last = next;
        }
    }
    free(client);
}

typedef struct Sheet {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    Fonts *fonts;
    Painter *painter;
} Sheet;

static int open_sheet(void **fixture)
{
    static Sheet sheet;
    sheet.surface = SDL_CreateRGBSurfaceWithFormat(0, 300, 60, 32, SDL_PIXELFORMAT_RGB888);
    sheet.renderer = SDL_CreateSoftwareRenderer(sheet.surface);
    sheet.fonts = fonts_open(NULL);
    sheet.painter = painter_create(sheet.renderer, sheet.fonts);
    *fixture = &sheet;
    return sheet.fonts ? 0 : -1;
}

static int close_sheet(void **fixture)
{
    Sheet *sheet = *fixture;
    painter_destroy(sheet->painter);
    fonts_close(sheet->fonts);
    SDL_DestroyRenderer(sheet->renderer);
    SDL_FreeSurface(sheet->surface);
    return 0;
}

/* Writes in blue on black, and returns how far to the right any of the channels in `mask` reach. */
static int reach_of(Sheet *sheet, const char *text, double max_width, uint32_t mask)
{
    painter_begin(sheet->painter, 1, COLOUR_BLACK);
    paint_text(sheet->painter, vec2(0, 30), text, (Pen){20, 0x0000ffff, .max_width = max_width});
    painter_present(sheet->painter);
    int reach = 0;
    for (int i = 0; i < 300 * 60; i++)
        if (((uint32_t *)sheet->surface->pixels)[i] & mask)
            reach = SDL_max(reach, i % 300 + 1);
    return reach;
}

TEST(accents_take_no_room_and_emoji_keep_their_colours_at_the_size_of_the_text)
{
    assert_int_equal(reach_of(*fixture, "Zoe\xcc\x88l", 0, 0xff),
                     reach_of(*fixture, "Zoël", 0, 0xff));
    assert_int_equal(reach_of(*fixture, "Zoël", 0, 0xffff00), 0);
    assert_in_range(reach_of(*fixture, "🎉", 0, 0xffff00), 16, 28);
}

#define FAMILY "\U0001f469\u200d\U0001f469\u200d\U0001f467"

TEST(any_text_is_cut_to_its_room)
{
    const char *const texts[] = {
        "A name that is much too long",
        FAMILY FAMILY FAMILY FAMILY FAMILY FAMILY,
        "\xff\xfe\xc0 cut \xf0\x9f\x8e short \x01\n",
        "日本語の名前はとても長いです",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_in_range(reach_of(*fixture, texts[i], 100, 0xffffff), 60, 100);
    assert_int_equal(reach_of(*fixture, "", 100, 0xffffff), 0);
    assert_int_equal(reach_of(*fixture, "\xe2\x80\x8d", 100, 0xffffff), 0);
}

TEST(a_png_keeps_its_colours_and_opacity_and_a_cut_one_is_refused)
{
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 128};
    png_image image = {.version = PNG_IMAGE_VERSION, 2, 1, .format = PNG_FORMAT_RGBA};
    uint8_t file[256];
    png_alloc_size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, false, pixels, 0, NULL));

    SDL_Surface *surface = pictures_decode("two.png", (Bytes){file, size});
    assert_non_null(surface);
    assert_memory_equal(surface->pixels, pixels, sizeof pixels);
    SDL_FreeSurface(surface);
    assert_null(pictures_decode("cut.png", (Bytes){file, size / 2}));
}

TEST(a_picture_that_is_missing_is_drawn_as_its_stand_in)
{
    Sheet *sheet = *fixture;
    static ShapeList list;
    Canvas canvas = {&list, .scale = 1};
    canvas_picture(&canvas, "missing.png", vec2(100, 30), vec2(40, 20), 0, 0x00ff00ffU);
    painter_begin(sheet->painter, 1, COLOUR_BLACK);
    paint_shapes(sheet->painter, &list);
    painter_present(sheet->painter);
    const uint32_t *row = (uint32_t *)sheet->surface->pixels + (ptrdiff_t)30 * 300;
    assert_int_equal(row[116] & 0xffffff, 0x00ff00);
    assert_int_equal(row[124] & 0xffffff, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_covers_its_true_area_at_any_pixel_ratio),
        cmocka_unit_test(a_shape_fades_out_at_its_edge),
        cmocka_unit_test(
            shapes_that_are_empty_or_no_numbers_add_nothing_and_a_flood_stays_in_bounds),
        cmocka_unit_test(a_ball_flies_as_fast_and_as_evenly_at_30_60_and_144_frames_a_second),
        cmocka_unit_test(accents_take_no_room_and_emoji_keep_their_colours_at_the_size_of_the_text),
        cmocka_unit_test(a_png_keeps_its_colours_and_opacity_and_a_cut_one_is_refused),
        cmocka_unit_test(a_picture_that_is_missing_is_drawn_as_its_stand_in),
        cmocka_unit_test(any_text_is_cut_to_its_room),
    };
    return cmocka_run_group_tests(tests, open_sheet, close_sheet);
}
