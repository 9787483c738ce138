/* The parts of keeping order that need no socket, in virtual time. */
#include "tests/support/test.h"

#include <stdio.h>

#include "server/admin/bans.h"
#include "server/admin/guard.h"

static TokenGuard guard;

static TokenVerdict try_from(const char *address_text, const char *header, double now_ms)
{
    Address address;
    assert_true(address_read(address_text, &address));
    return guard_check(&guard, address, header, "", now_ms);
}

TEST(a_guesser_gets_five_tries_and_then_one_in_five_seconds)
{
    guard = (TokenGuard){0};
    guard_set_token(&guard, "right");
    int heard = 0;
    for (int ms = 1; ms <= 60000; ms += 10) {
        char address[32];
        snprintf(address, sizeof address, "2001:db8::%x", ms);
        heard += try_from(address, "Bearer wrong", ms) == TOKEN_WRONG;
    }
    assert_int_equal(heard, FREE_GUESSES + 11);
    assert_int_equal(try_from("2001:db8::1", "Bearer right", 60000), TOKEN_UNHEARD);
    assert_int_equal(try_from("192.0.2.1", "Bearer right", 60000), TOKEN_RIGHT);
    assert_int_equal(try_from("2001:db8::1", "bearer right", 60001), TOKEN_RIGHT);
}

TEST(requests_with_no_token_or_the_right_one_lock_nobody_out)
{
    guard = (TokenGuard){0};
    guard_set_token(&guard, "right");
    for (int n = 0; n < 100; n++) {
        assert_int_equal(try_from("192.0.2.1", "", 1), TOKEN_MISSING);
        assert_int_equal(try_from("192.0.2.1", "Bearer right", 1), TOKEN_RIGHT);
    }
}

TEST(more_guessers_than_it_can_remember_share_one_allowance)
{
    guard = (TokenGuard){0};
    guard_set_token(&guard, "right");
    int heard = 0;
    for (int n = 0; n < 2 * MAX_GUESSERS; n++) {
        char address[32];
        snprintf(address, sizeof address, "2001:db8:%x::", n);
        heard += try_from(address, "Bearer wrong", 1) == TOKEN_WRONG;
    }
    assert_int_equal(heard, MAX_GUESSERS + FREE_GUESSES);
}

TEST(a_session_is_heard_amid_any_number_of_guessers_and_gives_a_guesser_nothing)
{
    static const char SESSION[] = "the operator's own secret";
    guard = (TokenGuard){0};
    guard_set_token(&guard, "right");
    assert_false(guard_sign_in(&guard, "short"));
    assert_true(guard_sign_in(&guard, SESSION));
    assert_false(guard_sign_in(&guard, SESSION));
    for (int n = 0; n < 2 * MAX_GUESSERS; n++) {
        char address[32];
        snprintf(address, sizeof address, "2001:db8:%x::", n);
        try_from(address, "Bearer wrong", 1);
    }
    Address any = {0};
    assert_int_equal(guard_check(&guard, any, "Bearer right", SESSION, 1), TOKEN_RIGHT);
    assert_int_equal(guard_check(&guard, any, "Bearer right", "a session that is made up", 1),
                     TOKEN_UNHEARD);

    for (int n = 0; n < FREE_GUESSES; n++)
        assert_int_equal(guard_check(&guard, any, "Bearer wrong", SESSION, 1), TOKEN_WRONG);
    assert_int_equal(guard_check(&guard, any, "Bearer right", SESSION, 1), TOKEN_UNHEARD);
}

TEST(a_ban_runs_out_and_makes_room_in_a_full_list)
{
    static BanList list, copy;
    for (int n = 0; n < MAX_OPERATOR_BANS; n++) {
        char address[32];
        snprintf(address, sizeof address, "2001:db8:%x::", n);
        assert_true(bans_set(&list, BAN_ADDRESS, address, 100 + n, 0));
    }
    assert_false(bans_set(&list, BAN_ROOM, "rude", 500, 99));
    assert_non_null(bans_find(&list, BAN_ADDRESS, "2001:db8:0::", 99));
    assert_null(bans_find(&list, BAN_ADDRESS, "2001:db8:0::", 100));
    assert_true(bans_set(&list, BAN_ROOM, "rude", 500, 100));

    cJSON *json = bans_json(&list, 100);
    bans_read(&copy, json, 100);
    cJSON_Delete(json);
    assert_int_equal(copy.count, MAX_OPERATOR_BANS);
    assert_non_null(bans_find(&copy, BAN_ROOM, "rude", 499));
    assert_null(bans_find(&copy, BAN_ADDRESS, "rude", 499));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guesser_gets_five_tries_and_then_one_in_five_seconds),
        cmocka_unit_test(requests_with_no_token_or_the_right_one_lock_nobody_out),
        cmocka_unit_test(more_guessers_than_it_can_remember_share_one_allowance),
        cmocka_unit_test(
            a_session_is_heard_amid_any_number_of_guessers_and_gives_a_guesser_nothing),
        cmocka_unit_test(a_ban_runs_out_and_makes_room_in_a_full_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
