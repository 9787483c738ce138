#include "tests/support/test.h"

#include "clients/bot/tally.h"

/* Records as docs/binary-stream.md has them, with bodies of one byte. */
#define DELTA 4, 0
#define KEYFRAME(tick) 5, tick
#define TABLE 6, 0
#define MESSAGE(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

TEST(ticks_are_counted_and_a_later_keyframe_shows_how_many_were_skipped)
{
    static Traffic traffic;
    Meter meter = {0};
    assert_true(traffic_count(&traffic, &meter, MESSAGE(TABLE, KEYFRAME(10), DELTA), 1000));
    assert_true(traffic_count(&traffic, &meter, MESSAGE(DELTA, DELTA), 1100));
    assert_true(traffic_count(&traffic, &meter, MESSAGE(KEYFRAME(13)), 1110));
    assert_true(traffic_count(&traffic, &meter, MESSAGE(KEYFRAME(20)), 1400));
    assert_int_equal(traffic.messages, 4);
    assert_int_equal(traffic.bytes, 14);
    assert_int_equal(traffic.ticks, 5);
    assert_int_equal(traffic.skipped_ticks, 6);
    assert_int_equal(traffic.gaps.count, 3);
    assert_near(histogram_quantile(&traffic.gaps, 0.5), 100, 0);
}

TEST(a_cut_record_or_a_delta_without_a_keyframe_is_no_stream)
{
    static Traffic traffic;
    assert_false(traffic_count(&traffic, &(Meter){0}, MESSAGE(DELTA), 0));
    assert_false(traffic_count(&traffic, &(Meter){0}, MESSAGE(KEYFRAME(1), 4), 0));
}

TEST(quantiles_are_right_to_a_bucket_and_the_longest_is_exact)
{
    static Durations histogram;
    assert_near(histogram_quantile(&histogram, 0.5), 0, 0);
    for (int i = 1; i < 1000; i++)
        histogram_add(&histogram, i + 0.03);
    histogram_add(&histogram, 60000.5);
    assert_near(histogram_quantile(&histogram, 0.5), 500.1, 1e-9);
    assert_near(histogram_quantile(&histogram, 0.99), 990.1, 1e-9);
    assert_near(histogram_quantile(&histogram, 1), 60000.5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_counted_and_a_later_keyframe_shows_how_many_were_skipped),
        cmocka_unit_test(a_cut_record_or_a_delta_without_a_keyframe_is_no_stream),
        cmocka_unit_test(quantiles_are_right_to_a_bucket_and_the_longest_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
