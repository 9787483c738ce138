/* A sample of the 1,000 runs of `make netcode-check`. */
#include "tests/network/churn.h"
#include "tests/support/test.h"

TEST(after_random_mishaps_every_state_is_exact_and_no_seat_is_left_over)
{
    for (uint32_t seed = 1; seed <= 16; seed++) {
        const char *fault = churn_run(seed);
        if (fault != NULL)
            fail_msg("%s; `build/netcode churn 1 %u` replays it", fault, seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_random_mishaps_every_state_is_exact_and_no_seat_is_left_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
