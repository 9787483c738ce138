/* Cheers and votes, as an owner and a mirror count them. */
#include "server/audience/tally.h"
#include "tests/support/test.h"

#include <string.h>

TEST(five_cheers_a_second_count)
{
    RoomTally tally = {0};
    TallyVoice voice = {0};
    for (int ms = 0; ms < 10000; ms++)
        tally_cheer(&tally, &voice, (CheerMessage){.kind = 2}, 5000 + ms);
    assert_in_range(tally.cheers[2], 50, 55);
    assert_false(tally_cheer(&tally, &voice, (CheerMessage){.kind = CHEER_KINDS}, 99999));
}

TEST(a_connection_has_one_vote_also_on_a_mirror)
{
    RoomTally owner = {0};
    RoomTally shown = {0};
    RoomTally share = {0};
    TallyVoice here = {0};
    TallyVoice there = {0};
    uint8_t buffer[MAX_TALLY_NOTE];
    assert_false(tally_vote(&owner, &here, 1));
    tally_open_ballot(&owner, (Ballot){.number = 1, .rounds = 3});
    assert_true(tally_read_note(&shown, tally_write_note(&owner, buffer)));
    tally_follow_ballot(&share, &shown);
    for (uint32_t round = 1; round <= 4; round++) {
        tally_vote(&owner, &here, round);
        tally_vote(&share, &there, 4 - round);
        tally_cheer(&share, &there, (CheerMessage){.kind = 0}, 0);
        tally_add_share(&owner, tally_take_share(&share, buffer));
    }
    assert_int_equal(tally_take_share(&share, buffer).size, 0);
    char json[128];
    Text text = TEXT_IN(json);
    tally_write_json(&owner, &text);
    assert_string_equal(json, ",\"cheers\":[4,0,0,0,0,0],\"votes\":[1,0,1]");

    tally_open_ballot(&owner, (Ballot){.number = 2, .rounds = 3});
    assert_false(tally_withdraw(&owner, &here));
    tally_vote(&share, &there, 2);
    tally_add_share(&owner, tally_take_share(&share, buffer));
    assert_int_equal(owner.votes[0] + owner.votes[1] + owner.votes[2], 0);
}

TEST(the_largest_tally_fits_its_note)
{
    RoomTally tally;
    RoomTally read;
    memset(&tally, 0xff, sizeof tally);
    tally.rounds = MAX_ROUNDS;
    tally.finalists = MAX_SEATS;
    uint8_t buffer[MAX_TALLY_NOTE];
    assert_true(tally_read_note(&read, tally_write_note(&tally, buffer)));
    assert_memory_equal(&read, &tally, sizeof tally);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_cheers_a_second_count),
        cmocka_unit_test(a_connection_has_one_vote_also_on_a_mirror),
        cmocka_unit_test(the_largest_tally_fits_its_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
