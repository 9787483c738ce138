/* A sample of the 1,000 runs of `make party-check`. */
#include "tests/party/evening/evening.h"
#include "tests/support/test.h"

TEST(through_random_mishaps_a_party_is_fair_and_reaches_its_end)
{
    Coverage coverage = {0};
    for (uint32_t seed = 18; seed <= 25; seed++) {
        const char *fault = evening_run(seed, &coverage);
        if (fault != NULL)
            fail_msg("%s; `build/evenings 1 %u` replays it", fault, seed);
    }
    assert_true(coverage_is_whole(&coverage));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(through_random_mishaps_a_party_is_fair_and_reaches_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
