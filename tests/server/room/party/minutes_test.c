/* A party ends within its `minutes`, in the real hub and virtual time. */
#include "common/worlds.h"
#include "server/room/party/plan.h"
#include "tests/support/test_party.h"

static Peer *open_timed_party(Rig *rig, int minutes, const char *more)
{
    return join_with(rig, "'role':'spectator','rate':1,'options':{'hosted':true,'minutes':%d%s}",
                     minutes, more);
}

static void add_crowd(Rig *rig, int guests)
{
    char keys[512];
    Text text = TEXT_IN(keys);
    text_add(&text, "'rate':1,'knows':['party'");
    for (const World *const *world = WORLDS; *world != NULL; world++) {
        text_add(&text, ",'");
        text_add(&text, (*world)->name);
        text_add(&text, "/");
        text_add(&text, (*world)->mode);
        text_add(&text, "'");
    }
    text_add(&text, "]");
    for (int i = 0; i < guests; i++)
        rig_join_binary(rig, "a", keys)->blind = true;
}

/* From Start to the podium. */
static double seconds_taken(Peer *host)
{
    double start_ms = host->rig->now_ms;
    command(host, "'start'");
    while (!string_equal(json_string(party_seen_by(host), "phase"), "finished"))
        assert_true(host->rig->now_ms - start_ms < 3600 * 1000);
    return (host->rig->now_ms - start_ms) / 1000;
}

TEST(a_party_fills_its_minutes_and_leaves_time_for_the_podium_whatever_the_crowd)
{
    static const struct {
        int minutes, guests;
        bool has_final;
    } PARTIES[] = {{1, 1, false}, {2, 40, false}, {3, 70, true},
                   {6, 3, false}, {6, 34, true},  {10, 2, false}};
    for (size_t i = 0; i < COUNT_OF(PARTIES); i++) {
        Rig *rig = rig_create(DEFAULT_LIMITS);
        Peer *host = open_timed_party(rig, PARTIES[i].minutes, "");
        add_crowd(rig, PARTIES[i].guests);
        double spare = 60 * PARTIES[i].minutes - seconds_taken(host);
        assert_in_range(spare, PODIUM_SECONDS, 30);
        assert_int_equal(cJSON_HasObjectItem(peer_last(host, "party"), "best"),
                         PARTIES[i].has_final);
        rig_destroy(rig);
    }
}

TEST(every_length_is_planned_to_fit_with_rounds_worth_playing)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_timed_party(rig, 1, "");
    for (int minutes = 2; minutes <= MAX_MINUTES; minutes++) {
        peer_send(host, "{'type':'command','command':'configure','options':{'minutes':%d}}",
                  minutes);
        const cJSON *party = party_seen_by(host), *round;
        assert_in_range(60 * minutes - json_number(party, "total_seconds"), PODIUM_SECONDS, 60);
        cJSON_ArrayForEach(round, json_at(party, "plan"))
            assert_in_range(json_number(round, "seconds"), 30, 200);
    }
    rig_destroy(rig);
}

TEST(chosen_rounds_are_shortened_in_proportion_and_never_lengthened)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_timed_party(
        rig, 20, "," ROUNDS("{'world':'circles','mode':'catch','seconds':305}," CLASSIC));
    assert_number(party_seen_by(host), "plan.0.seconds", 305);
    command(host, "'configure','options':{'minutes':2}");
    const cJSON *party = party_seen_by(host);
    assert_number(party, "plan.0.seconds", 23);
    assert_number(party, "plan.1.seconds", 40);
    add_crowd(rig, 2);
    assert_true(seconds_taken(host) <= 120 - PODIUM_SECONDS);
    rig_destroy(rig);
}

TEST(minutes_that_cannot_be_kept_are_refused)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    assert_string_equal(peer_error(open_timed_party(rig, 61, "")), "bad_message");
    assert_string_equal(peer_error(open_timed_party(rig, 1, ",'intro_seconds':60")), "bad_message");
    assert_string_equal(peer_error(open_timed_party(rig, 1, "," ROUNDS(CATCH "," CATCH))),
                        "bad_message");
    rig_destroy(rig);
}

TEST(the_minutes_are_set_once_a_party_has_begun_and_outlast_a_restart)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_timed_party(rig, 6, "");
    add_guest(rig, "Ada");
    command(host, "'start'");
    double total = json_number(party_seen_by(host), "total_seconds");
    assert_string_equal(try_command(host, "'configure','options':{'minutes':9}"), "bad_command");
    assert_string_equal(try_command(host, "'configure','options':{'intro_seconds':30}"),
                        "bad_command");
    command(host, "'configure','options':{'minutes':6,'title':'Later'}");

    rig = rig_restart(rig, "a");
    const cJSON *party = party_seen_by(add_guest(rig, "Ada"));
    assert_number(party, "minutes", 6);
    assert_number(party, "total_seconds", total);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_party_fills_its_minutes_and_leaves_time_for_the_podium_whatever_the_crowd),
        cmocka_unit_test(every_length_is_planned_to_fit_with_rounds_worth_playing),
        cmocka_unit_test(chosen_rounds_are_shortened_in_proportion_and_never_lengthened),
        cmocka_unit_test(minutes_that_cannot_be_kept_are_refused),
        cmocka_unit_test(the_minutes_are_set_once_a_party_has_begun_and_outlast_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
