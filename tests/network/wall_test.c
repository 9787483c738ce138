/* Samples of `make netcode-mural`: real clients at the panels of one wall. */
#include "common/worlds/breakout/mural/state.h"
#include "tests/network/fixture.h"
#include "tests/network/traffic.h"

/* In a short game the balls are soon many. */
static MatchResult play(Line line)
{
    return match_play(&(MatchDef){1, &MURAL_RALLY, line, .frames_per_second = 30, .hits = 60,
                                  .players = 12, .seconds = 20});
}

TEST(at_150_ms_hits_count_and_no_ball_jumps_at_a_seam)
{
    MatchResult result = play(TYPICAL_LINE);
    Tally tally = result.tally;
    assert_int_equal(tally.hits.agreed, verdicts_total(tally.hits));
    assert_int_equal(tally.misses.agreed, verdicts_total(tally.misses));
    assert_in_range(tally.last_moment_hits, tally.hits.agreed / 4, UINT32_MAX);
    assert_true(result.seam_sights.arrivals > 0);
    assert_int_equal(result.seam_sights.jumps, 0);
}

TEST(a_client_that_is_further_ahead_than_a_seam_allows_is_corrected_and_plays_on)
{
    MatchResult result = play((Line){.delay_ms = 225, .jitter_ms = 10});
    assert_true(result.mean_lead_ticks > MURAL_SEAM_TICKS - MURAL_PARCEL_DELAY);
    assert_true(result.seam_sights.jumps > 0);
    assert_int_equal(result.reconnections, 0);
    assert_near(verdicts_agreement(result.tally.hits), 1, 0.05);
}

TEST(a_phones_traffic_is_within_its_limits_and_does_not_grow_with_the_wall)
{
    Traffic few = traffic_on_wall(64, 2, 6, 1), many = traffic_on_wall(144, 2, 6, 1);
    assert_true(traffic_is_within_limits(few) && traffic_is_within_limits(many));
    assert_true(traffic_is_near(many, few));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_150_ms_hits_count_and_no_ball_jumps_at_a_seam),
        cmocka_unit_test(
            a_client_that_is_further_ahead_than_a_seam_allows_is_corrected_and_plays_on),
        cmocka_unit_test(a_phones_traffic_is_within_its_limits_and_does_not_grow_with_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
