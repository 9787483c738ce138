/* Options and buttons, from a world's declaration to JSON and back. */
#include <stdlib.h>

#include "proto/input_message.h"
#include "proto/json/input_json.h"
#include "proto/json/world_json.h"
#include "tests/common/race.h"
#include "tests/support/test.h"

static char fault[200];

static bool read_options(const char *json, Setup *setup)
{
    cJSON *options = cJSON_Parse(json);
    Text text = TEXT_IN(fault);
    bool is_right = setup_json_read(&RACE_WORLD, options, setup, &text);
    cJSON_Delete(options);
    return is_right;
}

static void assert_prints(cJSON *json, const char *expected)
{
    char *printed = cJSON_PrintUnformatted(json);
    assert_string_equal(printed, expected);
    free(printed);
    cJSON_Delete(json);
}

TEST(options_reach_the_state_and_come_back_from_it)
{
    const char *json =
        "{\"seconds\":45,\"teams\":3,\"goal\":7,\"track\":\"mud\",\"night\":true,\"wind\":-1.5}";
    Setup setup;
    Race race;
    assert_true(read_options(json, &setup));
    world_deal(&RACE_WORLD, &race, 1, (Bytes){0}, &setup);
    assert_true(race.goal == 7 && race.track == 2 && race.night && race.wind == -1.5);
    assert_int_equal(world_ticks_left(&race), 45 * TICKS_PER_SECOND);

    setup = setup_of(&RACE_WORLD, &race);
    cJSON *again = cJSON_CreateObject();
    setup_json_add(&RACE_WORLD, &setup, again);
    assert_prints(again, json);
}

TEST(what_is_left_out_gets_its_default)
{
    Setup setup;
    Race dealt, started;
    assert_true(read_options("{\"goal\":null,\"seats\":4}", &setup));
    world_deal(&RACE_WORLD, &dealt, 1, (Bytes){0}, &setup);
    world_start(&RACE_WORLD, &started, 1, (Bytes){0});
    assert_true(dealt.goal == 9000 && dealt.track == 1 && !dealt.night && dealt.wind == 0.25);
    assert_true(started.goal == 9000 && started.base.contest.seconds == 10);
    assert_int_equal(dealt.base.contest.last_tick, started.base.contest.last_tick);
}

TEST(a_wrong_option_is_named_with_what_it_takes)
{
    static const char *const CASES[][2] = {
        {"{\"goal\":0}", "the option \"goal\" must be a whole number from 1 to 9999"},
        {"{\"goal\":1.5}", "the option \"goal\" must be a whole number from 1 to 9999"},
        {"{\"goal\":\"3\"}", "the option \"goal\" must be a whole number from 1 to 9999"},
        {"{\"wind\":1e999}", "the option \"wind\" must be a number from -1.5 to 1.5"},
        {"{\"track\":1}", "the option \"track\" must be flat, hills or mud"},
        {"{\"night\":1}", "the option \"night\" must be true or false"},
        {"{\"teams\":1}", "the option \"teams\" must be 0, 2 or 3"},
        {"{\"seconds\":4}", "the option \"seconds\" must be a whole number from 5 to 3600"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Setup setup;
        assert_false(read_options(CASES[i][0], &setup));
        assert_string_equal(fault, CASES[i][1]);
    }
}

TEST(a_world_is_described_by_what_it_declares)
{
    cJSON *world = world_json_describe(&RACE_WORLD);
    cJSON *options = cJSON_GetObjectItem(world, "options");
    assert_int_equal(cJSON_GetArraySize(options), 6);
    assert_prints(cJSON_DetachItemFromArray(options, 2),
                  "{\"name\":\"goal\",\"label\":\"First to\",\"default\":9000,\"type\":\"whole\","
                  "\"min\":1,\"max\":9999}");
    assert_prints(cJSON_DetachItemFromArray(options, 1),
                  "{\"name\":\"teams\",\"label\":\"Teams\",\"default\":0,\"type\":\"choice\","
                  "\"choices\":[0,2,3]}");
    assert_prints(cJSON_DetachItemFromArray(cJSON_GetObjectItem(world, "buttons"), 1),
                  "{\"name\":\"wave\",\"label\":\"Wave\",\"key\":\"e\",\"pad\":1}");
    assert_int_equal(cJSON_GetObjectItem(world, "max_players")->valueint, 24);
    cJSON_Delete(world);
}

TEST(buttons_travel_by_name_and_as_one_more_byte)
{
    InputMessage sent = {0}, got;
    uint8_t buffer[MAX_INPUT_MESSAGE];
    assert_int_equal(input_message_write(sent, buffer).size, 24);
    assert_null(input_message_read((Bytes){buffer, 24}, &got));
    assert_int_equal(got.input.buttons, 0);

    cJSON *message = cJSON_Parse("{\"buttons\":[\"wave\",\"fly\"]}");
    assert_null(input_json_read_buttons(message, &RACE_WORLD, &sent.input));
    cJSON_AddItemToArray(message->child, cJSON_CreateNumber(0));
    assert_non_null(input_json_read_buttons(message, &RACE_WORLD, &got.input));
    cJSON_Delete(message);
    assert_null(input_message_read(input_message_write(sent, buffer), &got));
    assert_int_equal(got.input.buttons, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_reach_the_state_and_come_back_from_it),
        cmocka_unit_test(what_is_left_out_gets_its_default),
        cmocka_unit_test(a_wrong_option_is_named_with_what_it_takes),
        cmocka_unit_test(a_world_is_described_by_what_it_declares),
        cmocka_unit_test(buttons_travel_by_name_and_as_one_more_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
