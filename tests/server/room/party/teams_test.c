/* A party's guests know their team, in the real hub and virtual time. */
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define HOST(options) \
    "'role':'spectator','options':{'hosted':true,'intro_seconds':0,'result_seconds':0," options "}"
#define CATCH "'rounds':[{'world':'circles','mode':'catch','seconds':5,'seats':3}]"

TEST(a_guest_who_is_moved_to_another_team_at_play_again_is_told_so)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = rig_join(rig, "a", HOST("'teams':2," CATCH));
    rig_join(rig, "a", "");
    Peer *leaver = rig_join(rig, "a", "");
    Peer *moved = rig_join(rig, "a", "");
    peer_send(host, "{'type':'command','command':'start'}");
    peer_send(host, "{'type':'command','command':'end'}");
    peer_send(leaver, "{'type':'leave'}");
    rig_run(rig, 500);
    assert_int_equal(json_number(peer_last(moved, "party"), "you.team"), 0);

    peer_send(host, "{'type':'command','command':'start'}");
    rig_run(rig, 500);
    assert_int_equal(json_number(peer_last(moved, "party"), "you.team"), 1);
    assert_string_equal(json_string(peer_last(moved, "welcome"), "reason"), "team");
    rig_destroy(rig);
}

TEST(so_is_one_who_joins_again_in_the_tick_of_the_move)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = rig_join(rig, "a", HOST("'teams':2"));
    rig_join(rig, "a", "");
    rig_join(rig, "a", "");
    Peer *moved = rig_join(rig, "a", "");
    peer_send(host, "{'type':'command','command':'configure','options':{" CATCH "}}");
    peer_send(host, "{'type':'command','command':'kick','guest':2}");
    peer_send(moved, "{'type':'join','name':'Ada'}");
    assert_string_equal(json_string(peer_last(moved, "welcome"), "reason"), "team");
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guest_who_is_moved_to_another_team_at_play_again_is_told_so),
        cmocka_unit_test(so_is_one_who_joins_again_in_the_tick_of_the_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
