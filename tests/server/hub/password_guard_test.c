/* How fast one address may try a party's passwords, in virtual time. */
#include <stdio.h>

#include "server/hub/password_guard.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

static Rig *rig_with_party(void)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "hall", "'role':'spectator','options':{'hosted':true,'password':'sesame'}");
    return rig;
}

/* The code of the refusal, or "". Each try has a new connection from the same address. */
static const char *try_password(Rig *rig, const char *password)
{
    Peer *peer = rig_open(rig, (SessionDef){.room = "hall", .address = "203.0.113.7"});
    peer_send(peer, "{'type':'join','password':'%s'}", password);
    return peer_error(peer);
}

static const char *try_new_mistake(Rig *rig)
{
    char password[32];
    snprintf(password, sizeof password, "wrong %zu", rig->peer_count);
    return try_password(rig, password);
}

TEST(a_guesser_gets_a_hundred_tries_and_then_one_in_five_seconds)
{
    Rig *rig = rig_with_party();
    for (int i = 0; i < 100; i++)
        assert_string_equal(try_new_mistake(rig), "bad_password");
    for (int i = 0; i < 3; i++) {
        rig_run(rig, 4900);
        assert_string_equal(try_new_mistake(rig), "rate_limited");
        assert_string_equal(try_password(rig, "sesame"), "rate_limited");
        rig_run(rig, 120);
        assert_string_equal(try_password(rig, "sesame"), "");
        assert_string_equal(try_new_mistake(rig), "bad_password");
    }
    rig_destroy(rig);
}

TEST(a_class_behind_one_address_mistypes_and_never_waits)
{
    Rig *rig = rig_with_party();
    for (int pupil = 0; pupil < 128; pupil++) {
        assert_string_equal(try_password(rig, ""), "bad_password");
        if (pupil % 3 == 0) {
            assert_string_equal(try_password(rig, "sesam"), "bad_password");
            assert_string_equal(try_password(rig, "sesami"), "bad_password");
            assert_string_equal(try_new_mistake(rig), "bad_password");
            assert_string_equal(try_new_mistake(rig), "bad_password");
        }
        assert_string_equal(try_password(rig, "sesame"), "");
    }
    rig_destroy(rig);
}

static void guess(PasswordGuard *guard, const char *room, int count)
{
    for (int i = 0; i < count; i++) {
        char password[32];
        snprintf(password, sizeof password, "%d", i);
        password_guard_note_wrong(guard, room, "203.0.113.7", password, 0);
    }
}

TEST(a_full_guard_forgets_the_mildest_guesser_and_not_the_worst)
{
    PasswordGuard *guard = password_guard_create();
    guess(guard, "worst", PASSWORD_GUESS_BURST);
    password_guard_note_wrong(guard, "mildest", "203.0.113.7", "once", 0);
    for (int i = 0; i < MAX_PASSWORD_GUESSERS; i++) {
        char room[32];
        snprintf(room, sizeof room, "room-%d", i);
        guess(guard, room, 2);
    }
    assert_true(password_guard_wait_ms(guard, "worst", "203.0.113.7", 0) > 0);
    guess(guard, "mildest", PASSWORD_GUESS_BURST - 1);
    assert_true(password_guard_wait_ms(guard, "mildest", "203.0.113.7", 0) == 0);
    password_guard_destroy(guard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guesser_gets_a_hundred_tries_and_then_one_in_five_seconds),
        cmocka_unit_test(a_class_behind_one_address_mistypes_and_never_waits),
        cmocka_unit_test(a_full_guard_forgets_the_mildest_guesser_and_not_the_worst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
