/* Samples of `make netcode-check`, which plays 10,000 hits at each frame rate. */
#include "tests/network/fixture.h"

enum {
    SAMPLE_HITS = 120,
};

static MatchResult play(MatchDef def)
{
    def.seed = def.seed != 0 ? def.seed : 1;
    def.mode = def.mode != NULL ? def.mode : &CLASSIC_RALLY;
    return match_play(&def);
}

/* A sample is too small to judge a share of 5%, so the cases counted apart get more room here. */
static void assert_agreement(MatchResult result)
{
    Tally tally = result.tally;
    assert_int_equal(tally.hits.wrong, 0);
    assert_int_equal(tally.misses.wrong + tally.teammate_misses.wrong, 0);
    assert_in_range(tally.hits.apart + tally.misses.apart, 0, verdicts_total(tally.hits) / 8);
    assert_in_range(tally.last_moment_hits, verdicts_total(tally.hits) / 3, UINT32_MAX);
    assert_near(result.late_input_share, 0, 0.005);
    assert_near(result.mean_lead_ticks, 12, 3);
}

TEST(hits_and_misses_that_are_seen_happen_on_the_server)
{
    MatchResult result = play((MatchDef){.line = TYPICAL_LINE, .hits = SAMPLE_HITS});
    assert_agreement(result);
    assert_true(result.tally.misses.agreed > 0);
    assert_near(result.share_drawn_off, 0, 0.05);
    assert_null(sights_fault(result.sights));
}

TEST(they_do_in_arcade_mode_too)
{
    assert_agreement(play((MatchDef){.mode = &ARCADE_RALLY, .line = TYPICAL_LINE, .hits = 40}));
}

TEST(in_ring_too_and_what_shows_at_other_paddles_is_true)
{
    MatchResult result = play((MatchDef){.mode = &RING_RALLY, .line = TYPICAL_LINE, .hits = 60});
    assert_agreement(result);
    assert_in_range(result.sights.losses, 10, 100);
    assert_null(sights_fault(result.sights));
    assert_in_range(result.sights.jumps + result.sights.in_bricks, 0, result.sights.arrivals / 30);
}

TEST(with_all_in_the_present_saves_show_as_losses)
{
    MatchResult result = play((MatchDef){.line = TYPICAL_LINE, .all_in_present = true, .hits = 30});
    Sights sights = result.sights;
    assert_near(result.share_drawn_off, 0, 0);
    assert_true(sights.phantom_losses > sights.losses / 2);
    assert_non_null(sights_fault(sights));
}

TEST(without_prediction_most_do_not)
{
    MatchResult result = play((MatchDef){.line = TYPICAL_LINE, .no_prediction = true, .hits = 40});
    assert_near(verdicts_agreement(result.tally.hits), 0, 0.6);
    assert_non_null(match_fault(&result));
}

TEST(on_a_fast_line_the_lead_is_three_ticks_at_most)
{
    MatchResult result = play((MatchDef){.line = {.delay_ms = 5, .jitter_ms = 2}, .hits = 20});
    assert_near(result.mean_lead_ticks, 2, 1);
    assert_near(result.late_input_share, 0, 0.005);
    assert_int_equal(result.tally.hits.wrong, 0);
}

TEST(a_seed_replays_a_run)
{
    MatchDef def = {.seed = 7, .line = {75, 30, 300, 2000, 0}, .hits = 4};
    double lead = play(def).mean_lead_ticks;
    assert_true(play(def).mean_lead_ticks == lead);
    def.seed++;
    assert_true(play(def).mean_lead_ticks != lead);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_and_misses_that_are_seen_happen_on_the_server),
        cmocka_unit_test(they_do_in_arcade_mode_too),
        cmocka_unit_test(in_ring_too_and_what_shows_at_other_paddles_is_true),
        cmocka_unit_test(with_all_in_the_present_saves_show_as_losses),
        cmocka_unit_test(without_prediction_most_do_not),
        cmocka_unit_test(on_a_fast_line_the_lead_is_three_ticks_at_most),
        cmocka_unit_test(a_seed_replays_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
