/* Who gets into a party, as whom, and what a host can do about it. */
#include "server/room/party/state.h"
#include "server/room/saving.h"
#include "tests/support/test_party.h"

#include <string.h>

static Rig *rig;

static int set_up(void **fixture __attribute__((unused)))
{
    rig = rig_create(DEFAULT_LIMITS);
    return 0;
}

static int tear_down(void **fixture __attribute__((unused)))
{
    rig_destroy(rig);
    return 0;
}

#define assert_answer(code, ...) assert_string_equal(peer_error(join_with(rig, __VA_ARGS__)), code)
#define assert_guest(peer, id) assert_number(welcome_of(peer), "guest", id)

static Buffer saved_room(void)
{
    Buffer space = {0};
    room_save(hub_find_room(rig->hub, "a"), &space);
    return space;
}

TEST(a_password_is_asked_of_newcomers_alone_and_no_secret_is_saved)
{
    Peer *host = open_party(rig, "'password':'pässword'");
    assert_answer("bad_password", "'role':'spectator','token':'made up'");
    Peer *ada = join_with(rig, "'password':'pässword','browser':'her phone'");
    assert_answer("", "'token':'%s'", peer_token(ada));
    const char *key = json_string(welcome_of(host), "host_token");
    assert_answer("", "'host_token':'%s'", key);

    Buffer saved = saved_room();
    const char *secrets[] = {"pässword", "her phone", peer_token(ada), key};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        assert_null(memmem(saved.data, saved.size, secrets[i], strlen(secrets[i])));
    buffer_free(&saved);

    command(host, "'configure','options':{'title':'x'}");
    assert_answer("bad_password", "'name':'Bo'");
    command(host, "'configure','options':{'password':''}");
    assert_answer("", "'name':'Bo'");
}

TEST(one_browser_is_one_guest_through_a_lock_and_with_a_stale_token)
{
    Peer *host = open_party(rig, ROUNDS(CATCH));
    Peer *first = add_guest(rig, "Ada");
    command(host, "'lock'");
    assert_guest(add_guest(rig, "Ada"), 1);
    assert_int_equal(first->close_code, CLOSE_REPLACED);
    assert_answer("bad_token", "'token':'%s'", peer_token(first));
    assert_guest(join_with(rig, "'token':'%s','browser':'Ada'", peer_token(first)), 1);
    assert_answer("locked", "'browser':'other'");
    assert_number(party_seen_by(host), "count", 1);
}

TEST(a_removed_guest_is_in_no_result_and_stays_out_through_a_restart)
{
    Peer *host = open_party(rig, ROUNDS(CATCH));
    add_guest(rig, "Ada");
    Peer *bo = add_guest(rig, "Bo"), *cy = add_guest(rig, "Cy");
    begin_round(host);
    add_score(bo, 1);
    add_score(cy, 9);
    command(host, "'kick','guest':3");
    command(host, "'skip'");
    assert_length(party_seen_by(host), "result.places", 2);
    assert_number(party_seen_by(bo), "you.points", 100);
    rig = rig_restart(rig, "a");
    assert_answer("kicked", "'browser':'Cy'");
    assert_answer("kicked", "'browser':'Cy','role':'spectator'");
}

TEST(a_guest_who_is_readmitted_has_their_name_and_points_again)
{
    Peer *host = open_party(rig, ROUNDS(CATCH "," CATCH));
    Peer *ada = add_guest(rig, "Ada");
    add_guest(rig, "Bo");
    begin_round(host);
    add_score(ada, 9);
    command(host, "'skip'");
    assert_string_equal(try_command(host, "'readmit','guest':1"), "bad_command");
    command(host, "'kick','guest':1");
    const cJSON *party = party_seen_by(host);
    assert_length(party, "guests", 1);
    assert_text(party, "result.places.0.name", "Removed guest");
    assert_text(party, "removed.0.name", "Ada");
    command(host, "'readmit','guest':1");
    party = party_seen_by(join_with(rig, "'token':'%s'", peer_token(ada)));
    assert_number(party, "you.points", 100);
    assert_text(party, "result.places.0.name", "Ada");
}

TEST(a_host_hands_an_absent_guests_place_to_whoever_came_in_their_stead)
{
    Peer *host = open_party(rig, ROUNDS(CATCH "," CATCH));
    Peer *cy = add_guest(rig, "Cy");
    add_guest(rig, "Bo");
    begin_round(host);
    add_score(cy, 9);
    command(host, "'skip'");
    Peer *again = join_with(rig, "'name':'Cy','browser':'wiped'");
    assert_string_equal(try_command(host, "'hand_over','guest':1,'to':3"), "bad_command");
    peer_hang_up(cy);
    command(host, "'hand_over','guest':1,'to':3");
    assert_text(welcome_of(again), "reason", "returned");
    const cJSON *party = party_seen_by(again);
    assert_text(party, "you.name", "Cy");
    assert_number(party, "you.points", 100);
    assert_number(party, "count", 2);
    assert_answer("bad_token", "'token':'%s'", peer_token(cy));
    assert_guest(join_with(rig, "'token':'%s'", peer_token(again)), 1);
}

TEST(names_are_told_apart_and_a_hosts_choice_stays)
{
    Peer *host = open_party(rig, ROUNDS(CATCH));
    Peer *first = add_guest(rig, "Sam"), *second = join_with(rig, "'name':'Sam'");
    peer_send(second, "{'type':'join','name':'Sam'}");
    assert_text(party_seen_by(second), "you.name", "Sam 2");
    assert_text(party_seen_by(rig_join(rig, "a", "")), "you.name", "Player 3");
    command(host, "'rename','guest':1,'name':' Kim\\u202e '");
    peer_send(first, "{'type':'join','name':'Rude'}");
    assert_text(party_seen_by(first), "you.name", "Kim");

    char longest[NAME_SIZE] = "";
    for (size_t i = 0; i < MAX_NAME_CHARACTERS; i++)
        memcpy(longest + 4 * i, "🙂", sizeof "🙂");
    const char *one =
        json_string(party_seen_by(join_with(rig, "'name':'%s'", longest)), "you.name");
    const char *two =
        json_string(party_seen_by(join_with(rig, "'name':'%s'", longest)), "you.name");
    assert_string_not_equal(one, two);
    assert_true(utf8_valid(bytes_of_string(two)));
}

TEST(leaving_forgets_only_a_guest_who_has_not_played)
{
    Peer *host = open_party(rig, ROUNDS(CATCH "," CATCH));
    Peer *ada = add_guest(rig, "Ada"), *bo = add_guest(rig, "Bo");
    add_guest(rig, "Cy");
    peer_send(ada, "{'type':'leave'}");
    begin_round(host);
    add_score(bo, 9);
    command(host, "'skip'");
    peer_send(bo, "{'type':'leave'}");
    assert_number(party_seen_by(add_guest(rig, "Bo")), "you.points", 100);
    assert_guest(add_guest(rig, "Ada"), 4);
}

TEST(a_full_party_has_room_only_in_place_of_a_guest_who_is_long_gone)
{
    open_party(rig, ROUNDS(CATCH));
    Peer *last = NULL;
    for (int i = 0; i < MAX_GUESTS; i++) {
        last = rig_join_binary(rig, "a", "'rate':1,'knows':['party','circles/catch']");
        last->blind = true;
    }
    peer_hang_up(last);
    assert_answer("room_full", "'name':'Early'");
    rig_run(rig, BRIEF_ABSENCE_MS + 100);
    assert_guest(add_guest(rig, "Late"), MAX_GUESTS + 1);
    assert_answer("room_full", "'name':'Later'");
}

TEST(a_command_that_is_refused_changes_nothing)
{
    static const char *const CASES[] = {
        "'start'",
        "'feature','heat':2",
        "'kick','guest':1.5",
        "'rename','guest':1,'name':3",
        "'promote','guest':2",
        "'hand_over','guest':2,'to':2",
        "'delete'",
        "'bots','bots':1,'skill':'godlike'",
        "'configure','options':{'title':'New','teams':2}",
        "'configure','options':{'password':'x','rounds':[{'world':'chess'}]}",
    };
    Peer *host = open_party(rig, ROUNDS(CATCH));
    add_guest(rig, "Ada");
    peer_hang_up(add_guest(rig, "Bo"));
    begin_round(host);
    Buffer before = saved_room();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_not_equal(try_command(host, CASES[i]), "");
        Buffer after = saved_room();
        if (after.size != before.size || !memory_equal(after.data, before.data, after.size))
            fail_msg("%s changed the room", CASES[i]);
        buffer_free(&after);
    }
    buffer_free(&before);
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_password_is_asked_of_newcomers_alone_and_no_secret_is_saved),
        RIG_TEST(one_browser_is_one_guest_through_a_lock_and_with_a_stale_token),
        RIG_TEST(a_removed_guest_is_in_no_result_and_stays_out_through_a_restart),
        RIG_TEST(a_guest_who_is_readmitted_has_their_name_and_points_again),
        RIG_TEST(a_host_hands_an_absent_guests_place_to_whoever_came_in_their_stead),
        RIG_TEST(names_are_told_apart_and_a_hosts_choice_stays),
        RIG_TEST(leaving_forgets_only_a_guest_who_has_not_played),
        RIG_TEST(a_full_party_has_room_only_in_place_of_a_guest_who_is_long_gone),
        RIG_TEST(a_command_that_is_refused_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
