/* The client's reading of the server's JSON. */
#include "clients/core/net/messages.h"
#include "tests/support/test.h"

static ServerMessage parse(const char *text)
{
    static JsonDocument document;
    ServerMessage message;
    server_message_parse(&document, bytes_of_string(text), &message);
    return message;
}

TEST(unknown_keys_are_skipped_however_deep)
{
    ServerMessage message = parse("{\"new\":{\"id\":1,\"a\":[{\"now\":2},[]]},\"x\":\"id\","
                                  " \"type\" : \"pong\",\r\n\"id\":4294967295,\"now\":12.125,"
                                  "\"input\":{\"tick\":1e3,\"early\":-2.5E-1}}");
    assert_int_equal(message.type, MESSAGE_PONG);
    assert_int_equal(message.pong.id, UINT32_MAX);
    assert_near(message.pong.now, 12.125, 0);
    assert_int_equal(message.pong.input_tick, 1000);
    assert_near(message.pong.input_early, -0.25, 0);
}

TEST(what_is_not_a_known_message_is_ignored)
{
    const char *texts[] = {"",
                           "[]",
                           "7",
                           "{\"type\":\"pong\"",
                           "{\"type\":\"pongs\"}",
                           "{\"type\":[\"pong\"]}",
                           "{\"type\"}",
                           "[\"type\",\"pong\"]"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(parse(texts[i]).type, MESSAGE_UNKNOWN);
}

TEST(numbers_out_of_range_count_as_left_out)
{
    Welcome welcome = parse("{\"type\":\"welcome\",\"role\":\"player\",\"player\":32,"
                            "\"tick\":1e999,\"rate\":0,\"token\":7,\"options\":[]}")
                          .welcome;
    assert_int_equal(welcome.player, NO_PLAYER);
    assert_near(welcome.tick, 0, 0);
    assert_near(welcome.rate, TICKS_PER_SECOND, 0);
    assert_string_equal(welcome.token, "");
    assert_string_equal(welcome.options, "");
}

TEST(names_come_out_as_clean_utf8)
{
    SeatList roster =
        parse("{\"type\":\"roster\",\"players\":["
              "{\"player\":3,\"name\":\"Zo\\u00Eb \\ud83d\\udc1f \\\"\\\\\\/\",\"bot\":true},"
              "{\"player\":-1,\"name\":\"nobody\"},"
              "{\"player\":0,\"name\":\"a\\u0000\\u001b\\ud83db\xff\"}]}")
            .roster;
    assert_string_equal(roster.players[3].name, "Zoë 🐟 \"\\/");
    assert_true(roster.players[3].bot);
    assert_string_equal(roster.players[0].name, "a\uFFFDb\uFFFD");
    assert_false(roster.players[1].seated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_keys_are_skipped_however_deep),
        cmocka_unit_test(what_is_not_a_known_message_is_ignored),
        cmocka_unit_test(numbers_out_of_range_count_as_left_out),
        cmocka_unit_test(names_come_out_as_clean_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
