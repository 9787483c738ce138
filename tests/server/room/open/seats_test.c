/* Joining, leaving, and who gets which seat. */
#include <string.h>

#include "server/room/saving.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define BREAKOUT "'world':'breakout'"

static int players_seen_by(const Peer *peer)
{
    return cJSON_GetArraySize(json_at(peer_last(peer, "roster"), "players"));
}

TEST(the_first_snapshot_has_the_player_in_it)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", BREAKOUT ",'name':'Ada'");
    Peer *second = rig_join(rig, "a", "");
    rig_run_ticks(rig, 1);
    assert_int_equal(json_number(peer_last(second, "welcome"), "player"), 1);
    assert_int_equal(strlen(peer_token(ada)), 32);
    assert_string_not_equal(peer_token(ada), peer_token(second));
    assert_string_equal(json_string(peer_last(ada, "roster"), "players.0.name"), "Ada");
    assert_string_equal(json_string(peer_last(ada, "roster"), "players.1.name"), "Player 2");
    assert_int_equal(json_number(second->snapshot, "tick"), 1);
    assert_int_equal(json_number(second->snapshot, "state.paddles.1.player"), 1);
    rig_destroy(rig);
}

TEST(a_join_that_fails_says_why_and_changes_nothing)
{
    static const char *const CASES[][3] = {
        {"new", "", "no_such_room"},
        {"new", "'world':'chess'", "unknown_world"},
        {"new", "'world':'breakout\\u0000x'", "unknown_world"},
        {"new", BREAKOUT ",'options':{'mode':'zen'}", "unknown_world"},
        {"new", BREAKOUT ",'options':{'mode':'arcade','levels':'../x'}", "unknown_levels"},
        {"new", BREAKOUT ",'token':'abc'", "bad_token"},
        {"new", BREAKOUT ",'options':{'seats':17}", "bad_message"},
        {"new", BREAKOUT ",'options':{'seed':1e999}", "bad_message"},
        {"new", BREAKOUT ",'options':[]", "bad_message"},
        {"new", BREAKOUT ",'rate':0", "bad_message"},
        {"new", BREAKOUT ",'rate':1.5", "bad_message"},
        {"new", BREAKOUT ",'name':7", "bad_message"},
        {"new", BREAKOUT ",'role':'referee'", "bad_message"},
        {"taken", "'world':'chess'", "unknown_world"},
        {"taken", "'world':'circles'", "wrong_world"},
        {"taken", BREAKOUT ",'fresh':true", "room_exists"},
        {"taken", "'token':''", "bad_token"},
        {"taken", "", "room_full"},
    };
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = rig_join(rig, "taken", BREAKOUT ",'options':{'seats':1}");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Peer *peer = rig_join(rig, CASES[i][0], CASES[i][1]);
        if (strcmp(peer_error(peer), CASES[i][2]) != 0)
            fail_msg("%s gave \"%s\", not %s", CASES[i][1], peer_error(peer), CASES[i][2]);
        assert_int_equal(peer->close_code, 0);
    }
    rig_run_ticks(rig, 1);
    assert_int_equal(hub_stats(rig->hub).rooms, 1);
    assert_int_equal(players_seen_by(host), 1);
    rig_destroy(rig);
}

TEST(a_name_is_cleaned_and_cut_between_characters)
{
    static const char *const CASES[][2] = {
        {"  A\\u0000d\\n\\u202ea  L ", "Ada  L"},
        {"\\u200f\\t ", "Player 1"},
        {"\xff\xc3", "Player 1"},
        {"éééééééééééééééééééééé🐟🐟🐟", "éééééééééééééééééééééé🐟🐟"},
        {"a\\\\u0000", "a\\u0000"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig *rig = rig_create(DEFAULT_LIMITS);
        Peer *peer = rig_open(rig, (SessionDef){.room = "a"});
        peer_send(peer, "{'type':'join'," BREAKOUT ",'name':'%s'}", CASES[i][0]);
        rig_run_ticks(rig, 1);
        assert_string_equal(json_string(peer_last(peer, "roster"), "players.0.name"), CASES[i][1]);
        rig_destroy(rig);
    }
}

TEST(a_token_takes_the_seat_from_its_older_connection)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *old = rig_join(rig, "a", BREAKOUT ",'name':'Ada'");
    Peer *new = rig_open(rig, (SessionDef){.room = "a"});
    peer_send(new, "{'type':'join','token':'%s'}", peer_token(old));
    assert_int_equal(old->close_code, CLOSE_REPLACED);
    rig_run(rig, 60000);
    assert_string_equal(peer_token(new), peer_token(old));
    assert_int_equal(players_seen_by(new), 1);
    assert_true(json_number(peer_last(new, "roster"), "players.0.connected"));
    assert_string_equal(json_string(peer_last(new, "roster"), "players.0.name"), "Ada");
    rig_destroy(rig);
}

TEST(a_dropped_seat_is_kept_for_the_grace_and_then_the_room_ends)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    peer_hang_up(rig_join(rig, "a", BREAKOUT ",'options':{'bots':3}"));
    rig_run(rig, 29900);
    assert_int_equal(hub_stats(rig->hub).rooms, 1);
    assert_int_equal(hub_stats(rig->hub).bots, 3);
    rig_run(rig, 200);
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    assert_true(hub_deadline(rig->hub) > 1e300);
    rig_destroy(rig);
}

TEST(leaving_frees_the_seat_and_voids_its_token_at_once)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *watcher = rig_join(rig, "a", BREAKOUT ",'role':'spectator'");
    Peer *ada = rig_join(rig, "a", "");
    peer_send(ada, "{'type':'leave'}");
    peer_send(ada, "{'type':'join','token':'%s'}", peer_token(ada));
    assert_string_equal(peer_error(ada), "bad_token");
    peer_send(watcher, "{'type':'leave'}");
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    rig_destroy(rig);
}

TEST(bots_give_way_to_people_and_come_back)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", BREAKOUT ",'options':{'seats':2,'bots':16}");
    rig_run_ticks(rig, 1);
    assert_true(json_number(peer_last(ada, "roster"), "players.1.bot"));
    assert_int_equal(json_number(peer_last(ada, "roster"), "free"), 1);
    Peer *bo = rig_join(rig, "a", "");
    rig_run_ticks(rig, 1);
    assert_false(json_number(peer_last(ada, "roster"), "players.1.bot"));
    assert_int_equal(json_number(peer_last(ada, "roster"), "free"), 0);
    peer_send(bo, "{'type':'join','role':'spectator'}");
    rig_run_ticks(rig, 1);
    assert_true(json_number(peer_last(ada, "roster"), "players.1.bot"));
    rig_destroy(rig);
}

TEST(a_player_who_is_idle_for_two_minutes_in_a_full_room_gives_way)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *busy = rig_join_binary(rig, "a", BREAKOUT ",'options':{'seats':2}");
    Peer *idle = rig_join_binary(rig, "a", "");
    Peer *next = rig_join_binary(rig, "a", "'role':'spectator'");
    rig_run(rig, 119500);
    peer_send(busy, "{'type':'input','move':1}");
    peer_send(next, "{'type':'join'}");
    assert_string_equal(peer_error(next), "room_full");

    rig_run(rig, 2000);
    assert_int_equal(json_number(peer_last(next, "roster"), "free"), 1);
    peer_send(next, "{'type':'join'}");
    assert_int_equal(json_number(peer_last(next, "welcome"), "player"), 1);
    assert_string_equal(json_string(peer_last(idle, "welcome"), "role"), "spectator");
    assert_string_equal(json_string(peer_last(idle, "welcome"), "reason"), "idle");
    rig_destroy(rig);
}

TEST(rooms_are_limited_for_each_address_and_in_all)
{
    Limits limits = DEFAULT_LIMITS;
    limits.rooms = 3;
    limits.rooms_per_address = 1;
    Rig *rig = rig_create(limits);
    const struct {
        SessionDef def;
        const char *error;
    } steps[] = {
        {{.room = "a", .address = "school"}, ""},
        {{.room = "b", .address = "school"}, "rate_limited"},
        {{.room = "b", .address = "loopback", .exempt = true}, ""},
        {{.room = "c", .address = "loopback", .exempt = true}, ""},
        {{.room = "d", .address = "office"}, "server_full"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Peer *peer = rig_open(rig, steps[i].def);
        peer_send(peer, "{'type':'join'," BREAKOUT "}");
        assert_string_equal(peer_error(peer), steps[i].error);
    }
    peer_send(&rig->peers[0], "{'type':'leave'}");
    peer_send(&rig->peers[0], "{'type':'join'," BREAKOUT "}");
    assert_string_equal(peer_error(&rig->peers[0]), "");
    rig_destroy(rig);
}

TEST(the_lobby_lists_the_busiest_first_and_never_an_unlisted_room)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "bots", BREAKOUT ",'options':{'bots':9}");
    rig_join(rig, "hidden", BREAKOUT ",'options':{'listed':false}");
    rig_join(rig, "full", BREAKOUT ",'options':{'seats':1}");
    rig_join(rig, "full", "'role':'spectator'");
    rig_run_ticks(rig, 1);
    const struct {
        LobbyQuery query;
        int total;
        const char *first;
    } cases[] = {{{0}, 2, "full"}, {{.offset = 1}, 2, "bots"}, {{.free_only = true}, 1, "bots"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cJSON *body = cJSON_Parse((const char *)hub_lobby_json(rig->hub, cases[i].query).data);
        assert_int_equal(json_number(body, "total"), cases[i].total);
        assert_string_equal(json_string(body, "rooms.0.room"), cases[i].first);
        cJSON_Delete(body);
    }
    rig_destroy(rig);
}

TEST(a_restored_room_with_no_players_waits_the_grace_for_its_first_spectator)
{
    Rig *before = rig_create(DEFAULT_LIMITS);
    rig_join(before, "a", BREAKOUT ",'role':'spectator','options':{'bots':2}");
    rig_run_ticks(before, 1);
    Buffer space = {0};
    RoomImage image = room_save(hub_find_room(before->hub, "a"), &space);
    Rig *rig = rig_create(DEFAULT_LIMITS);
    assert_null(hub_restore(rig->hub, &image, rig->now_ms));
    image.name = "forgotten";
    assert_null(hub_restore(rig->hub, &image, rig->now_ms));

    rig_run(rig, 29000);
    assert_int_equal(hub_stats(rig->hub).rooms, 2);
    peer_hang_up(rig_join(rig, "a", "'role':'spectator'"));
    assert_null(hub_find_room(rig->hub, "a"));
    rig_run(rig, 1100);
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    rig_destroy(rig);
    buffer_free(&space);
    rig_destroy(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_snapshot_has_the_player_in_it),
        cmocka_unit_test(a_join_that_fails_says_why_and_changes_nothing),
        cmocka_unit_test(a_name_is_cleaned_and_cut_between_characters),
        cmocka_unit_test(a_token_takes_the_seat_from_its_older_connection),
        cmocka_unit_test(a_dropped_seat_is_kept_for_the_grace_and_then_the_room_ends),
        cmocka_unit_test(leaving_frees_the_seat_and_voids_its_token_at_once),
        cmocka_unit_test(bots_give_way_to_people_and_come_back),
        cmocka_unit_test(a_player_who_is_idle_for_two_minutes_in_a_full_room_gives_way),
        cmocka_unit_test(rooms_are_limited_for_each_address_and_in_all),
        cmocka_unit_test(the_lobby_lists_the_busiest_first_and_never_an_unlisted_room),
        cmocka_unit_test(a_restored_room_with_no_players_waits_the_grace_for_its_first_spectator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
