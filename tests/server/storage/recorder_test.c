/* Rooms through crashes and a failing store: on disk, and then on Redis. */
#include "common/state.h"
#include "common/worlds.h"
#include "proto/finals.h"
#include "proto/replay.h"
#include "server/room/messages.h"
#include "tests/server/storage/storage_fixture.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

#define SECOND TICKS_PER_SECOND
#define WITH_A_BOT SHORT_GAME("'bots':1,'skill':'hard'")

static BackendKind kind;
static StorageFixture *storage;
static Replay replay;
static AnyState state;

static int set_up(void **fixture __attribute__((unused)))
{
    storage = storage_fixture_create(kind, (RecorderDef){0});
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    storage_fixture_destroy(storage);
    return 0;
}

/* Gives the number of ticks that it took. */
static uint32_t play_to_the_end(void)
{
    uint32_t ticks = 0;
    for (; !storage_fixture_is_over(storage, "a"); ticks++) {
        assert_true(ticks < 120 * SECOND);
        storage_fixture_run(storage, 1);
    }
    storage_fixture_run(storage, 1); /* in which the result is stored */
    return ticks;
}

static void play_again(Peer *player)
{
    storage_fixture_run(storage, 3 * SECOND);
    peer_send(player, "{'type':'input','launch':true}");
    storage_fixture_run(storage, 2);
    peer_send(player, "{'type':'input'}");
    assert_false(storage_fixture_is_over(storage, "a"));
}

static const char *replay_id(const Peer *peer)
{
    return json_string(peer_last(peer, "result"), "replay");
}

/* Plays a stored replay, which must end on the result, and gives its number of frames. */
static uint32_t watch(const char *id)
{
    Buffer file = storage_fixture_replay(storage, id);
    assert_null(replay_open(&replay, buffer_bytes(&file), WORLDS));
    while (replay_next(&replay))
        assert_true(decoder_state(&replay.decoder, &state));
    assert_int_equal(replay.next_frame, replay.frame_count);
    assert_true(world_outcome(replay.decoder.world, &state).over);
    buffer_free(&file);
    return replay.frame_count;
}

/* Crashes, and has the player take the seat back. */
static Peer *crash_and_return(const Peer *player, uint64_t fence)
{
    char keys[80];
    snprintf(keys, sizeof keys, "'token':'%s'", json_string(peer_last(player, "welcome"), "token"));
    storage_fixture_crash(storage, 500, fence);
    Peer *back = rig_join_binary(storage->rig, "a", keys);
    assert_non_null(peer_last(back, "welcome"));
    return back;
}

static void note_status(void *answer, StoreStatus status)
{
    *(int *)answer = (int)status;
}

static void save_all(void)
{
    int status = -1;
    recorder_save_all(storage->recorder, note_status, &status);
    storage_fixture_settle(storage);
    assert_int_equal(status, STORE_OK);
}

TEST(a_room_of_every_world_comes_back_as_it_was_saved)
{
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        char keys[200];
        snprintf(
            keys, sizeof keys,
            "'world':'%s','name':'Zoë','options':{'mode':'%s','seats':5,'bots':2,'skill':'easy',"
            "'listed':false,'seed':7}",
            (*world)->name, (*world)->mode);
        rig_join(storage->rig, "a", keys);
        storage_fixture_run(storage, 5 * SECOND + 7);
        /* Since the last tick, so in no snapshot yet. */
        Peer *late = rig_join(storage->rig, "a", "'name':'Late'");
        save_all();

        RoomImage before = storage_fixture_image(storage, "a");
        const Room *room = hub_find_room(storage->rig->hub, "a");
        memcpy(&state, before.state, (*world)->state_size);
        for (int player = 0; player < MAX_SEATS; player++) {
            if (table_occupant(room_table(room, 0), player) == OCCUPANT_PERSON)
                world_set_present(&state, player, false);
        }
        world_resume(*world, &state);
        int seat = (int)json_number(peer_last(late, "welcome"), "player");
        uint32_t people = table_people(room_table(room, 0));
        snprintf(keys, sizeof keys, "'token':'%s'", peer_token(late));
        storage_fixture_crash(storage, 60000, 3);

        RoomImage after = storage_fixture_image(storage, "a");
        assert_ptr_equal(after.world, *world);
        assert_null(state_difference((*world)->fields, &state, after.state));
        room = hub_find_room(storage->rig->hub, "a");
        char name[NAME_SIZE];
        room_seat_name(room, 0, seat, name);
        assert_string_equal(name, "Late");
        assert_int_equal(table_people(room_table(room, 0)), people);
        assert_true(after.options.seats == 5 && after.options.bots == 2 && after.options.seeded &&
                    !after.options.listed && after.options.skill == SKILL_EASY);
        assert_int_equal(after.fence, 3);
        assert_true(after.tick > before.tick + 60 * SECOND);
        late = rig_join(storage->rig, "a", keys);
        assert_int_equal(json_number(peer_last(late, "welcome"), "player"), seat);
        peer_hang_up(late);

        storage_fixture_run(storage, 31 * SECOND);
        assert_int_equal(storage_fixture_count(storage, READ_ROOMS), 0);
    }
}

TEST(the_tick_jumps_past_all_that_were_sent_while_nothing_could_be_saved)
{
    Peer *ada = rig_join_binary(storage->rig, "a", "'world':'breakout'");
    storage_fixture_run(storage, 2 * SECOND);
    storage->fault = FAULT_REFUSED;
    storage_fixture_run(storage, 20 * SECOND);
    int64_t sent = storage_fixture_image(storage, "a").tick;
    ada = crash_and_return(ada, 0);
    assert_true(storage_fixture_image(storage, "a").tick > sent);

    storage_fixture_run(storage, SECOND - 2);
    sent = storage_fixture_image(storage, "a").tick;
    storage->wall_clock_ms -= 3600000;
    crash_and_return(ada, 0);
    assert_true(storage_fixture_image(storage, "a").tick > sent);
}

TEST(writes_are_spread_over_the_ticks_and_content_goes_once)
{
    for (int room = 0; room < SECOND; room++) {
        char name[16];
        snprintf(name, sizeof name, "%d", room);
        rig_join_binary(storage->rig, name, SHORT_GAME("'bots':0"));
    }
    storage_fixture_run(storage, 1); /* A new room is saved at once. */
    for (uint32_t tick = 1; tick <= 2 * SECOND; tick++) {
        storage_fixture_run(storage, 1);
        assert_int_equal(storage->writes, SECOND + tick);
    }
    assert_int_equal(storage->contents_written, SECOND);
}

TEST(a_game_keeps_its_recording_through_crashes_and_has_one_result)
{
    Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
    uint32_t ticks = 0;
    for (uint64_t fence = 1; fence <= 3; fence++) {
        storage_fixture_run(storage, 100);
        save_all();
        ticks += 100;
        storage_fixture_run(storage, 5);
        ada = crash_and_return(ada, fence);
    }
    assert_int_equal(storage_fixture_image(storage, "a").content.size, storage->levels.size);
    ticks += play_to_the_end();
    assert_int_equal(peer_count(ada, "result"), 1);
    assert_in_range(watch(replay_id(ada)), ticks, ticks + 3 * 5);

    char id[REPLAY_ID_SIZE];
    snprintf(id, sizeof id, "%s", replay_id(ada));
    ada = crash_and_return(ada, 4);
    storage_fixture_run(storage, 2 * SECOND);
    assert_string_equal(replay_id(ada), id);
    assert_int_equal(storage_fixture_count(storage, READ_SCORES), 1);
}

TEST(a_result_is_announced_only_once_it_is_stored)
{
    for (Fault fault = FAULT_REFUSED; fault <= FAULT_ANSWER_LOST; fault++) {
        Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
        storage_fixture_run(storage, 2 * SECOND);
        storage->fault = fault;
        uint32_t ticks = 2 * SECOND + play_to_the_end();
        storage_fixture_run(storage, 3 * SECOND);
        assert_int_equal(peer_count(ada, "result"), 0);
        storage->fault = FAULT_NONE;
        storage_fixture_run(storage, 3 * SECOND);
        assert_int_equal(peer_count(ada, "result"), 1);
        assert_int_equal(watch(replay_id(ada)), ticks);
        assert_int_equal(storage_fixture_count(storage, READ_SCORES), fault);
        peer_send(ada, "{'type':'leave'}");
    }
}

TEST(a_game_whose_result_a_crash_took_ends_again_and_counts_once)
{
    Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
    storage_fixture_run(storage, 2 * SECOND);
    storage->fault = FAULT_REFUSED;
    play_to_the_end();
    ada = crash_and_return(ada, 0);
    assert_int_equal(storage_fixture_count(storage, READ_SCORES), 0);
    play_to_the_end();
    watch(replay_id(ada));
    assert_int_equal(storage_fixture_count(storage, READ_SCORES), 1);
}

TEST(results_wait_for_the_store_through_new_games_and_a_new_room_of_that_name)
{
    storage->fault = FAULT_REFUSED;
    Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
    play_to_the_end();
    play_again(ada);
    play_to_the_end();
    play_again(ada);
    peer_send(ada, "{'type':'leave'}");
    storage_fixture_settle(storage);
    Peer *bo = rig_join_binary(storage->rig, "a", "'world':'breakout','name':'Bo'");
    storage->fault = FAULT_NONE;
    storage_fixture_run(storage, 2 * SECOND);
    assert_int_equal(storage_fixture_count(storage, READ_REPLAYS), 2);
    assert_int_equal(peer_count(bo, "result"), 0);
    crash_and_return(bo, 0);
    assert_int_equal(storage_fixture_image(storage, "a").content.size, 0);
}

TEST(a_removal_that_failed_is_tried_again)
{
    Peer *ada = rig_join_binary(storage->rig, "a", "'world':'breakout'");
    storage_fixture_run(storage, SECOND);
    storage->fault = FAULT_REFUSED;
    peer_send(ada, "{'type':'leave'}");
    storage_fixture_settle(storage);
    assert_int_equal(storage_fixture_count(storage, READ_ROOMS), 1);
    storage->fault = FAULT_NONE;
    recorder_update(storage->recorder);
    storage_fixture_settle(storage);
    assert_int_equal(storage_fixture_count(storage, READ_ROOMS), 0);
}

static void ignore(void *context __attribute__((unused)), const StoreReply *reply)
{
    assert_int_equal(reply->status, STORE_OK);
}

TEST(a_store_that_lost_the_room_gets_its_content_and_a_playable_recording_again)
{
    Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
    storage_fixture_run(storage, 3 * SECOND);
    store_write(storage->backend->store, &(RoomWrite){.room = "a", .game = ""}, ignore, NULL);
    storage_fixture_run(storage, SECOND);
    ada = crash_and_return(ada, 0);
    assert_memory_equal(storage_fixture_image(storage, "a").content.data, storage->levels.data,
                        storage->levels.size);
    uint32_t ticks = play_to_the_end();
    assert_int_equal(watch(replay_id(ada)), 4 * SECOND - MAX_OPEN_TICKS + ticks);
}

TEST(a_stalled_store_gets_one_write_of_a_room_at_a_time_and_misses_nothing)
{
    Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
    storage->stalled = true;
    uint32_t ticks = play_to_the_end();
    assert_int_equal(storage->writes, 1);
    storage_fixture_settle(storage);
    assert_int_equal(watch(replay_id(ada)), ticks);
}

TEST(a_room_that_is_handed_over_in_the_middle_of_a_write_is_saved_as_it_left)
{
    rig_join_binary(storage->rig, "a", WITH_A_BOT);
    storage->stalled = true;
    storage_fixture_run(storage, 2 * SECOND + 11);
    int status = -1;
    recorder_save_all(storage->recorder, note_status, &status);
    hub_evict(storage->rig->hub, "a", storage->rig->now_ms);
    storage_fixture_settle(storage);
    assert_int_equal(status, STORE_OK);
    storage_fixture_crash(storage, 0, 1);
    assert_int_equal(((const WorldBase *)storage_fixture_image(storage, "a").state)->tick,
                     2 * SECOND + 11);
}

TEST(an_owner_that_was_succeeded_stores_nothing_more)
{
    Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
    storage_fixture_run(storage, SECOND);
    RoomWrite successor = {.room = "a",
                           .fence = 1,
                           .game = "g",
                           .has_content = true,
                           .checkpoint = bytes_of_string("later")};
    store_write(storage->backend->store, &successor, ignore, NULL);
    play_to_the_end();
    int status = -1;
    recorder_save_all(storage->recorder, note_status, &status);
    storage_fixture_settle(storage);
    assert_int_equal(status, STORE_FENCED);
    assert_int_equal(peer_count(ada, "result"), 0);
    assert_int_equal(storage_fixture_count(storage, READ_SCORES), 0);
}

TEST(a_recording_stops_at_its_limit_but_ends_on_the_result)
{
    const RecorderDef limits[] = {{.max_recording_bytes = 2000}, {.max_total_bytes = 2000}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        storage_fixture_destroy(storage);
        storage = storage_fixture_create(kind, limits[i]);
        Peer *ada = rig_join_binary(storage->rig, "a", WITH_A_BOT);
        uint32_t ticks = play_to_the_end();
        uint64_t skipped = recorder_skipped_ticks(storage->recorder);
        assert_true(skipped > 0);
        assert_int_equal(watch(replay_id(ada)), ticks - skipped);
    }
}

static void keep_json(void *json, const StoreReply *reply)
{
    *(cJSON **)json = reply->count > 0 ? cJSON_Parse(reply->results[0].json) : NULL;
}

/* The caller deletes it. */
static cJSON *first_result(ReadKind list)
{
    cJSON *json = NULL;
    backend_read(storage->backend, (StoreQuery){.kind = list, .limit = 1}, keep_json, &json);
    assert_non_null(json);
    return json;
}

static uint32_t score_of(int player)
{
    return world_player(storage_fixture_image(storage, "a").state, player)->score;
}

TEST(the_failed_attempts_of_one_run_are_one_high_score_even_across_a_crash)
{
    Peer *ada = rig_join_binary(storage->rig, "a", "'world':'breakout'");
    peer_send(ada, "{'type':'input','move':-1}");
    uint32_t best = 0;
    for (int attempt = 1; attempt <= 3; attempt++) {
        RoomImage image = storage_fixture_image(storage, "a");
        field_set_number(field_find(image.world->fields, "lives"), (void *)image.state, 1);
        play_to_the_end();
        best = score_of(0) > best ? score_of(0) : best;
        assert_int_equal(storage_fixture_count(storage, READ_REPLAYS), attempt);
        assert_int_equal(storage_fixture_count(storage, READ_SCORES), 1);
        if (attempt == 2) {
            ada = crash_and_return(ada, 1);
            peer_send(ada, "{'type':'input','move':1}");
        }
        while (storage_fixture_is_over(storage, "a"))
            storage_fixture_run(storage, 1);
    }
    cJSON *entry = first_result(READ_SCORES);
    assert_true(best > 0);
    assert_int_equal(json_number(entry, "score"), best);
    cJSON_Delete(entry);
}

TEST(a_game_that_all_leave_has_a_result_with_their_points_and_a_replay)
{
    Peer *ada = rig_join_binary(storage->rig, "a", "'world':'breakout','name':'Ada'");
    Peer *bo = rig_join_binary(storage->rig, "a", "'name':'Bo'");
    for (int ticks = 0; score_of(0) == 0 || score_of(1) == 0; ticks++) {
        assert_true(ticks < 60 * SECOND);
        storage_fixture_run(storage, 1);
    }
    uint32_t total = score_of(0);
    peer_send(ada, "{'type':'leave'}");
    storage_fixture_run(storage, SECOND);
    crash_and_return(bo, 0);
    total += score_of(1);
    storage_fixture_crash(storage, 0, 0);
    storage_fixture_run(storage, 32 * SECOND);

    cJSON *game = first_result(READ_REPLAYS);
    assert_true(cJSON_IsTrue(json_at(game, "abandoned")));
    assert_int_equal(json_number(game, "score"), total);
    assert_int_equal(cJSON_GetArraySize(json_at(game, "players")), 2);
    assert_int_equal(storage_fixture_count(storage, READ_SCORES), 1);
    assert_int_equal(storage_fixture_count(storage, READ_ROOMS), 0);
    cJSON_Delete(game);
}

TEST(a_contest_of_thirty_two_in_teams_keeps_its_options_and_places_through_a_crash)
{
    Peer *ada = rig_join(storage->rig, "a",
                         "'world':'breakout','name':'Ada','rate':1,"
                         "'options':{'mode':'ring','bots':31,'seconds':6,'teams':2}");
    storage_fixture_run(storage, 5 * SECOND);
    char keys[80];
    snprintf(keys, sizeof keys, "'rate':1,'token':'%s'",
             json_string(peer_last(ada, "welcome"), "token"));
    storage_fixture_crash(storage, 500, 1);
    ada = rig_join(storage->rig, "a", keys);
    play_to_the_end();
    watch(replay_id(ada));
    assert_int_equal(state.base.player_count, MAX_SEATS);

    cJSON *game = first_result(READ_REPLAYS);
    const cJSON *players = json_at(game, "players");
    assert_string_equal(json_string(game, "kind"), "teams");
    assert_int_equal(json_number(json_at(game, "options"), "seconds"), 6);
    assert_int_equal(json_number(game, "seconds"), 6);
    assert_int_equal(json_number(game, "score"), score_of(0));
    assert_int_equal(cJSON_GetArraySize(players), MAX_SEATS);
    assert_int_equal(json_number(players->child, "place"), 1);
    assert_int_equal(cJSON_GetArraySize(json_at(game, "team_scores")), 2);
    assert_int_equal(storage_fixture_count(storage, READ_SCORES), score_of(0) > 0);
    cJSON_Delete(game);
}

#define STORAGE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORAGE_TEST(a_room_of_every_world_comes_back_as_it_was_saved),
        STORAGE_TEST(the_tick_jumps_past_all_that_were_sent_while_nothing_could_be_saved),
        STORAGE_TEST(writes_are_spread_over_the_ticks_and_content_goes_once),
        STORAGE_TEST(a_game_keeps_its_recording_through_crashes_and_has_one_result),
        STORAGE_TEST(a_result_is_announced_only_once_it_is_stored),
        STORAGE_TEST(a_game_whose_result_a_crash_took_ends_again_and_counts_once),
        STORAGE_TEST(results_wait_for_the_store_through_new_games_and_a_new_room_of_that_name),
        STORAGE_TEST(a_removal_that_failed_is_tried_again),
        STORAGE_TEST(a_store_that_lost_the_room_gets_its_content_and_a_playable_recording_again),
        STORAGE_TEST(a_stalled_store_gets_one_write_of_a_room_at_a_time_and_misses_nothing),
        STORAGE_TEST(a_room_that_is_handed_over_in_the_middle_of_a_write_is_saved_as_it_left),
        STORAGE_TEST(an_owner_that_was_succeeded_stores_nothing_more),
        STORAGE_TEST(the_failed_attempts_of_one_run_are_one_high_score_even_across_a_crash),
        STORAGE_TEST(a_game_that_all_leave_has_a_result_with_their_points_and_a_replay),
        STORAGE_TEST(a_contest_of_thirty_two_in_teams_keeps_its_options_and_places_through_a_crash),
        STORAGE_TEST(a_recording_stops_at_its_limit_but_ends_on_the_result),
    };
    kind = BACKEND_DISK;
    int failures = cmocka_run_group_tests_name("disk", tests, NULL, NULL);
    kind = BACKEND_REDIS;
    return failures + cmocka_run_group_tests_name("Redis", tests, NULL, NULL);
}
