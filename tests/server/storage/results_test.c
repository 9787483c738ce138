/* What is stored of a result is what was shown, and only moderation changes it. */
#include "clients/core/client.h"
#include "clients/core/wording/captions.h"
#include "server/hub/admin_actions.h"
#include "tests/server/storage/storage_fixture.h"
#include "tests/support/test_party.h"

#include <stdlib.h>
#include <string.h>

#define SECOND TICKS_PER_SECOND
#define CONTEST(options) "'world':'circles','options':{'mode':'catch','seconds':5" options "}"

static BackendKind kind;
static StorageFixture *storage;
static cJSON *read_so_far;

static int set_up(void **fixture __attribute__((unused)))
{
    storage = storage_fixture_create(kind, (RecorderDef){0});
    read_so_far = cJSON_CreateArray();
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    storage_fixture_destroy(storage);
    cJSON_Delete(read_so_far);
    return 0;
}

static void run(int ticks)
{
    storage_fixture_run(storage, ticks);
}

static const cJSON *run_until(const Peer *peer, const char *type)
{
    for (int tick = 0; peer_last(peer, type) == NULL; tick++) {
        assert_true(tick < 20 * SECOND);
        run(1);
    }
    return peer_last(peer, type);
}

static void keep_json(void *context __attribute__((unused)), const StoreReply *reply)
{
    Bytes text = reply->count > 0 ? bytes_of_string(reply->results[0].json) : reply->file;
    cJSON *json = cJSON_ParseWithLength((const char *)text.data, text.size);
    assert_true(cJSON_InsertItemInArray(read_so_far, 0, json));
}

static const cJSON *stored(StoreQuery query)
{
    storage_fixture_settle(storage);
    backend_read(storage->backend, query, keep_json, NULL);
    return read_so_far->child;
}

/* 0 is the newest. */
static const cJSON *stored_game(uint32_t age)
{
    return stored((StoreQuery){.kind = READ_REPLAYS, .offset = age, .limit = 1});
}

static const cJSON *stored_standings(const cJSON *party, const char *path)
{
    return stored((StoreQuery){.kind = READ_PARTY_JSON, .key = json_string(party, path)});
}

static const cJSON *party_after_a_while(const Peer *host)
{
    run(2 * SECOND);
    return peer_last(host, "party");
}

/* Ada leads Bo by 9 to 4, and it is about to end. */
static Peer *begin_duel(const char *keys, Peer **bo)
{
    Peer *ada = join_with(storage->rig, "'name':'Ada','rate':1,%s", keys);
    *bo = add_guest(storage->rig, "Bo");
    run(7 * SECOND);
    add_score(ada, 9);
    add_score(*bo, 4);
    return ada;
}

static Peer *begin_party(Peer **ada)
{
    Peer *host = open_party(storage->rig, "'title':'First','listed':true," ROUNDS(CATCH));
    *ada = add_guest(storage->rig, "Ada");
    add_guest(storage->rig, "Bo");
    begin_round(host);
    add_score(*ada, 9);
    return host;
}

TEST(a_kill_at_the_moment_that_a_result_shows_does_not_change_it)
{
    Peer *bo, *ada = begin_duel(CONTEST(""), &bo);
    storage->fault = FAULT_REFUSED;
    run(SECOND + SECOND / 2);
    assert_true(storage_fixture_is_over(storage, "a"));
    assert_null(peer_last(ada, "outcome"));
    storage->fault = FAULT_NONE;
    recorder_update(storage->recorder);
    cJSON *shown = cJSON_Duplicate(run_until(ada, "outcome"), true);
    storage_fixture_crash(storage, 0, 1);
    assert_true(cJSON_Compare(shown, run_until(add_guest(storage->rig, "Bo"), "outcome"), true));
    assert_number(stored_game(0), "players.0.score", 9);
    cJSON_Delete(shown);
}

TEST(a_slow_store_holds_a_result_back_for_one_second)
{
    Peer *ada, *host = begin_party(&ada);
    run(SECOND);
    storage->stalled = true;
    command(host, "'end'");
    run(SECOND);
    assert_text(peer_last(ada, "party"), "phase", "playing");
    run(1);
    assert_text(peer_last(ada, "party"), "phase", "finished");
}

TEST(two_people_who_come_half_a_second_apart_have_not_played_with_bots)
{
    Peer *ada = rig_join(storage->rig, "a", CONTEST(""));
    run(SECOND / 2);
    assert_number(peer_last(ada, "roster"), "players.1.bot", true);
    add_guest(storage->rig, "Bo");
    run_until(ada, "result");
    assert_number(stored_game(0), "bots", false);
    assert_number(stored_game(0), "ranked", true);
}

TEST(a_player_who_disconnects_at_the_outcome_gets_no_second_game)
{
    const char *const GAMES[] = {CONTEST(",'bots':2"), SHORT_GAME("'bots':1,'skill':'hard'"),
                                 "'world':'breakout'"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        Peer *ada = join_with(storage->rig, "'rate':1,%s", GAMES[i]);
        peer_send(ada, "{'type':'input','move':-1,'launch':true}");
        for (int tick = 0; peer_last(ada, "outcome") == NULL && tick < 300 * SECOND; tick++)
            run(1);
        peer_hang_up(ada);
        run(31 * SECOND);
        assert_null(hub_find_room(storage->rig->hub, "a"));
        assert_int_equal(storage_fixture_count(storage, READ_REPLAYS), i + 1);
    }
}

TEST(whoever_joins_in_play_has_a_row_in_the_stored_standings)
{
    Peer *ada, *host = begin_party(&ada);
    add_guest(storage->rig, "Cy");
    run(SECOND);
    command(host, "'end'");
    const cJSON *party = party_after_a_while(host);
    const cJSON *standings = stored_standings(party, "results_id");
    assert_text(standings, "guests.2.name", "Cy");
    assert_number(standings, "guests.2.points", json_number(party, "guests.2.points"));
}

static void check_saved(void *context __attribute__((unused)), StoreStatus status)
{
    assert_int_equal(status, STORE_OK);
}

TEST(a_party_that_is_ended_replanned_and_stopped_within_a_tick_is_restored)
{
    Peer *ada, *host = begin_party(&ada);
    command(host, "'end'");
    command(host, "'configure','options':{" ROUNDS(CLASSIC) "}");
    recorder_save_all(storage->recorder, check_saved, NULL);
    storage_fixture_crash(storage, 0, 1);
    const cJSON *party = run_until(add_guest(storage->rig, "Ada"), "party");
    assert_text(party, "phase", "waiting");
    assert_text(party, "plan.0.mode", "classic");
    assert_text(stored_game(0), "players.0.name", "Ada");
}

TEST(ending_and_starting_within_a_tick_keeps_the_final_standings)
{
    Peer *ada, *host = begin_party(&ada);
    command(host, "'end'");
    command(host, "'start'");
    const cJSON *standings = stored_standings(party_after_a_while(host), "runs.0.results_id");
    assert_number(standings, "finished", true);
    assert_number(standings, "guests.0.points", 100);
}

TEST(no_new_title_or_guest_and_no_rename_of_ones_own_reaches_a_sealed_run)
{
    Peer *ada, *host = begin_party(&ada);
    command(host, "'end'");
    const cJSON *sealed = stored_standings(party_after_a_while(host), "results_id");
    const cJSON *game = stored_game(0);
    peer_send(ada, "{'type':'join','name':'Eve'}");
    add_guest(storage->rig, "Cy");
    command(host, "'configure','options':{'title':'Second'}");
    const cJSON *party = party_after_a_while(host);
    assert_true(cJSON_Compare(sealed, stored_standings(party, "results_id"), true));
    assert_true(cJSON_Compare(game, stored_game(0), true));
}

TEST(a_rename_waits_for_a_store_that_is_down_and_reaches_what_waits_with_it)
{
    Peer *ada, *host = begin_party(&ada);
    command(host, "'end'");
    run(SECOND);
    storage->fault = FAULT_REFUSED;
    begin_round(host);
    add_score(ada, 9);
    command(host, "'end'");
    command(host, "'rename','guest':1,'name':'Kim'");
    command(host, "'reset'");
    run(2 * SECOND);
    assert_text(stored_game(0), "players.0.name", "Ada");
    storage->fault = FAULT_NONE;
    const cJSON *run_of_party, *party = party_after_a_while(host);
    assert_length(party, "runs", 2);
    cJSON_ArrayForEach(run_of_party, json_at(party, "runs"))
        assert_text(stored_standings(run_of_party, "results_id"), "guests.0.name", "Kim");
    for (uint32_t age = 0; age < 2; age++) {
        assert_text(stored_game(age), "players.0.name", "Kim");
        assert_text(stored_game(age), "players.1.name", "Bo");
    }
}

TEST(the_operators_removal_reaches_an_open_rooms_scores_and_not_an_earlier_rooms)
{
    Peer *bo, *ada = begin_duel(CONTEST(""), &bo);
    run_until(ada, "result");
    peer_send(ada, "{'type':'leave'}");
    peer_send(bo, "{'type':'leave'}");
    run(SECOND);
    run_until(begin_duel(CONTEST(""), &bo), "result");
    storage_fixture_crash(storage, 0, 1);
    assert_true(hub_remove_guest(storage->rig->hub, "a", 1, "Ada", storage->rig->now_ms));
    run(SECOND);
    assert_text(stored_game(0), "players.0.name", "Removed guest");
    assert_text(stored_game(1), "players.0.name", "Ada");
}

TEST(a_replay_ends_on_the_games_own_result_though_its_winner_left_early)
{
    Peer *bo, *ada = begin_duel(CONTEST(""), &bo);
    peer_send(ada, "{'type':'leave'}");
    Buffer file = storage_fixture_replay(storage, json_string(run_until(bo, "result"), "replay"));
    Client *client = client_create(malloc(client_size()));
    client_play_replay(client, buffer_bytes(&file), 0);
    Captions captions;
    client_seek(client, 1e9);
    captions_write(client_frame(client, 0), (CaptionsDef){0}, &captions);
    assert_string_equal(captions.headline, "Ada wins!");
    client_seek(client, 5000);
    assert_false(client_frame(client, 0)->room->result.shown);
    free(client);
    buffer_free(&file);
}

TEST(a_heat_that_is_skipped_before_a_restored_partys_first_tick_is_stored)
{
    Peer *host = open_party(storage->rig, ROUNDS(CATCH));
    char host_token[TOKEN_SIZE];
    text_copy(host_token, sizeof host_token, json_string(welcome_of(host), "host_token"));
    add_guest(storage->rig, "Ada");
    command(host, "'start'");
    command(host, "'start'");
    /* Each restore leaves the room at another tick, and so at another place in its ring of states.
     */
    for (size_t games = 1; games <= 4; games++) {
        run(COUNTDOWN_TICKS + 2 * SECOND);
        storage_fixture_crash(storage, 50.0 * (double)games, 0);
        host = join_with(storage->rig, "'role':'spectator','host_token':'%s'", host_token);
        command(host, "'skip'");
        run(2);
        assert_int_equal(storage_fixture_count(storage, READ_ALL_RESULTS), games);
        add_guest(storage->rig, "Ada");
        command(host, "'end'");
        command(host, "'start'");
        command(host, "'start'");
    }
}

#define STORAGE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORAGE_TEST(a_kill_at_the_moment_that_a_result_shows_does_not_change_it),
        STORAGE_TEST(a_slow_store_holds_a_result_back_for_one_second),
        STORAGE_TEST(two_people_who_come_half_a_second_apart_have_not_played_with_bots),
        STORAGE_TEST(a_player_who_disconnects_at_the_outcome_gets_no_second_game),
        STORAGE_TEST(whoever_joins_in_play_has_a_row_in_the_stored_standings),
        STORAGE_TEST(a_party_that_is_ended_replanned_and_stopped_within_a_tick_is_restored),
        STORAGE_TEST(ending_and_starting_within_a_tick_keeps_the_final_standings),
        STORAGE_TEST(no_new_title_or_guest_and_no_rename_of_ones_own_reaches_a_sealed_run),
        STORAGE_TEST(a_replay_ends_on_the_games_own_result_though_its_winner_left_early),
        STORAGE_TEST(a_heat_that_is_skipped_before_a_restored_partys_first_tick_is_stored),
    };
    const struct CMUnitTest renames[] = {
        STORAGE_TEST(a_rename_waits_for_a_store_that_is_down_and_reaches_what_waits_with_it),
        STORAGE_TEST(the_operators_removal_reaches_an_open_rooms_scores_and_not_an_earlier_rooms),
    };
    kind = BACKEND_MEMORY;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += cmocka_run_group_tests_name("SQLite", renames, NULL, NULL);
    kind = BACKEND_REDIS;
    return failures + cmocka_run_group_tests_name("Redis", renames, NULL, NULL);
}
