/* How long a party that nobody is connected to is kept, in the real hub and virtual time. */
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

enum {
    MINUTE_MS = 60 * 1000,
};

TEST(a_deserted_party_stands_still_costs_no_ticks_and_is_kept_for_thirty_minutes)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = rig_join(rig, "a", "'rate':1,'options':{'hosted':true,'intro_seconds':0}");
    peer_send(host, "{'type':'command','command':'start'}");
    rig_run(rig, 4000);
    uint32_t played = world_ticks_played(rig_state(rig, "a"));
    peer_hang_up(host);
    rig_run(rig, 29.9 * MINUTE_MS);
    assert_int_equal(world_ticks_played(rig_state(rig, "a")), played);
    assert_in_range(hub_stats(rig->hub).ticks, 4 * TICKS_PER_SECOND, 7 * TICKS_PER_SECOND);

    Peer *back = rig_open(rig, (SessionDef){.room = "a"});
    peer_send(back, "{'type':'join','token':'%s'}",
              json_string(peer_last(host, "welcome"), "token"));
    assert_string_equal(json_string(peer_last(back, "welcome"), "role"), "player");
    rig_run(rig, 100);
    peer_hang_up(back);
    rig_run(rig, 29.9 * MINUTE_MS);
    assert_non_null(hub_find_room(rig->hub, "a"));
    rig_run(rig, 0.2 * MINUTE_MS);
    assert_null(hub_find_room(rig->hub, "a"));
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_deserted_party_stands_still_costs_no_ticks_and_is_kept_for_thirty_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
