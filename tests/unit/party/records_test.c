/* Results, tallies, and a party as JSON, CSV and bytes. */
#include <stdlib.h>
#include <string.h>

#include "server/party/message.h"
#include "server/party/saving.h"
#include "server/party/standings.h"
#include "tests/support/test.h"
#include "tests/unit/party/table.h"
#include "tests/unit/rig.h"

static uint32_t by_number(const Guest *guest)
{
    return guest->number;
}

/* In the second heat of the first round. */
static PartyTable *busy_party(void)
{
    PartyTable *table = table_open("{'title':'Année 7','password':'sesame','teams':2,'voting':true,"
                                   "'rounds':[{'world':'sprint','laps':5},{'world':'relay'}]}");
    for (int i = 0; i < 41; i++)
        table_knock(table, (Knock){.password = "sesame"});
    table_command(table, "kick", "'guest':41");
    table_command(table, "start", "");
    table_play_heat(table, by_number);
    table_command(table, "skip", "");
    table_command(table, "start", "");
    table_run(table, 30);
    return table;
}

TEST(whoever_left_keeps_their_place_in_a_result)
{
    const World *world = PARTY_TEST_WORLDS[1];
    static AnyState state;
    world_start(world, &state, 1, (Bytes){0});
    static GameResult result;
    const uint32_t left[] = {1, 50, 20, 40, 2};
    for (size_t i = 0; i < COUNT_OF(left); i++)
        game_result_add(&result, (Placing){.score = left[i], .left = true});
    for (uint32_t seat = 0; seat < 2; seat++) {
        world_join(world, &state, (int)seat);
        state.base.players[seat].score = 10 + 10 * seat;
        game_result_add(&result, (Placing){.player = seat, .score = 10 + 10 * seat});
    }
    game_result_close(&result, world, &state, "");
    const uint32_t expected[][2] = {{50, 1}, {40, 2}, {20, 3}, {20, 3}, {10, 5}, {2, 6}, {1, 7}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(result.places[i].score, expected[i][0]);
        assert_int_equal(result.places[i].place, expected[i][1]);
    }
}

TEST(a_full_result_drops_the_least_of_those_who_left)
{
    static GameResult result;
    for (uint32_t i = 0; i < 2 * MAX_PLACINGS; i++)
        game_result_add(&result, (Placing){.score = 1000 - i, .left = true});
    game_result_add(&result, (Placing){0});
    assert_int_equal(result.count, MAX_PLACINGS);
    assert_int_equal(result.places[MAX_PLACINGS - 2].score, 1002 - MAX_PLACINGS);
    assert_false(result.places[MAX_PLACINGS - 1].left);
}

TEST(hosts_see_every_guest_and_others_the_leaders_and_themselves)
{
    PartyTable *table = busy_party();
    const Guest *guest = table_guest(table, table->party->result.places[19].guest);
    char *texts[] = {party_message(table->party, true, 1000),
                     party_message(table->party, false, 1000), NULL};
    texts[2] = party_message_for_guest(table->party, texts[1], guest);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cJSON *json = cJSON_Parse(texts[i]);
        assert_int_equal(cJSON_GetArraySize(json_at(json, "guests")), i == 0 ? 40 : MAX_LEADERS);
        assert_int_equal(json_number(json, "count"), 40);
        assert_int_equal(json_number(json, "guests.0.place"), 1);
        assert_int_equal(json_number(json, "until"), 1000 + 63 * 60 - 30);
        assert_int_equal(json_number(json, "plan.0.laps"), 5);
        assert_null(strstr(texts[i], "sesame"));
        assert_int_equal(cJSON_HasObjectItem(json, "you"), i == 2);
        if (i == 2)
            assert_int_equal(json_number(json, "you.result.place"), 20);
        cJSON_Delete(json);
        free(texts[i]);
    }
    table_close(table);
}

TEST(no_name_in_the_csv_is_a_formula)
{
    PartyTable *table = table_open("{'rounds':[{'world':'sprint'},{'world':'relay'}]}");
    const char *names[] = {"=1+1", "+a,\"b\"", "-2", "@x", "a; =2", "Zoë-1"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        table_knock(table, (Knock){.name = names[i]});
    table_command(table, "start", "");
    table_play_heat(table, by_number);
    char *csv = standings_csv(table->party);
    assert_string_equal(csv, "\xef\xbb\xbfplace,name,points,round 1 sprint,round 2 relay\r\n"
                             "1,\"Zoë-1\",100,100,\r\n"
                             "2,\"a; '=2\",84,84,\r\n"
                             "3,\"'@x\",68,68,\r\n"
                             "4,\"'-2\",52,52,\r\n"
                             "5,\"'+a,\"\"b\"\"\",36,36,\r\n"
                             "6,\"'=1+1\",20,20,\r\n");
    free(csv);
    table_close(table);
}

TEST(each_start_has_results_of_its_own)
{
    PartyTable *table = busy_party();
    char first[PARTY_ID_SIZE];
    char second[PARTY_ID_SIZE];
    standings_id(table->party, first);
    table_command(table, "end", "");
    standings_id(table->party, second);
    assert_string_equal(first, second);
    table_command(table, "start", "");
    standings_id(table->party, second);
    assert_string_equal(second, "");
    table_play_heat(table, NULL);
    standings_id(table->party, second);
    assert_int_equal(strlen(second), 32);
    assert_string_not_equal(first, second);
    table_close(table);
}

TEST(a_restored_party_is_the_same_and_waits_for_its_guests)
{
    PartyTable *table = busy_party();
    char *before = standings_json(table->party);
    table_restore(table);
    char *after = standings_json(table->party);
    assert_string_equal(before, after);
    assert_int_equal(table_knock(table, (Knock){.token = "token 9"}).guest, 9);
    assert_string_equal(table_knock(table, (Knock){0}).denial.code, "bad_password");
    table_run(table, SETTLING_TICKS);
    assert_int_equal(table->state.base.tick, 30);
    table_run(table, 1);
    assert_int_equal(table->state.base.tick, 31);
    free(before);
    free(after);
    table_close(table);
}

TEST(saved_bytes_hold_no_secret_and_load_only_when_whole)
{
    PartyTable *table = busy_party();
    Buffer bytes = {0};
    party_save(table->party, &bytes);
    assert_null(memmem(bytes.data, bytes.size, "sesame", 6));
    assert_null(memmem(bytes.data, bytes.size, "token ", 6));
    const char *fault = NULL;
    for (size_t size = 0; size < bytes.size; size += 1 + size / 50)
        assert_null(party_load((Bytes){bytes.data, size}, PARTY_TEST_WORLDS, &fault));
    assert_null(party_load(buffer_bytes(&bytes), PARTY_TEST_WORLDS + 1, &fault));
    bytes.data[0]++;
    assert_null(party_load(buffer_bytes(&bytes), PARTY_TEST_WORLDS, &fault));
    assert_string_equal(fault, "its party was saved by a later release");
    buffer_free(&bytes);
    table_close(table);
}

TEST(five_cheers_a_second_count)
{
    RoomTally tally = {0};
    TallyVoice voice = {0};
    for (int ms = 0; ms < 10000; ms++)
        tally_cheer(&tally, &voice, 2, 5000 + ms);
    assert_in_range(tally.cheers[2], 50, 55);
    assert_false(tally_cheer(&tally, &voice, CHEER_KINDS, 99999));
}

TEST(a_connection_has_one_vote_also_on_a_mirror)
{
    RoomTally owner = {0};
    RoomTally shown = {0};
    RoomTally share = {0};
    TallyVoice here = {0};
    TallyVoice there = {0};
    uint8_t buffer[MAX_TALLY_NOTE];
    assert_false(tally_vote(&owner, &here, 1));
    tally_open_ballot(&owner, 1, 3);
    assert_true(tally_read_note(&shown, tally_write_note(&owner, buffer)));
    tally_follow_ballot(&share, &shown);
    for (uint32_t round = 1; round <= 4; round++) {
        tally_vote(&owner, &here, round);
        tally_vote(&share, &there, 4 - round);
        tally_cheer(&share, &there, 0, 0);
        tally_add_share(&owner, tally_take_share(&share, buffer));
    }
    assert_int_equal(tally_take_share(&share, buffer).size, 0);
    char json[128];
    Text text = TEXT_IN(json);
    tally_write_json(&owner, &text);
    assert_string_equal(json, ",\"cheers\":[4,0,0,0,0,0],\"votes\":[1,0,1]");

    tally_open_ballot(&owner, 2, 3);
    assert_false(tally_withdraw(&owner, &here));
    tally_vote(&share, &there, 2);
    tally_add_share(&owner, tally_take_share(&share, buffer));
    assert_int_equal(owner.votes[0] + owner.votes[1] + owner.votes[2], 0);
}

TEST(the_largest_tally_fits_its_note)
{
    RoomTally tally;
    RoomTally read;
    memset(&tally, 0xff, sizeof tally);
    tally.rounds = MAX_ROUNDS;
    uint8_t buffer[MAX_TALLY_NOTE];
    assert_true(tally_read_note(&read, tally_write_note(&tally, buffer)));
    assert_memory_equal(&read, &tally, sizeof tally);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whoever_left_keeps_their_place_in_a_result),
        cmocka_unit_test(a_full_result_drops_the_least_of_those_who_left),
        cmocka_unit_test(hosts_see_every_guest_and_others_the_leaders_and_themselves),
        cmocka_unit_test(no_name_in_the_csv_is_a_formula),
        cmocka_unit_test(each_start_has_results_of_its_own),
        cmocka_unit_test(a_restored_party_is_the_same_and_waits_for_its_guests),
        cmocka_unit_test(saved_bytes_hold_no_secret_and_load_only_when_whole),
        cmocka_unit_test(five_cheers_a_second_count),
        cmocka_unit_test(a_connection_has_one_vote_also_on_a_mirror),
        cmocka_unit_test(the_largest_tally_fits_its_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
