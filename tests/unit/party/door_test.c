/* Who gets in, as whom, and what a host can do about it. */
#include <stdio.h>
#include <string.h>

#include "tests/support/test.h"
#include "tests/unit/party/table.h"

#define SPRINT "'rounds':[{'world':'sprint'}]"

static const char *answer(PartyTable *table, Knock knock)
{
    const char *code = table_knock(table, knock).denial.code;
    return code != NULL ? code : "";
}

static uint32_t by_number(const Guest *guest)
{
    return guest->number;
}

TEST(a_password_is_asked_of_newcomers_alone)
{
    PartyTable *table = table_open("{'password':'pässword'}");
    assert_string_equal(answer(table, (Knock){0}), "bad_password");
    assert_string_equal(answer(table, (Knock){.spectator = true, .password = "x"}), "bad_password");
    assert_string_equal(answer(table, (Knock){.spectator = true, .token = "x"}), "bad_password");
    assert_int_equal(table->party->guests.count, 0);
    assert_string_equal(answer(table, (Knock){.password = "pässword"}), "");
    assert_string_equal(answer(table, (Knock){.token = "token 1"}), "");
    assert_string_equal(answer(table, (Knock){.host_token = "host"}), "");
    assert_string_equal(answer(table, (Knock){.inside = true}), "");
    table_command(table, "configure", "'options':{'title':'x'}");
    assert_string_equal(answer(table, (Knock){0}), "bad_password");
    table_command(table, "configure", "'options':{'password':''}");
    assert_string_equal(answer(table, (Knock){0}), "");
    table_close(table);
}

TEST(a_token_or_a_browser_returns_as_the_same_guest)
{
    PartyTable *table = table_open("{}");
    table_knock(table, (Knock){.name = "Ada", .browser = "phone"});
    table_command(table, "lock", "");
    assert_int_equal(table_knock(table, (Knock){.token = "token 1"}).guest, 1);
    assert_int_equal(table_knock(table, (Knock){.browser = "phone"}).guest, 1);
    assert_int_equal(table_knock(table, (Knock){.token = "token 2"}).guest, 1);
    assert_string_equal(answer(table, (Knock){.token = "token 1"}), "bad_token");
    assert_string_equal(answer(table, (Knock){.browser = "other"}), "locked");
    assert_string_equal(answer(table, (Knock){.spectator = true}), "");
    assert_int_equal(table->party->guests.count, 1);
    assert_string_equal(table_guest(table, 1)->name, "Ada");
    table_command(table, "unlock", "");
    assert_int_equal(table_knock(table, (Knock){0}).guest, 2);
    table_close(table);
}

TEST(a_kick_keeps_the_token_and_the_browser_out_and_takes_a_promotion_back)
{
    PartyTable *table = table_open("{}");
    table_knock(table, (Knock){.browser = "phone"});
    table_command(table, "promote", "'guest':1");
    assert_true(table_knock(table, (Knock){.spectator = true, .host_token = "promotion"}).host);
    assert_string_equal(table_command(table, "kick", "'guest':1"), "");
    table_restore(table);
    assert_string_equal(answer(table, (Knock){.token = "token 1"}), "kicked");
    assert_string_equal(answer(table, (Knock){.browser = "phone"}), "kicked");
    assert_string_equal(answer(table, (Knock){.browser = "phone", .spectator = true}), "kicked");
    assert_string_equal(answer(table, (Knock){.host_token = "promotion"}), "not_host");
    assert_string_equal(answer(table, (Knock){.browser = "phone", .host_token = "host"}), "");
    assert_string_equal(answer(table, (Knock){0}), "");
    assert_string_equal(table_command(table, "kick", "'guest':1"), "bad_command");
    table_close(table);
}

TEST(whoever_is_kicked_in_play_is_not_in_the_result)
{
    PartyTable *table = table_open("{" SPRINT "}");
    table_add_guests(table, 3);
    table_command(table, "start", "");
    table_command(table, "start", "");
    table_run(table, COUNTDOWN_TICKS + 1);
    EACH_GUEST (guest, &table->party->guests)
        world_add_score(&table->state, (int)guest->seat, guest->number);
    world_leave(party_round(table->party)->world, &table->state, (int)table_guest(table, 3)->seat);
    table_command(table, "kick", "'guest':3");
    table_command(table, "skip", "");
    assert_int_equal(table->party->result.count, 2);
    assert_int_equal(guest_points(table_guest(table, 2)), 100);
    table_close(table);
}

TEST(names_are_told_apart_and_a_hosts_choice_stays)
{
    PartyTable *table = table_open("{}");
    for (int i = 0; i < 3; i++)
        table_knock(table, (Knock){.name = "Sam"});
    table_knock(table, (Knock){.name = "Sam", .token = "token 2"});
    assert_string_equal(table_guest(table, 2)->name, "Sam 2");
    assert_string_equal(table_guest(table, 3)->name, "Sam 3");
    table_command(table, "rename", "'guest':1,'name':' Kim\\u202e '");
    table_knock(table, (Knock){.name = "Rude", .token = "token 1"});
    assert_string_equal(table_guest(table, 1)->name, "Kim");

    char longest[NAME_SIZE] = "";
    for (size_t i = 0; i < MAX_NAME_CHARACTERS; i++)
        memcpy(longest + 4 * i, "🙂", sizeof "🙂");
    table_knock(table, (Knock){.name = longest});
    table_knock(table, (Knock){.name = longest});
    assert_string_not_equal(table_guest(table, 4)->name, table_guest(table, 5)->name);
    assert_true(utf8_valid(bytes_of_string(table_guest(table, 5)->name)));
    table_close(table);
}

TEST(leaving_forgets_only_a_guest_who_has_not_played)
{
    PartyTable *table = table_open("{" SPRINT "}");
    table_add_guests(table, 3);
    table_knock(table, (Knock){.spectator = true, .inside = true, .guest = 1});
    assert_null(table_guest(table, 1));
    table_command(table, "start", "");
    table_play_heat(table, by_number);
    door_leave(table->party, 3);
    assert_int_equal(table_knock(table, (Knock){.token = "token 3"}).guest, 3);
    assert_int_equal(guest_points(table_guest(table, 3)), 100);
    table_close(table);
}

TEST(a_full_party_has_room_only_in_place_of_a_ghost)
{
    PartyTable *table = table_open("{}");
    table_add_guests(table, MAX_GUESTS);
    door_drop(table->party, 7);
    assert_string_equal(answer(table, (Knock){0}), "room_full");
    table_run(table, BRIEF_ABSENCE_TICKS);
    assert_int_equal(table_knock(table, (Knock){0}).guest, MAX_GUESTS + 1);
    assert_null(table_guest(table, 7));
    assert_string_equal(answer(table, (Knock){0}), "room_full");
    table_close(table);
}

TEST(a_command_that_is_refused_changes_nothing)
{
    static const char *const CASES[][3] = {
        {"dance", "", "bad_message"},
        {"start", "", "bad_command"},
        {"skip", "'all':1", "bad_message"},
        {"kick", "", "bad_message"},
        {"kick", "'guest':1.5", "bad_command"},
        {"rename", "'guest':1,'name':3", "bad_message"},
        {"promote", "'guest':2", "bad_command"},
        {"bots", "", "bad_message"},
        {"bots", "'bots':33", "bad_message"},
        {"bots", "'bots':1,'skill':'godlike'", "bad_message"},
        {"configure", "", "bad_message"},
        {"configure", "'options':{'title':'New','teams':2}", "bad_command"},
        {"configure", "'options':{'password':'x','rounds':[{'world':'duel'}]}", "bad_command"},
        {"configure", "'options':{'rounds':[{'world':'chess'}]}", "unknown_world"},
    };
    PartyTable *table = table_open("{" SPRINT "}");
    table_add_guests(table, 2);
    door_drop(table->party, 2);
    table_command(table, "start", "");
    table_command(table, "start", "");
    static Party before;
    memcpy(&before, table->party, sizeof before);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_equal(table_command(table, CASES[i][0], CASES[i][1]), CASES[i][2]);
        assert_memory_equal(&before, table->party, sizeof before);
    }
    table_close(table);
}

TEST(wrong_options_are_named)
{
    static const char *const CASES[][2] = {
        {"{'rounds':[]}", "the option \"rounds\" must be an array of 1 to 20 rounds"},
        {"{'rounds':[3]}", "round 1: it must be an object that names a \"world\""},
        {"{'rounds':[{'world':'duel'},{'world':'relay','seconds':4}]}",
         "round 2: the option \"seconds\" must be a whole number from 5 to 3600"},
        {"{'rounds':[{'world':'sprint','laps':10}]}",
         "round 1: the option \"laps\" must be a whole number from 1 to 9"},
        {"{'rounds':[{'world':'relay','seats':17}]}",
         "round 1: the option \"seats\" must be a whole number from 1 to 16"},
        {"{'teams':1}", "the option \"teams\" must be 0, 2, 3 or 4"},
        {"{'auto':'yes'}", "the option \"auto\" must be true or false"},
        {"{'title':7}", "the option \"title\" must be a string"},
        {"{'password':1234}", "the option \"password\" must be a string of up to 64 characters"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cJSON *json = table_parse(CASES[i][0]);
        PartyWish wish = options_default(PARTY_TEST_WORLDS);
        char sentence[256];
        Text fault = TEXT_IN(sentence);
        assert_non_null(options_read(json, PARTY_TEST_WORLDS, &wish, &fault));
        assert_string_equal(sentence, CASES[i][1]);
        cJSON_Delete(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_is_asked_of_newcomers_alone),
        cmocka_unit_test(a_token_or_a_browser_returns_as_the_same_guest),
        cmocka_unit_test(a_kick_keeps_the_token_and_the_browser_out_and_takes_a_promotion_back),
        cmocka_unit_test(whoever_is_kicked_in_play_is_not_in_the_result),
        cmocka_unit_test(names_are_told_apart_and_a_hosts_choice_stays),
        cmocka_unit_test(leaving_forgets_only_a_guest_who_has_not_played),
        cmocka_unit_test(a_full_party_has_room_only_in_place_of_a_ghost),
        cmocka_unit_test(a_command_that_is_refused_changes_nothing),
        cmocka_unit_test(wrong_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
