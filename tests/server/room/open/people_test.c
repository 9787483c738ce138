/* A person keeps their place in an open room: in the queue, in a seat, and by name. */
#include "common/worlds/breakout/classic/state.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define BREAKOUT "'world':'breakout'"
#define PERSON "'knows':['party']"
#define ADA PERSON ",'name':'Ada','browser':'ada'"

static int players_in(Rig *rig)
{
    return (int)((WorldBase *)rig_state(rig, "a"))->player_count;
}

static int place_of(const Peer *peer)
{
    return (int)json_number(peer_last(peer, "queue"), "place");
}

TEST(those_who_wait_get_seats_in_order_and_no_latecomer_passes_them)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *seated = rig_join(rig, "a", BREAKOUT ",'options':{'seats':1}");
    Peer *first = rig_join(rig, "a", "'wait':true,'name':'First'");
    Peer *quitter = rig_join(rig, "a", "'wait':true");
    Peer *third = rig_join(rig, "a", "'wait':true");
    rig_run(rig, 1100);
    assert_int_equal(place_of(third), 3);
    assert_int_equal(json_number(peer_last(seated, "roster"), "waiting"), 3);
    peer_send(first, "{'type':'input','move':1}");
    peer_send(first, "{'type':'join','wait':true}");
    assert_null(peer_last(first, "error"));

    peer_hang_up(quitter);
    peer_send(seated, "{'type':'leave'}");
    assert_string_equal(peer_error(rig_join(rig, "a", "")), "room_full");
    rig_run_ticks(rig, 1);
    assert_string_equal(peer_role(first), "player");
    assert_string_equal(json_string(peer_last(first, "welcome"), "reason"), "seat");
    assert_int_equal(json_number(peer_last(first, "welcome"), "rate"), 60);
    assert_string_equal(json_string(peer_last(first, "roster"), "players.0.name"), "First");
    assert_int_equal(place_of(third), 1);
    rig_destroy(rig);
}

TEST(a_queue_has_an_end)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig_join(rig, "a", BREAKOUT ",'options':{'seats':1}");
    for (int i = 0; i < 128; i++)
        assert_string_equal(peer_error(rig_join(rig, "a", "'wait':true")), "");
    assert_string_equal(peer_error(rig_join(rig, "a", "'wait':true")), "room_full");
    rig_destroy(rig);
}

TEST(a_browser_that_joins_again_takes_its_own_seat_with_its_points)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *before = rig_join(rig, "a", BREAKOUT "," ADA);
    world_add_score(rig_state(rig, "a"), 0, 12);
    peer_hang_up(before);
    rig_run(rig, 5000);
    Peer *after = rig_join(rig, "a", ADA);
    Peer *other_tab = rig_join(rig, "a", ADA);
    rig_run_ticks(rig, 1);
    assert_int_equal(after->close_code, CLOSE_REPLACED);
    assert_int_equal(players_in(rig), 1);
    assert_int_equal(json_number(other_tab->snapshot, "state.players.0.score"), 12);
    assert_string_equal(json_string(peer_last(other_tab, "roster"), "players.0.name"), "Ada");

    Peer *stale = rig_open(rig, (SessionDef){.room = "a"});
    peer_send(stale, "{'type':'join','token':'%s'}", peer_token(before));
    assert_string_equal(peer_error(stale), "bad_token");
    rig_destroy(rig);
}

TEST(a_browser_that_comes_back_to_watch_leaves_no_ghost_but_spares_a_tab_that_plays)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *tab = rig_join(rig, "a", BREAKOUT "," ADA);
    rig_join(rig, "a", ADA ",'role':'spectator'");
    assert_int_equal(players_in(rig), 1);
    peer_hang_up(tab);
    rig_join(rig, "a", ADA ",'role':'spectator'");
    assert_int_equal(players_in(rig), 0);
    rig_destroy(rig);
}

static int listed_rooms(Rig *rig)
{
    cJSON *body = cJSON_Parse((const char *)hub_lobby_json(rig->hub, (LobbyQuery){0}).data);
    int total = (int)json_number(body, "total");
    cJSON_Delete(body);
    return total;
}

TEST(a_lone_players_game_stands_still_out_of_the_lobby_for_ten_minutes)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", BREAKOUT "," ADA ",'options':{'bots':2}");
    rig_run(rig, 4000);
    peer_hang_up(ada);
    const Breakout *game = rig_state(rig, "a");
    uint32_t tick = game->base.tick;
    rig_run(rig, 599000);
    assert_int_equal(game->base.tick, tick);
    assert_int_equal(listed_rooms(rig), 0);

    ada = rig_join(rig, "a", ADA);
    rig_run_ticks(rig, 2);
    assert_int_equal(game->phase, BREAKOUT_COUNTDOWN);
    assert_int_equal(listed_rooms(rig), 1);
    peer_hang_up(ada);
    rig_run(rig, 600100);
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    rig_destroy(rig);
}

TEST(a_seat_is_kept_that_long_only_for_one_who_is_alone)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    peer_hang_up(rig_join(rig, "a", BREAKOUT "," ADA));
    rig_join(rig, "a", PERSON);
    rig_run(rig, 30100);
    assert_int_equal(players_in(rig), 1);
    rig_destroy(rig);
}

TEST(of_two_who_drop_the_one_who_played_on_alone_keeps_their_seat)
{
    for (int last = 0; last < 2; last++) {
        Rig *rig = rig_create(DEFAULT_LIMITS);
        Peer *peers[2];
        for (int i = 0; i < 2; i++)
            peers[i] = rig_join(rig, "a", BREAKOUT "," PERSON);
        peer_hang_up(peers[1 - last]);
        rig_run(rig, 20000);
        peer_hang_up(peers[last]);
        rig_run(rig, 60000);

        Peer *back = rig_open(rig, (SessionDef){.room = "a"});
        peer_send(back, "{'type':'join','token':'%s'}", peer_token(peers[last]));
        assert_string_equal(peer_error(back), "");
        assert_int_equal(json_number(peer_last(back, "welcome"), "player"), last);
        assert_int_equal(players_in(rig), 1);
        rig_destroy(rig);
    }
}

TEST(a_reload_and_a_restart_keep_the_pause)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *ada = rig_join(rig, "a", BREAKOUT "," ADA);
    rig_join(rig, "a", "'role':'spectator'");
    rig_run(rig, 3500);
    peer_send(ada, "{'type':'input','pause':true}");
    rig_run(rig, 7000);
    assert_false(room_image(hub_find_room(rig->hub, "a")).held);
    rig_run(rig, 2000);
    assert_true(room_image(hub_find_room(rig->hub, "a")).held);
    peer_hang_up(ada);
    rig_run(rig, 2000);
    ada = rig_join(rig, "a", ADA);
    rig_run_ticks(rig, 2);
    assert_true(json_number(peer_last(ada, "welcome"), "paused"));
    assert_string_equal(json_string(ada->snapshot, "state.phase"), "paused");

    rig = rig_restart(rig, "a");
    rig_run(rig, 60000);
    ada = rig_join(rig, "a", ADA);
    rig_run(rig, 5000);
    assert_string_equal(json_string(ada->snapshot, "state.phase"), "paused");
    rig_destroy(rig);
}

TEST(an_idle_projector_can_be_reloaded)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    peer_hang_up(rig_join(rig, "a", BREAKOUT "," PERSON ",'role':'spectator'"));
    rig_run(rig, 29000);
    Peer *again = rig_join(rig, "a", PERSON ",'role':'spectator'");
    assert_string_equal(peer_role(again), "spectator");
    peer_hang_up(again);
    rig_run(rig, 30100);
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    rig_destroy(rig);
}

TEST(a_name_is_what_a_reader_sees)
{
    static const char *const CASES[][2] = {
        {"\\u3164", "Player 1"},
        {"\\u200b\\u00a0\\u2800", "Player 2"},
        {"Sam", "Sam"},
        {"Sam", "Sam 2"},
        {"Sam\\u200b", "Sam 3"},
        {"\\uff33a\\u200dM", "\uff33a\u200dM 4"},
        {"\\u00a0Zo\\u00eb\\u3000", "Zo\u00eb"},
        {"Zoe\\u0308", "Zoe\u0308 2"},
        {"\U0001F469\u200d\U0001F4BB \u2764\ufe0f", "\U0001F469\u200d\U0001F4BB \u2764\ufe0f"},
        {"\u0645\u06cc\u200c\u0631\u0648\u0645", "\u0645\u06cc\u200c\u0631\u0648\u0645"},
        {"abcdefghijklmnopqrstuvwx", "abcdefghijklmnopqrstuvwx"},
        {"abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrstuv 2"},
        {"Player 14", "Player 14"},
        {"", "Player 14 2"},
    };
    Rig *rig = rig_create(DEFAULT_LIMITS);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Peer *peer = rig_open(rig, (SessionDef){.room = "a"});
        for (int twice = 0; twice < 2; twice++)
            peer_send(peer, "{'type':'join'," BREAKOUT ",'name':'%s'}", CASES[i][0]);
        peer_send(peer, "{'type':'join'}");
        rig_run_ticks(rig, 1);
        const cJSON *players = json_at(peer_last(peer, "roster"), "players");
        assert_string_equal(json_string(cJSON_GetArrayItem(players, (int)i), "name"), CASES[i][1]);
    }
    rig_destroy(rig);
}

TEST(a_title_in_any_script_is_listed_and_would_open_the_room_again)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *peer = rig_join(rig, "a", BREAKOUT ",'options':{'title':' 三年2班\\u202e '}");
    assert_string_equal(json_string(peer_last(peer, "welcome"), "options.title"), "三年2班");
    cJSON *body = cJSON_Parse((const char *)hub_lobby_json(rig->hub, (LobbyQuery){0}).data);
    assert_string_equal(json_string(body, "rooms.0.title"), "三年2班");
    cJSON_Delete(body);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_wait_get_seats_in_order_and_no_latecomer_passes_them),
        cmocka_unit_test(a_queue_has_an_end),
        cmocka_unit_test(a_browser_that_joins_again_takes_its_own_seat_with_its_points),
        cmocka_unit_test(
            a_browser_that_comes_back_to_watch_leaves_no_ghost_but_spares_a_tab_that_plays),
        cmocka_unit_test(a_lone_players_game_stands_still_out_of_the_lobby_for_ten_minutes),
        cmocka_unit_test(a_seat_is_kept_that_long_only_for_one_who_is_alone),
        cmocka_unit_test(of_two_who_drop_the_one_who_played_on_alone_keeps_their_seat),
        cmocka_unit_test(a_reload_and_a_restart_keep_the_pause),
        cmocka_unit_test(an_idle_projector_can_be_reloaded),
        cmocka_unit_test(a_name_is_what_a_reader_sees),
        cmocka_unit_test(a_title_in_any_script_is_listed_and_would_open_the_room_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
