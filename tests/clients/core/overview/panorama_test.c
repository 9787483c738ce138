#include "clients/core/overview/panorama.h"

#include "tests/support/test.h"

enum {
    FRAME_MS = 16,
    WIDTH = 320,
    HEIGHT = 180,
};

static const FlightDef LARGE = {.board = {1536, 864}, .close_height = 144, .aspect = 1.6};

static bool shows_whole(Box view)
{
    return view.x < 0 && view.y < 0 && view.x + view.width > LARGE.board.x &&
           view.y + view.height > LARGE.board.y;
}

TEST(a_flight_never_jumps_and_comes_close_to_every_quarter_of_the_board)
{
    Flight flight = {0};
    Box before = flight_advance(&flight, LARGE, 0);
    assert_true(shows_whole(before));
    uint32_t quarters = 0;
    for (int ms = 0; ms < 120000; ms += FRAME_MS) {
        Box view = flight_advance(&flight, LARGE, FRAME_MS);
        assert_near(view.x, before.x, 0.05 * view.width);
        assert_near(view.height, before.height, 0.05 * view.height);
        if (flight.way == 1) {
            assert_true(view.x > -4 && view.x + view.width < LARGE.board.x + 4);
            quarters |= 1U << ((view.x > LARGE.board.x / 2) + 2 * (view.y > LARGE.board.y / 2));
        }
        before = view;
    }
    assert_int_equal(quarters, 0xf);
}

TEST(a_flight_draws_back_for_the_end_and_for_a_player_who_calls)
{
    for (int ends = 0; ends < 2; ends++) {
        Flight flight = {0};
        FlightDef def = LARGE;
        while (flight.way < 1)
            flight_advance(&flight, def, FRAME_MS);
        def.needs_whole = ends;
        def.is_called = !ends;
        for (int ms = 0; ms < FLIGHT_MOVE_MS + (ends ? 0 : FLIGHT_LEAST_CLOSE_MS); ms += FRAME_MS)
            flight_advance(&flight, def, FRAME_MS);
        assert_true(shows_whole(flight_advance(&flight, def, FRAME_MS)));
    }
}

static ShapeList labels;

static void draw(CalloutSet *set, double scale, double elapsed_ms)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    labels.count = labels.text_size = 0;
    callouts_draw(set, (Canvas){.list = &labels, .scale = scale}, (Raster){WIDTH, HEIGHT, pixels},
                  false, elapsed_ms);
}

TEST(names_in_one_corner_are_all_on_the_screen_and_apart)
{
    static CalloutSet set;
    for (uint32_t key = 0; key < 4; key++)
        callouts_light(&set, (Callout){.key = key, .name = "Maximiliana", .place = {0, 0, 4, 4}});
    draw(&set, 1, FRAME_MS);
    const Shape *texts[4];
    uint32_t count = 0;
    for (const Shape *text = labels.shapes; text < labels.shapes + labels.count; text++) {
        if (text->kind != SHAPE_TEXT)
            continue;
        assert_true(text->x >= text->v / 2 && text->y >= text->u / 2);
        for (uint32_t i = 0; i < count; i++)
            assert_true(scalar_abs(text->x - texts[i]->x) >= text->v ||
                        scalar_abs(text->y - texts[i]->y) >= text->u);
        texts[count++] = text;
    }
    assert_int_equal(count, 4);
}

TEST(a_name_out_of_view_waits_at_the_edge_until_its_place_has_been_seen)
{
    static CalloutSet set;
    callouts_light(&set, (Callout){.name = "Ada", .place = {300, 100, 4, 4}});
    for (int i = 0; i < 2; i++)
        draw(&set, 6, CALLOUT_SEEN_MS);
    const Shape *text = &labels.shapes[labels.count - 1];
    assert_true(text->kind == SHAPE_TEXT && text->x + text->v / 2 < WIDTH && text->y < HEIGHT);
    draw(&set, 1, CALLOUT_SEEN_MS);
    assert_int_equal(set.count, 1);
    draw(&set, 1, FRAME_MS);
    assert_int_equal(set.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_never_jumps_and_comes_close_to_every_quarter_of_the_board),
        cmocka_unit_test(a_flight_draws_back_for_the_end_and_for_a_player_who_calls),
        cmocka_unit_test(names_in_one_corner_are_all_on_the_screen_and_apart),
        cmocka_unit_test(a_name_out_of_view_waits_at_the_edge_until_its_place_has_been_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
