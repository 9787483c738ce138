/* A podium's awards follow from the results, in the real hub and virtual time. */
#include "common/worlds/breakout/ring/state.h"
#include "tests/support/test_party.h"

#define RING "{'world':'breakout','mode':'ring','seconds':600}"

static const cJSON *award_named(const cJSON *party, const char *name)
{
    const cJSON *award;
    cJSON_ArrayForEach(award, cJSON_GetObjectItem(party, "awards"))
    {
        if (string_equal(json_string(award, "award"), name))
            return award;
    }
    return NULL;
}

static uint32_t own_saves(Peer *guest)
{
    return (uint32_t)json_number(party_seen_by(guest), "you.result.tallies.saves");
}

/* A second at a time, as a game would. */
static void add_saves(Peer *guest, int hundreds)
{
    for (int i = 0; i < hundreds; i++) {
        Ring *game = rig_state(guest->rig, "a");
        game->guards[world_player_index(game, (int)json_number(welcome_of(guest), "player"))]
            .saves += 100;
        rig_run_ticks(guest->rig, TICKS_PER_SECOND);
    }
}

TEST(most_saves_adds_up_the_rounds_results_past_a_counter_that_wraps_and_a_restart)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    Peer *host = open_party(rig, ROUNDS(RING "," RING));
    Peer *ada = add_guest(rig, "Ada"), *bo = add_guest(rig, "Bo");
    begin_round(host);
    add_saves(ada, 4);
    add_saves(bo, 3);
    command(host, "'skip'");
    uint32_t saves = own_saves(bo);
    assert_in_range(saves, 300, 320);
    assert_null(award_named(party_seen_by(host), "saves"));
    begin_round(host);
    add_saves(bo, 3);

    char key[TOKEN_SIZE];
    text_copy(key, sizeof key, json_string(welcome_of(host), "host_token"));
    rig = rig_restart(rig, "a");
    host = join_with(rig, "'role':'spectator','host_token':'%s'", key);
    add_guest(rig, "Ada");
    bo = add_guest(rig, "Bo");
    command(host, "'skip'");
    saves += own_saves(bo);
    command(host, "'start'");
    const cJSON *award = award_named(party_seen_by(bo), "saves");
    assert_in_range(saves, 600, 640);
    assert_number(award, "value", saves);
    assert_text(award, "title", "Most saves");
    assert_length(award, "guests", 1);
    assert_text(award, "guests.0.name", "Bo");
    rig_destroy(rig);
}

/* Each row has the guests' scores in one round. Gives the podium's `party`. */
static const cJSON *play_rounds(Rig *rig, const uint32_t scores[3][4])
{
    Peer *host = open_party(rig, ROUNDS(CATCH "," CATCH "," CATCH));
    Peer *guests[] = {add_guest(rig, "Ada"), add_guest(rig, "Bo"), add_guest(rig, "Cy"),
                      add_guest(rig, "Di")};
    for (int round = 0; round < 3; round++) {
        begin_round(host);
        for (size_t i = 0; i < COUNT_OF(guests); i++)
            add_score(guests[i], 100 * scores[round][i]);
        command(host, "'skip'");
    }
    command(host, "'start'");
    return party_seen_by(host);
}

TEST(the_best_comeback_is_the_longest_climb_to_a_final_place)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    const cJSON *party =
        play_rounds(rig, (const uint32_t[3][4]){{4, 3, 2, 1}, {1, 3, 2, 4}, {1, 2, 3, 9}});
    assert_text(party, "guests.0.name", "Di");
    assert_length(party, "awards", 1);
    assert_number(award_named(party, "comeback"), "value", 3);
    assert_text(award_named(party, "comeback"), "guests.0.name", "Di");
    rig_destroy(rig);
}

TEST(an_award_that_nobody_earned_is_not_given)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    const cJSON *party =
        play_rounds(rig, (const uint32_t[3][4]){{4, 3, 2, 1}, {4, 3, 2, 1}, {4, 3, 2, 1}});
    assert_text(party, "phase", "finished");
    assert_false(cJSON_HasObjectItem(party, "awards"));
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            most_saves_adds_up_the_rounds_results_past_a_counter_that_wraps_and_a_restart),
        cmocka_unit_test(the_best_comeback_is_the_longest_climb_to_a_final_place),
        cmocka_unit_test(an_award_that_nobody_earned_is_not_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
