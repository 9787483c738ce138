/* More is offered than the core can carry. Each step and each send takes virtual time. */
#include <math.h>
#include <stdio.h>

#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define PLAY "'world':'circles','options':{'bots':1}"
#define WATCH_BOTS PLAY ",'role':'spectator'"

/* Far dearer than any real room, so that few are needed. Like arcade's, it doubles as it plays. */
static void charge_step(void *rig, void *attachment, Room *room, Bytes record, bool seats_changed)
{
    (void)attachment, (void)record, (void)seats_changed;
    double grown = fmin((double)room_image(room).tick / (20 * TICKS_PER_SECOND), 1);
    rig_spend(rig, 0.2 + 0.2 * grown);
}

static Rig *busy_rig(void)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    rig->send_cost_ms = 0.1;
    hub_observe(rig->hub, &(Observer){.context = rig, .ticked = charge_step});
    rig_join_binary(rig, "first", PLAY);
    return rig;
}

/* The code of the refusal, or "". */
static const char *offer(Rig *rig, const char *room, const char *keys)
{
    char name[ROOM_NAME_SIZE];
    snprintf(name, sizeof name, "room-%zu", rig->peer_count);
    Peer *peer = rig_join_binary(rig, room != NULL ? room : name, keys);
    peer->blind = true;
    if (peer_last(peer, "welcome") == NULL)
        peer_hang_up(peer);
    return peer_error(peer);
}

static void offer_for(Rig *rig, int seconds, int each_second, const char *room, const char *keys)
{
    for (int i = 0; i < seconds * each_second; i++) {
        offer(rig, room, keys);
        peer_send(&rig->peers[0], "{'type':'input','move':%d}", i % 2);
        rig_run(rig, 1000.0 / each_second);
    }
}

static void assert_first_room_has_every_tick(Rig *rig, double start_ms)
{
    double due = (rig->now_ms - start_ms) * TICKS_PER_SECOND / 1000;
    assert_near((double)rig->peers[0].decoder->history.tick, due, 3);
    for (size_t i = 0; i < rig->peer_count; i++)
        assert_int_equal(rig->peers[i].close_code, 0);
}

TEST(rooms_are_admitted_by_what_they_will_cost_and_again_soon_after_the_load_goes)
{
    Rig *rig = busy_rig();
    double start_ms = rig->now_ms;
    offer_for(rig, 50, 4, NULL, PLAY);
    HubStats stats = hub_stats(rig->hub);
    assert_first_room_has_every_tick(rig, start_ms);
    assert_int_equal(stats.late_ticks, 0);
    assert_int_equal(rig->peers[0].messages, rig->peers[0].deltas + 1);
    assert_in_range(stats.rooms, 22, 31); /* 33 would fill the core */
    assert_int_equal(rig->refusals[REFUSAL_OVERLOAD], 201 - stats.rooms);

    for (size_t i = 1; i < rig->peer_count; i++) {
        if (rig->peers[i].session != NULL)
            peer_send(&rig->peers[i], "{'type':'leave'}");
    }
    rig_run(rig, 3000);
    assert_string_equal(offer(rig, NULL, PLAY), "");
    rig_destroy(rig);
}

TEST(a_friend_and_a_player_who_comes_back_get_in_when_a_new_room_does_not)
{
    Rig *rig = busy_rig();
    while (!hub_stats(rig->hub).refusing)
        offer_for(rig, 1, 1, NULL, PLAY);
    assert_string_equal(offer(rig, NULL, PLAY), "server_full");
    assert_string_equal(offer(rig, "first", ""), "");
    rig_destroy(rig);
}

TEST(rooms_that_nobody_plays_in_give_way_before_any_person_does)
{
    Rig *rig = busy_rig();
    double start_ms = rig->now_ms;
    offer_for(rig, 20, 4, NULL, WATCH_BOTS);
    uint64_t bot_rooms = hub_stats(rig->hub).rooms - 1;
    assert_true(rig->refusals[REFUSAL_OVERLOAD] > 0);
    assert_int_equal(hub_stats(rig->hub).idle_stride, 1);

    Peer *watcher = rig_join_binary(rig, "first", "'role':'spectator'");
    offer_for(rig, 25, 2, NULL, PLAY);
    uint32_t before = watcher->messages;
    offer_for(rig, 2, 1, NULL, PLAY);
    HubStats stats = hub_stats(rig->hub);
    assert_true(stats.rooms - bot_rooms >= 18);
    assert_true(stats.idle_stride > 1);
    assert_int_equal(stats.player_stride, 1);
    assert_in_range(watcher->messages - before, 18, 21);
    assert_first_room_has_every_tick(rig, start_ms);
    rig_destroy(rig);
}

TEST(spectators_are_refused_before_they_cost_a_player_anything)
{
    Rig *rig = busy_rig();
    rig->send_cost_ms = 0.5;
    double start_ms = rig->now_ms;
    offer_for(rig, 20, 10, "first", "'role':'spectator','rate':60");
    HubStats stats = hub_stats(rig->hub);
    assert_in_range(stats.spectators, 70,
                    125); /* 128 would fill the core at a quarter of their rate */
    assert_int_equal(stats.player_stride, 1);
    assert_first_room_has_every_tick(rig, start_ms);
    rig_destroy(rig);
}

TEST(a_backlog_of_unread_messages_is_not_a_clients_silence)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *player = rig_join_binary(rig, "a", PLAY);
    player->deaf = true;
    rig_run(rig, 6000);
    for (int i = 0; i < 20 * TICKS_PER_SECOND; i++) {
        rig->now_ms = hub_deadline(rig->hub);
        assert_true(hub_catch_up(rig->hub, rig->now_ms));
    }
    rig_run(rig, 14000);
    assert_int_equal(player->close_code, 0);
    rig_run(rig, 2000);
    assert_int_equal(player->close_code, CLOSE_ABNORMAL);
    rig_destroy(rig);
}

TEST(a_player_who_keeps_renaming_costs_a_crowd_a_bounded_number_of_bytes)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *player = rig_join_binary(rig, "a", "'world':'circles','options':{'bots':15}");
    for (int i = 0; i < 1000; i++)
        rig_join_binary(rig, "a", "'role':'spectator','rate':4")->blind = true;
    rig_run(rig, 1000);
    size_t before = 0, after = 0;
    for (size_t i = 1; i < rig->peer_count; i++)
        before += rig->peers[i].inbox_bytes;
    for (int i = 0; i < 40; i++) {
        peer_send(player, "{'type':'join','name':'Name %d'}", i);
        rig_run(rig, 100);
    }
    for (size_t i = 1; i < rig->peer_count; i++)
        after += rig->peers[i].inbox_bytes;
    assert_in_range((after - before) / 4, 1, 750 * 1000);
    rig_run(rig, 2500);
    assert_string_equal(json_string(peer_last(&rig->peers[1], "roster"), "players.0.name"),
                        "Name 39");
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            rooms_are_admitted_by_what_they_will_cost_and_again_soon_after_the_load_goes),
        cmocka_unit_test(a_friend_and_a_player_who_comes_back_get_in_when_a_new_room_does_not),
        cmocka_unit_test(rooms_that_nobody_plays_in_give_way_before_any_person_does),
        cmocka_unit_test(spectators_are_refused_before_they_cost_a_player_anything),
        cmocka_unit_test(a_backlog_of_unread_messages_is_not_a_clients_silence),
        cmocka_unit_test(a_player_who_keeps_renaming_costs_a_crowd_a_bounded_number_of_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
