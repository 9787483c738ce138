#include "clients/core/overview/raster.h"

#include <math.h>

#include "common/trig.h"
#include "tests/support/test.h"

enum {
    SIDE = 100,
};

#define PI (TRIG_TURN / 2)

static uint32_t pixels[SIDE * SIDE];

/* Draws it in white on black, and gives the area that it covers. */
static double ink_of(Shape shape)
{
    Raster raster = {SIDE, SIDE, pixels};
    shape.colour = shape.colour != 0 ? shape.colour : COLOUR_WHITE;
    raster_clear(raster, COLOUR_BLACK);
    raster_draw(raster, &shape, 1);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += (pixels[i] & 0xff) / 255.0;
    return sum;
}

static void assert_covers(Shape shape, double area, int inside_x, int inside_y)
{
    assert_near(ink_of(shape), area, 0.02 * area);
    assert_int_equal(pixels[inside_y * SIDE + inside_x], 0xffffffffU);
}

TEST(each_kind_of_shape_covers_its_own_area_in_its_own_place)
{
    assert_covers((Shape){SHAPE_BOX, 0, 10.5F, 20, 60, 30, 0, 0, 0, 0}, 1800, 11, 20);
    assert_covers((Shape){SHAPE_BOX, 0, 10, 20, 60, 30, 15, 0, 0, 0}, 900 + 225 * PI, 40, 21);
    assert_covers((Shape){SHAPE_BOX, 0, 10, 20, 60, 30, 0, 0, 2, 0}, 360, 40, 19);
    assert_covers((Shape){SHAPE_ELLIPSE, 0, 50, 50, 40, 10, 0.6F, 0.8F, 0, 0}, 400 * PI, 70, 77);
    assert_covers((Shape){SHAPE_ELLIPSE, 0, 50, 50, 30, 30, 1, 0, 4, 0}, 240 * PI, 80, 50);
    assert_covers((Shape){SHAPE_LINE, 0, 20, 20, 50, 60, 0, 0, 6, 0}, 300 + 9 * PI, 49, 59);
    assert_covers((Shape){SHAPE_TRIANGLE, 0, 10, 10, 90, 10, 10, 60, 0, 0}, 2000, 80, 12);
    assert_covers((Shape){SHAPE_TRIANGLE, 0, 10, 10, 10, 60, 90, 10, 0, 0}, 2000, 80, 12);
    assert_covers((Shape){SHAPE_ARC, 0, 50, 50, 40, 0, 1, 2, 6, 0}, 240, 50, 90);
    assert_covers((Shape){SHAPE_ARC, 0, 50, 50, 40, 0, 0, 6.28F, 6, 0}, 240 * 6.28, 10, 50);
}

TEST(a_colour_keeps_its_channels_and_is_as_opaque_as_it_says)
{
    ink_of((Shape){SHAPE_BOX, 0x204060ff, 0, 0, 9, 9, 0, 0, 0, 0});
    assert_int_equal(pixels[0], 0xff604020U);
    ink_of((Shape){SHAPE_BOX, 0x20406080, 0, 0, 9, 9, 0, 0, 0, 0});
    assert_int_equal(pixels[0], 0xff302010U);
}

TEST(what_lies_outside_or_has_no_size_is_left_out)
{
    assert_covers((Shape){SHAPE_BOX, 0, -1e5F, -1e5F, 1e6F, 1e6F, 0, 0, 0, 0}, SIDE * SIDE, 99, 99);
    assert_covers((Shape){SHAPE_ELLIPSE, 0, 100, 100, 40, 40, 1, 0, 0, 0}, 400 * PI, 99, 99);
    for (uint32_t kind = SHAPE_BOX; kind <= SHAPE_PICTURE; kind++) {
        assert_near(ink_of((Shape){kind, 0, 0, 0, 0, 0, 0, 0, 0, 0}), 0, 0);
        assert_near(ink_of((Shape){kind, 0, NAN, NAN, 5, 5, 1, 2, 1, 0}), 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_shape_covers_its_own_area_in_its_own_place),
        cmocka_unit_test(a_colour_keeps_its_channels_and_is_as_opaque_as_it_says),
        cmocka_unit_test(what_lies_outside_or_has_no_size_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
