/* The first few runs of `make party-check` and `make room-check`, with the sanitizers. */
#include "tests/server/room/check/check.h"
#include "tests/support/test.h"

static void check_sample(bool party)
{
    CheckReport report =
        check_rooms((CheckDef){.party = party, .first_seed = 1, .runs = 8, .mirror_every = 2});
    assert_int_equal(report.failures, 0);
    assert_int_equal(report.unseen, 0);
}

TEST(seeded_parties_keep_their_results_and_their_guests_also_on_a_mirror)
{
    check_sample(true);
}

TEST(seeded_open_rooms_keep_their_results_and_their_guests_also_on_a_mirror)
{
    check_sample(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_parties_keep_their_results_and_their_guests_also_on_a_mirror),
        cmocka_unit_test(seeded_open_rooms_keep_their_results_and_their_guests_also_on_a_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
