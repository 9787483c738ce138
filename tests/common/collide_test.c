/* The public collisions, on worked examples and against a search of each shape's outline. */
#include "common/collide.h"
#include "common/random.h"
#include "tests/support/test.h"

#include <stdbool.h>

#define assert_contact(contact, expected_depth, normal_x, normal_y) \
    do {                                                            \
        assert_near((contact).depth, expected_depth, 1e-12);        \
        assert_near((contact).normal.x, normal_x, 1e-12);           \
        assert_near((contact).normal.y, normal_y, 1e-12);           \
    } while (0)

static const Box BRICK = {10, 20, 8, 4};

TEST(discs_overlap_touch_or_have_a_gap)
{
    assert_contact(collide_discs((Disc){{3, 4}, 4}, (Disc){{0, 0}, 2}), 1, 0.6, 0.8);
    assert_contact(collide_discs((Disc){{3, 4}, 3}, (Disc){{0, 0}, 2}), 0, 0.6, 0.8);
    assert_contact(collide_discs((Disc){{0, 0}, 1}, (Disc){{3, 4}, 2}), -2, -0.6, -0.8);
}

TEST(a_disc_meets_a_segment_on_either_side_and_at_its_ends)
{
    Segment floor = segment_between(vec2(0, 0), vec2(10, 0));
    assert_contact(collide_disc_segment((Disc){{2, -1}, 3}, floor), 2, 0, -1);
    assert_contact(collide_disc_segment((Disc){{2, 1}, 3}, floor), 2, 0, 1);
    assert_contact(collide_disc_segment((Disc){{13, 4}, 6}, floor), 1, 0.6, 0.8);
}

TEST(a_disc_meets_a_box_at_a_side_at_a_corner_and_from_inside)
{
    assert_contact(collide_disc_box((Disc){{12, 24.5}, 1}, BRICK), 0.5, 0, 1);
    assert_contact(collide_disc_box((Disc){{7, 16}, 4.5}, BRICK), -0.5, -0.6, -0.8);
    assert_contact(collide_disc_box((Disc){{17, 22}, 1}, BRICK), 2, 1, 0);
}

TEST(boxes_part_along_the_axis_of_least_overlap)
{
    assert_contact(collide_boxes((Box){9, 19, 1.5, 4}, BRICK), 0.5, -1, 0);
    assert_contact(collide_boxes((Box){4, 23, 20, 2}, BRICK), 1, 0, 1);
    assert_contact(collide_boxes((Box){21, 28, 1, 1}, BRICK), -5, 0.6, 0.8);
}

TEST(shapes_with_no_size_or_the_same_centre_still_get_a_direction)
{
    Disc disc = {{10, 20}, 1};
    assert_contact(collide_discs(disc, disc), 2, 0, -1);
    assert_contact(collide_disc_segment(disc, segment_between(disc.centre, disc.centre)), 1, 0, -1);
    assert_contact(collide_disc_segment(disc, segment_between(vec2(10, 0), vec2(10, 30))), 1, 1, 0);
    assert_contact(collide_disc_box(disc, (Box){10, 20, 0, 0}), 1, 0, -1);
}

TEST(a_bounce_turns_back_only_what_is_closing)
{
    Contact floor = {1, {0, -1}};
    assert_near(contact_bounce(floor, vec2(3, 4), 1).y, -4, 0);
    assert_near(contact_bounce(floor, vec2(3, 4), 1).x, 3, 0);
    assert_near(contact_bounce(floor, vec2(3, 4), 0).y, 0, 0);
    assert_near(contact_bounce(floor, vec2(3, -4), 1).y, -4, 0);
}

static double distance_to_outline(Box box, Vec2 point)
{
    double least = 1e9;
    for (int step = 0; step <= 1000; step++) {
        double x = box.x + box.width * step / 1000, y = box.y + box.height * step / 1000;
        Vec2 places[] = {{x, box.y}, {x, box.y + box.height}, {box.x, y}, {box.x + box.width, y}};
        for (int side = 0; side < 4; side++)
            least = scalar_min(least, vec2_distance(places[side], point));
    }
    return least;
}

TEST(a_disc_anywhere_is_as_deep_as_a_search_finds_and_separates_to_touching)
{
    Random random = {1, 0, 0};
    for (int trial = 0; trial < 500; trial++) {
        Disc disc = {.centre.x = random_between(&random, 6, 22), .radius = 2};
        disc.centre.y = random_between(&random, 16, 28);
        Contact contact = collide_disc_box(disc, BRICK);
        bool inside = scalar_abs(disc.centre.x - 14) < 4 && scalar_abs(disc.centre.y - 22) < 2;
        double distance = distance_to_outline(BRICK, disc.centre);
        assert_near(contact.depth, disc.radius + (inside ? distance : -distance), 0.005);
        disc.centre = contact_separate(contact, disc.centre);
        assert_near(collide_disc_box(disc, BRICK).depth, scalar_min(contact.depth, 0), 1e-9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(discs_overlap_touch_or_have_a_gap),
        cmocka_unit_test(a_disc_meets_a_segment_on_either_side_and_at_its_ends),
        cmocka_unit_test(a_disc_meets_a_box_at_a_side_at_a_corner_and_from_inside),
        cmocka_unit_test(boxes_part_along_the_axis_of_least_overlap),
        cmocka_unit_test(shapes_with_no_size_or_the_same_centre_still_get_a_direction),
        cmocka_unit_test(a_bounce_turns_back_only_what_is_closing),
        cmocka_unit_test(a_disc_anywhere_is_as_deep_as_a_search_finds_and_separates_to_touching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
