/* What follows from removing a party's guest, in the real hub and virtual time. */
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define HOST "'role':'spectator','options':{'hosted':true}"

TEST(a_restored_party_does_not_wait_for_a_guest_who_was_just_removed)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = rig_join(rig, "a", HOST);
    rig_join(rig, "a", "'browser':'ada'");
    rig_join(rig, "a", "'name':'Rude'");
    peer_send(host, "{'type':'command','command':'start'}");
    peer_send(host, "{'type':'command','command':'kick','guest':2}");
    rig_run(rig, 1000);

    rig = rig_restart(rig, "a");
    Peer *ada = rig_join(rig, "a", "'browser':'ada'");
    rig_run(rig, 500);
    assert_true(cJSON_IsFalse(json_at(peer_last(ada, "party"), "deserted")));
    rig_destroy(rig);
}

TEST(removal_revokes_a_promotion_that_came_before_a_place_was_handed_over)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = rig_join(rig, "a", HOST);
    peer_hang_up(rig_join(rig, "a", "'name':'Cy'"));
    Peer *cy = rig_join(rig, "a", "'name':'Cy'");
    peer_send(host, "{'type':'command','command':'promote','guest':2}");
    peer_send(host, "{'type':'command','command':'hand_over','guest':1,'to':2}");
    rig_run_ticks(rig, 2);
    const cJSON *welcome = peer_last(cy, "welcome");
    assert_int_equal(json_number(welcome, "guest"), 1);

    peer_send(host, "{'type':'command','command':'kick','guest':1}");
    Peer *again = rig_open(rig, (SessionDef){.room = "a"});
    peer_send(again, "{'type':'join','host_token':'%s'}", json_string(welcome, "host_token"));
    assert_string_equal(peer_error(again), "not_host");
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_party_does_not_wait_for_a_guest_who_was_just_removed),
        cmocka_unit_test(removal_revokes_a_promotion_that_came_before_a_place_was_handed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
