#include "clients/core/overview/tour.h"

#include "proto/protocol.h"
#include "tests/support/test.h"

enum {
    FRAME_MS = 10,
};

static void run(Tour *tour, TourDef def, int duration_ms)
{
    for (; duration_ms > 0; duration_ms -= FRAME_MS) {
        double before = tour_closeness(tour);
        uint32_t heat = tour->heat;
        tour_advance(tour, def, FRAME_MS);
        double now = tour_closeness(tour);
        if (def.calm)
            assert_true(now == 0 || now == 1);
        else
            assert_true(scalar_abs(now - before) < 0.02 && (tour->heat == heat || now < 0.01));
    }
}

static void assert_close_to(const Tour *tour, uint32_t heat)
{
    assert_int_equal(tour->heat, heat);
    assert_true(tour_closeness(tour) == (heat != 0));
}

TEST(it_goes_close_to_each_heat_in_turn_and_back_to_all_between_them)
{
    for (int calm = 0; calm < 2; calm++) {
        Tour tour = {0};
        TourDef def = {.count = 3, .calm = calm};
        int move_ms = calm ? 0 : TOUR_MOVE_MS;
        run(&tour, def, TOUR_WHOLE_MS / 2);
        for (uint32_t visit = 0; visit < 5; visit++) {
            assert_close_to(&tour, 0);
            run(&tour, def, TOUR_WHOLE_MS / 2 + move_ms + TOUR_CLOSE_MS / 2);
            assert_close_to(&tour, visit % 3 + 1);
            run(&tour, def, TOUR_CLOSE_MS / 2 + move_ms + TOUR_WHOLE_MS / 2);
        }
    }
}

TEST(it_stays_on_a_featured_heat_until_the_choice_is_changed_or_taken_back)
{
    Tour tour = {0};
    run(&tour, (TourDef){.count = 9, .featured = 7}, 60000);
    assert_close_to(&tour, 7);
    run(&tour, (TourDef){.count = 9, .featured = 2}, 2 * TOUR_MOVE_MS + 100);
    assert_close_to(&tour, 2);
    run(&tour, (TourDef){.count = 9}, TOUR_MOVE_MS + 100);
    assert_close_to(&tour, 0);
}

TEST(it_never_goes_to_a_heat_that_is_not_shown)
{
    Tour tour = {0};
    run(&tour, (TourDef){.count = 9, .featured = 7}, 2000);
    tour_advance(&tour, (TourDef){.count = 6, .featured = 7}, FRAME_MS);
    assert_close_to(&tour, 0);
    run(&tour, (TourDef){0}, 2 * TOUR_WHOLE_MS);
    assert_close_to(&tour, 0);
}

TEST(tiles_lie_apart_within_the_area_and_cover_a_good_part_of_it)
{
    for (uint32_t count = 2; count <= MAX_OVERVIEW_TABLES; count++) {
        Grid grid = grid_fit(count, (Box){-2, -1, 4, 3}, (Box){0, 0, 1500, 1000});
        assert_true(count * grid.tile.x * grid.tile.y > 0.5 * 1500 * 1000);
        for (uint32_t heat = 1; heat <= count; heat++) {
            Box a = grid_tile(&grid, heat);
            assert_true(a.x >= 0 && a.y >= 0 && a.x + a.width <= 1500 && a.y + a.height <= 1000);
            for (uint32_t earlier = 1; earlier < heat; earlier++) {
                Box b = grid_tile(&grid, earlier);
                assert_true(a.x > b.x + b.width || a.y > b.y + b.height);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_close_to_each_heat_in_turn_and_back_to_all_between_them),
        cmocka_unit_test(it_stays_on_a_featured_heat_until_the_choice_is_changed_or_taken_back),
        cmocka_unit_test(it_never_goes_to_a_heat_that_is_not_shown),
        cmocka_unit_test(tiles_lie_apart_within_the_area_and_cover_a_good_part_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
