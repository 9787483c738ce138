/* When the loop leaves messages unread for a moment. */
#include "server/net/pacer.h"
#include "tests/support/test.h"

static const Pacer BUSY = {.polled_ms = 100, .last_messages = 300};

TEST(a_busy_server_polls_once_a_millisecond)
{
    assert_near(pacer_gather_until_ms(&BUSY, 110), 101, 0);
}

TEST(it_reads_before_a_tick_is_due)
{
    assert_true(pacer_gather_until_ms(&BUSY, 100.5) < 100.5);
}

TEST(nothing_waits_on_a_quiet_server_or_while_spectators_do)
{
    Pacer quiet = BUSY, serving = BUSY;
    quiet.last_messages = 32;
    serving.serving = true;
    assert_true(pacer_gather_until_ms(&quiet, 110) < quiet.polled_ms);
    assert_true(pacer_gather_until_ms(&serving, 110) < serving.polled_ms);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_server_polls_once_a_millisecond),
        cmocka_unit_test(it_reads_before_a_tick_is_due),
        cmocka_unit_test(nothing_waits_on_a_quiet_server_or_while_spectators_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
