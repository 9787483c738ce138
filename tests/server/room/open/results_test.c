/* How a game in an open room ends, and how the next begins. */

#include "common/worlds/breakout/classic/state.h"
#include "server/audience/relay.h"
#include "server/room/saving.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define BREAKOUT "'world':'breakout'"
#define PERSON "'knows':['party','breakout/classic']"
#define WATCH "'role':'spectator'"

typedef struct Ledger {
    int count;
    GameResult last;
} Ledger;

static Ledger ledger;

static void note_result(void *context, void *attachment, Room *room, const GameResult *result)
{
    (void)context, (void)attachment;
    assert_string_equal(result->replay, room_image(room).game_id);
    assert_string_not_equal(result->replay, ledger.last.replay);
    ledger.count++;
    ledger.last = *result;
}

static Rig *observed_rig(void)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    ledger = (Ledger){0};
    hub_observe(rig->hub, &(Observer){.finished = note_result});
    return rig;
}

static Breakout *game_in(Rig *rig)
{
    return rig_state(rig, "a");
}

static void enter(Rig *rig, BreakoutPhase phase)
{
    breakout_enter(game_in(rig), phase);
    rig_run_ticks(rig, 2);
}

static void score(Rig *rig, int player, uint32_t points)
{
    world_add_score(game_in(rig), player, points);
}

static void assert_place(const Peer *peer, int index, const char *name, int points)
{
    const cJSON *place = cJSON_GetArrayItem(json_at(peer_last(peer, "outcome"), "places"), index);
    assert_string_equal(json_string(place, "name"), name);
    assert_int_equal(json_number(place, "score"), points);
}

/* Or a client would show the scene's own card for a moment, and then swap it for this one. */
TEST(the_outcome_is_sent_in_the_tick_that_makes_the_end_final)
{
    static const char *const GAMES[] = {"'breakout','options':{'mode':'ring','seconds':5}",
                                        "'circles','options':{'mode':'catch','seconds':5}",
                                        "'fishbowl','options':{'mode':'feast','seconds':5}"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        Rig *rig = observed_rig();
        Peer *ada = rig_open(rig, (SessionDef){.room = "a", .binary = true});
        peer_send(ada,
                  "{'type':'join','world':%s,'knows':['party','news','breakout/ring',"
                  "'circles/catch','fishbowl/feast']}",
                  GAMES[i]);
        for (int tick = 0; tick < 10 * TICKS_PER_SECOND && ledger.count == 0; tick++) {
            assert_null(peer_last(ada, "outcome"));
            if (tick % TICKS_PER_SECOND == 0)
                peer_send(ada, "{'type':'input','tick':%d}", tick + 5);
            rig_run_ticks(rig, 1);
        }
        assert_int_equal(peer_count(ada, "outcome"), 1);
        rig_run(rig, 1000);
        assert_int_equal(peer_count(ada, "outcome"), 1);
        rig_destroy(rig);
    }
}

TEST(a_result_does_not_change_when_its_winner_leaves)
{
    Rig *rig = observed_rig();
    Peer *ada = rig_join_binary(rig, "a", BREAKOUT "," PERSON ",'name':'Ada'");
    Peer *bo = rig_join_binary(rig, "a", PERSON ",'name':'Bo'");
    score(rig, 0, 90);
    score(rig, 1, 40);
    enter(rig, BREAKOUT_WON);
    peer_send(ada, "{'type':'leave'}");
    Peer *late = rig_join_binary(rig, "a", WATCH);
    rig_run(rig, 5000);
    assert_int_equal(peer_count(bo, "outcome"), 1);
    assert_place(late, 0, "Ada", 90);
    assert_place(late, 1, "Bo", 40);
    assert_int_equal(ledger.count, 1);
    rig_destroy(rig);
}

TEST(the_next_visitor_to_a_room_that_all_left_gets_a_game_and_not_their_result)
{
    Rig *rig = observed_rig();
    Peer *projector = rig_join_binary(rig, "a", BREAKOUT "," WATCH);
    Peer *ada = rig_join_binary(rig, "a", PERSON ",'name':'Ada'");
    score(rig, 0, 90);
    enter(rig, BREAKOUT_WON);
    peer_send(ada, "{'type':'leave'}");
    rig_run(rig, 40000);
    assert_place(projector, 0, "Ada", 90);
    assert_null(peer_last(projector, "outcome_over"));

    Peer *visitor = rig_join_binary(rig, "a", PERSON);
    rig_run_ticks(rig, 20);
    assert_null(peer_last(visitor, "outcome"));
    assert_int_equal(game_in(rig)->phase, BREAKOUT_COUNTDOWN);
    assert_non_null(peer_last(projector, "outcome_over"));
    rig_destroy(rig);
}

TEST(a_resting_finger_and_an_early_press_dismiss_nothing_but_a_fresh_press_does)
{
    Rig *rig = observed_rig();
    Peer *ada = rig_join_binary(rig, "a", BREAKOUT "," PERSON);
    Peer *bo = rig_join_binary(rig, "a", PERSON);
    peer_send(ada, "{'type':'input','launch':true}");
    score(rig, 0, 90);
    enter(rig, BREAKOUT_WON);
    uint32_t tick = game_in(rig)->base.tick;
    rig_run(rig, 1000);
    peer_send(bo, "{'type':'input','launch':true}");
    rig_run(rig, 20000);
    assert_int_equal(game_in(rig)->base.tick, tick);
    assert_true(ada->decoder->history.tick > 1200);

    peer_send(bo, "{'type':'input'}");
    rig_run_ticks(rig, 1);
    peer_send(bo, "{'type':'input','launch':true}");
    rig_run_ticks(rig, 3);
    assert_int_equal(game_in(rig)->phase, BREAKOUT_COUNTDOWN);
    assert_int_equal(game_in(rig)->base.players[0].score, 0);
    assert_true(game_in(rig)->base.players[0].input.launch);
    assert_non_null(peer_last(ada, "outcome_over"));
    rig_destroy(rig);
}

TEST(a_loss_stays_until_someone_goes_on_and_then_the_same_level_is_tried_again)
{
    Rig *rig = observed_rig();
    Peer *ada = rig_join_binary(rig, "a", BREAKOUT "," PERSON);
    Peer *watcher = rig_join_binary(rig, "a", WATCH);
    game_in(rig)->level = 3;
    enter(rig, BREAKOUT_FAILED);
    peer_send(watcher, "{'type':'again'}");
    rig_run(rig, 20000);
    assert_int_equal(game_in(rig)->phase, BREAKOUT_FAILED);
    assert_string_equal(json_string(peer_last(ada, "outcome"), "replay"), ledger.last.replay);

    peer_send(ada, "{'type':'again'}");
    rig_run_ticks(rig, 1);
    assert_int_equal(game_in(rig)->phase, BREAKOUT_COUNTDOWN);
    assert_int_equal(game_in(rig)->level, 3);
    enter(rig, BREAKOUT_FAILED);
    assert_int_equal(ledger.count, 2);
    rig_destroy(rig);
}

TEST(rooms_of_bots_and_of_programs_go_on_as_they_did)
{
    static const char *const JOINS[] = {
        BREAKOUT,
        BREAKOUT "," PERSON ",'unattended':true",
        BREAKOUT "," PERSON "," WATCH ",'options':{'bots':2}",
    };
    for (size_t i = 0; i < COUNT_OF(JOINS); i++) {
        Rig *rig = observed_rig();
        Peer *peer = rig_join_binary(rig, "a", JOINS[i]);
        rig_run_ticks(rig, 1);
        enter(rig, BREAKOUT_FAILED);
        rig_run_ticks(rig, BREAKOUT_RESULT_TICKS - 3);
        assert_int_equal(game_in(rig)->phase, BREAKOUT_FAILED);
        rig_run_ticks(rig, 1);
        assert_int_equal(game_in(rig)->phase, BREAKOUT_COUNTDOWN);
        assert_string_not_equal(room_image(hub_find_room(rig->hub, "a")).game_id,
                                ledger.last.replay);
        rig_run_ticks(rig, 30);
        assert_non_null(peer_last(peer, "outcome_over"));
        rig_destroy(rig);
    }
}

TEST(a_program_that_keeps_pressing_leaves_a_person_time_to_read)
{
    Rig *rig = observed_rig();
    rig_join_binary(rig, "a", BREAKOUT "," PERSON);
    Peer *program = rig_join_binary(rig, "a", "");
    enter(rig, BREAKOUT_WON);
    int seconds = 0;
    for (; game_in(rig)->phase == BREAKOUT_WON && seconds < 60; seconds++) {
        peer_send(program, "{'type':'input','launch':true}");
        peer_send(program, "{'type':'input'}");
        rig_run(rig, 1000);
    }
    assert_in_range(seconds, 30, 32);
    rig_destroy(rig);
}

TEST(a_player_who_leaves_stays_in_the_result_even_through_a_restart)
{
    Rig *rig = observed_rig();
    Peer *ada = rig_join_binary(rig, "a", BREAKOUT "," PERSON ",'name':'Ada'");
    rig_join_binary(rig, "a", PERSON ",'name':'Bo','browser':'bo'");
    score(rig, 0, 90);
    score(rig, 1, 40);
    peer_send(ada, "{'type':'leave'}");
    rig = rig_restart(rig, "a");
    Peer *bo = rig_join_binary(rig, "a", PERSON ",'browser':'bo'");
    enter(rig, BREAKOUT_FAILED);
    assert_place(bo, 0, "Ada", 90);
    assert_true(json_number(peer_last(bo, "outcome"), "places.0.left"));

    peer_send(bo, "{'type':'input','move':1}");
    rig = rig_restart(rig, "a");
    bo = rig_join_binary(rig, "a", PERSON ",'browser':'bo'");
    rig_run(rig, 10000);
    assert_place(bo, 0, "Ada", 90);
    assert_place(bo, 1, "Bo", 40);
    assert_int_equal(game_in(rig)->phase, BREAKOUT_FAILED);
    rig_destroy(rig);
}

TEST(lending_a_seat_costs_no_points_and_nobody_is_in_the_result_twice)
{
    Rig *rig = observed_rig();
    Peer *ada =
        rig_join_binary(rig, "a", BREAKOUT "," PERSON ",'name':'Ada','options':{'seats':2}");
    rig_join_binary(rig, "a", PERSON ",'name':'Cy'");
    score(rig, 0, 90);
    peer_send(ada, "{'type':'join'," WATCH "}");
    Peer *bo = rig_join_binary(rig, "a", "'name':'Bo'");
    score(rig, 0, 7);
    peer_send(bo, "{'type':'leave'}");
    peer_send(ada, "{'type':'join','name':'Ada'}");
    assert_int_equal(game_in(rig)->base.players[0].score, 90);
    enter(rig, BREAKOUT_WON);
    assert_int_equal(ledger.last.count, 3);
    assert_place(ada, 0, "Ada", 90);
    assert_place(ada, 1, "Bo", 7);
    rig_destroy(rig);
}

TEST(a_retry_takes_back_a_leavers_points_of_the_failed_attempt_too)
{
    Rig *rig = observed_rig();
    Peer *ada = rig_join_binary(rig, "a", BREAKOUT "," PERSON ",'name':'Ada'");
    Peer *bo = rig_join_binary(rig, "a", PERSON);
    score(rig, 0, 50);
    enter(rig, BREAKOUT_CLEARED);
    rig_run_ticks(rig, BREAKOUT_RESULT_TICKS);
    score(rig, 0, 30);
    peer_send(ada, "{'type':'leave'}");
    enter(rig, BREAKOUT_FAILED);
    assert_place(bo, 0, "Ada", 80);
    peer_send(bo, "{'type':'again'}");
    rig_run_ticks(rig, 1);
    enter(rig, BREAKOUT_FAILED);
    assert_place(bo, 0, "Ada", 50);
    rig_destroy(rig);
}

TEST(a_game_that_all_leave_has_a_result)
{
    enum {
        ROOM_ENDS,
        PROJECTOR_STAYS,
        STRANGER_COMES,
        CASES
    };
    for (int which = 0; which < CASES; which++) {
        Rig *rig = observed_rig();
        Peer *ada = rig_join_binary(rig, "a", BREAKOUT ",'name':'Ada'");
        if (which != ROOM_ENDS)
            rig_join_binary(rig, "a", WATCH);
        game_in(rig)->level = 2;
        score(rig, 0, 90);
        peer_send(ada, "{'type':'leave'}");
        assert_int_equal(ledger.count, which == ROOM_ENDS);
        if (which == STRANGER_COMES) {
            rig_join_binary(rig, "a", "");
            assert_int_equal(game_in(rig)->level, 1);
        } else {
            rig_run(rig, 31000);
        }
        assert_int_equal(ledger.count, 1);
        assert_true(ledger.last.abandoned);
        assert_string_equal(ledger.last.places[0].name, "Ada");
        assert_int_equal(ledger.last.places[0].score, 90);
        rig_destroy(rig);
    }
}

TEST(a_game_in_which_nobody_scored_leaves_nothing_behind)
{
    Rig *rig = observed_rig();
    peer_send(rig_join_binary(rig, "a", BREAKOUT), "{'type':'leave'}");
    assert_int_equal(hub_stats(rig->hub).rooms, 0);
    assert_int_equal(ledger.count, 0);
    rig_destroy(rig);
}

TEST(a_held_result_does_not_keep_those_who_wait_out_for_ever)
{
    Rig *rig = observed_rig();
    rig_join_binary(rig, "a", BREAKOUT "," PERSON ",'options':{'seats':1}");
    Peer *next = rig_join_binary(rig, "a", "'wait':true");
    enter(rig, BREAKOUT_WON);
    rig_run(rig, 119000);
    assert_string_equal(peer_role(next), "spectator");
    rig_run(rig, 3000);
    assert_string_equal(peer_role(next), "player");
    rig_destroy(rig);
}

TEST(a_mirror_tells_its_own_spectators_the_result)
{
    Rig *owner = observed_rig();
    rig_join_binary(owner, "a", BREAKOUT "," PERSON ",'name':'Ada'");
    score(owner, 0, 90);
    enter(owner, BREAKOUT_WON);
    Audience *audience = hub_audience(hub_find_room(owner->hub, "a"));

    Rig *far = rig_create(DEFAULT_LIMITS);
    Audience *mirror = hub_open_mirror(far->hub, "a", NULL, far->now_ms);
    uint32_t version = 0;
    audience_relay_status(mirror, audience_status(audience, &version));
    assert_true(audience_relay(mirror, audience_opening(audience), far->now_ms));
    Peer *watcher = rig_join_binary(far, "a", WATCH);
    rig_run_ticks(far, 2);
    assert_place(watcher, 0, "Ada", 90);
    assert_int_equal(peer_count(watcher, "welcome"), 1);
    assert_int_equal(audience_status(audience, &version).size, 0);
    rig_destroy(far);
    rig_destroy(owner);
}

static void stand_by(void *mirror)
{
    (void)mirror;
}

TEST(a_mirror_that_takes_over_takes_back_a_result_that_its_checkpoint_lacks)
{
    Rig *owner = observed_rig();
    rig_join_binary(owner, "a", BREAKOUT "," PERSON);
    enter(owner, BREAKOUT_WON);
    Audience *audience = hub_audience(hub_find_room(owner->hub, "a"));
    Rig *far = rig_create(DEFAULT_LIMITS);
    far->directory = directory_create(far->hub, &(DirectoryDef){.mirror_closed = stand_by});
    Audience *mirror = mirror_open(far->directory, "a", far, far->now_ms)->audience;
    uint32_t version = 0;
    audience_relay_status(mirror, audience_status(audience, &version));
    assert_true(audience_relay(mirror, audience_opening(audience), far->now_ms));
    Peer *watcher = rig_join_binary(far, "a", WATCH);
    rig_run(far, 500);
    assert_non_null(peer_last(watcher, "outcome"));

    Rig *earlier = rig_create(DEFAULT_LIMITS);
    rig_join_binary(earlier, "a", BREAKOUT "," PERSON);
    Buffer space = {0};
    RoomImage checkpoint = room_save(hub_find_room(earlier->hub, "a"), &space);
    checkpoint.tick = 1000;
    assert_null(hub_restore(far->hub, &checkpoint, far->now_ms));
    rig_run(far, 500);
    assert_non_null(peer_last(watcher, "outcome_over"));
    buffer_free(&space);
    rig_destroy(earlier);
    rig_destroy(far);
    rig_destroy(owner);
}

TEST(a_result_is_told_again_after_a_restart)
{
    Rig *rig = observed_rig();
    rig_join_binary(rig, "a", BREAKOUT "," PERSON ",'name':'Ada'");
    score(rig, 0, 90);
    enter(rig, BREAKOUT_WON);
    rig = rig_restart(rig, "a");
    Peer *watcher = rig_join_binary(rig, "a", WATCH);
    rig_run_ticks(rig, 2);
    assert_place(watcher, 0, "Ada", 90);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outcome_is_sent_in_the_tick_that_makes_the_end_final),
        cmocka_unit_test(a_result_does_not_change_when_its_winner_leaves),
        cmocka_unit_test(the_next_visitor_to_a_room_that_all_left_gets_a_game_and_not_their_result),
        cmocka_unit_test(
            a_resting_finger_and_an_early_press_dismiss_nothing_but_a_fresh_press_does),
        cmocka_unit_test(a_loss_stays_until_someone_goes_on_and_then_the_same_level_is_tried_again),
        cmocka_unit_test(rooms_of_bots_and_of_programs_go_on_as_they_did),
        cmocka_unit_test(a_program_that_keeps_pressing_leaves_a_person_time_to_read),
        cmocka_unit_test(a_player_who_leaves_stays_in_the_result_even_through_a_restart),
        cmocka_unit_test(lending_a_seat_costs_no_points_and_nobody_is_in_the_result_twice),
        cmocka_unit_test(a_retry_takes_back_a_leavers_points_of_the_failed_attempt_too),
        cmocka_unit_test(a_game_that_all_leave_has_a_result),
        cmocka_unit_test(a_game_in_which_nobody_scored_leaves_nothing_behind),
        cmocka_unit_test(a_held_result_does_not_keep_those_who_wait_out_for_ever),
        cmocka_unit_test(a_mirror_tells_its_own_spectators_the_result),
        cmocka_unit_test(a_mirror_that_takes_over_takes_back_a_result_that_its_checkpoint_lacks),
        cmocka_unit_test(a_result_is_told_again_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
