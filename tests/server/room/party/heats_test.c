/* A round's heats are played at once, in the real hub and virtual time. */
#include "server/hub/observer.h"
#include "server/room/saving.h"
#include "tests/support/test_party.h"

#define FOURS "{'world':'circles','mode':'catch','seconds':20,'seats':4}"
#define FINAL "{'world':'circles','mode':'catch','seconds':20,'best':2}"

static Rig *rig;
static Peer *host, *guests[MAX_GUESTS + 2];

static void gather(const char *options, int count)
{
    rig = rig_create(DEFAULT_LIMITS);
    host = open_party(rig, options);
    for (int i = 0; i < count; i++)
        guests[i] = join_with(rig, "'rate':1,'browser':'%d'", i);
}

static int tear_down(void **fixture __attribute__((unused)))
{
    rig_destroy(rig);
    return 0;
}

static const cJSON *party_of(const Peer *peer)
{
    return peer_last(peer, "party");
}

static int number_at(const cJSON *json, const char *path)
{
    return (int)json_number(json, path);
}

static int heat_of(const Peer *guest)
{
    return number_at(party_of(guest), "you.heat");
}

static WorldBase *table_of(const Peer *guest)
{
    return table_state(room_table(hub_find_room(rig->hub, "a"), (uint32_t)heat_of(guest) - 1));
}

static void score(const Peer *guest, uint32_t points)
{
    world_add_score(table_of(guest), number_at(welcome_of(guest), "player"), points);
}

static void end_round(void)
{
    command(host, "'skip'");
    party_seen_by(host);
}

TEST(tables_are_even_in_size_and_teams_and_dealt_afresh_and_colours_are_kept)
{
    gather("'teams':2," ROUNDS(CATCH "," CATCH), 70);
    int heats[70], together = 0;
    for (int round = 0; round < 2; round++) {
        begin_round(host);
        assert_number(party_of(host), "heats", 5);
        int sizes[5][2] = {0}, kept = 0;
        for (int i = 0; i < 70; i++) {
            sizes[heat_of(guests[i]) - 1][number_at(party_of(guests[i]), "you.team")]++;
            kept += number_at(welcome_of(guests[i]), "player") == i % MAX_SEATS;
            for (int other = 0; other < i && round == 1; other++)
                together +=
                    heats[i] == heats[other] && heat_of(guests[i]) == heat_of(guests[other]);
        }
        for (int i = 0; i < 70; i++)
            heats[i] = heat_of(guests[i]);
        for (int table = 0; table < 10; table++)
            assert_int_equal(sizes[table / 2][table % 2], 7);
        assert_int_equal(kept, 70);
        end_round();
    }
    assert_in_range(together, 1, 5 * (14 * 13 / 2) / 2);
}

TEST(a_pause_holds_every_table_and_they_all_end_in_one_tick)
{
    gather(ROUNDS(FOURS), 8);
    begin_round(host);
    command(host, "'pause'");
    rig_run(rig, 60000);
    for (int i = 0; i < 8; i++)
        assert_int_equal(table_of(guests[i])->tick, COUNTDOWN_TICKS + 5);
    command(host, "'resume'");
    rig_run(rig, 24000);
    for (int i = 0; i < 8; i++) {
        assert_number(party_of(guests[i]), "result.heat", heat_of(guests[i]));
        assert_length(party_of(guests[i]), "result.places", 4);
    }
}

TEST(whoever_comes_when_all_tables_are_full_gets_a_new_one_that_ends_with_the_others)
{
    gather(ROUNDS(FOURS), 4);
    begin_round(host);
    rig_run(rig, 8000);
    Peer *late[] = {add_guest(rig, "Ada"), add_guest(rig, "Bob")};
    assert_number(party_seen_by(late[0]), "heats", 2);
    assert_int_equal(heat_of(late[1]), 2);
    assert_int_equal(world_ticks_left(table_of(guests[0])),
                     table_of(late[0])->contest.last_tick - table_of(late[0])->tick);
    assert_null(world_check(room_world(hub_find_room(rig->hub, "a")), table_of(late[0])));
    rig_run(rig, 3000);
    score(late[1], 500);
    rig_run(rig, 9000);
    assert_number(party_of(late[1]), "you.points", 100);
    assert_number(party_of(late[0]), "you.points", 20);
}

TEST(whoever_came_too_late_for_a_new_table_takes_a_seat_that_is_freed)
{
    gather(ROUNDS(FOURS), 4);
    begin_round(host);
    rig_run(rig, 17000);
    Peer *late = add_guest(rig, "Ada");
    assert_string_equal(peer_role(late), "spectator");
    command(host, "'kick','guest':1");
    rig_run(rig, 500);
    assert_string_equal(peer_role(late), "player");
}

TEST(tables_that_become_uneven_in_the_intro_are_dealt_again)
{
    gather(ROUNDS(FOURS), 4);
    command(host, "'start'");
    guests[4] = add_guest(rig, "Ada");
    command(host, "'start'");
    party_seen_by(host);
    for (int i = 0; i < 5; i++)
        assert_in_range(table_of(guests[i])->player_count, 2, 3);
}

TEST(a_table_that_ends_early_waits_for_the_others_and_for_its_points)
{
    gather(ROUNDS(FOURS), 8);
    begin_round(host);
    score(guests[0], 500);
    world_finish(table_of(guests[0]));
    rig_run(rig, 1000);
    assert_true(cJSON_IsTrue(json_at(party_of(guests[0]), "heat_over")));
    assert_false(cJSON_HasObjectItem(party_of(guests[0]), "result"));

    char token[TOKEN_SIZE];
    text_copy(token, sizeof token, peer_token(guests[0]));
    rig = rig_restart(rig, "a");
    Peer *back = join_with(rig, "'rate':1,'token':'%s'", token);
    rig_run(rig, 35000);
    assert_number(party_of(back), "you.points", 100);
}

/* A latecomer's table would be of the round's world, and be saved with the size of the room's. */
TEST(a_checkpoint_whose_tables_are_of_another_world_than_its_round_is_refused)
{
    static const char PLANNED[] = "circles\",\"mode\":\"catch",
                      OTHER[] = "breakout\",\"mode\":\"ring";
    gather(ROUNDS(FOURS), 4);
    command(host, "'start'");
    Buffer space = {0};
    RoomImage image = room_save(hub_find_room(rig->hub, "a"), &space);
    uint8_t *planned = memmem(space.data, space.size, PLANNED, strlen(PLANNED));
    assert_non_null(planned);
    memory_copy(planned, OTHER, strlen(OTHER));
    Rig *next = rig_create(DEFAULT_LIMITS);
    bool refused = hub_restore(next->hub, &image, next->now_ms) != NULL;
    rig_destroy(next);
    buffer_free(&space);
    assert_true(refused);
}

TEST(a_final_seats_the_leaders_can_change_the_winner_and_takes_cheers_for_them)
{
    gather(ROUNDS(FOURS "," FINAL), 8);
    begin_round(host);
    Peer *first = guests[0], *second = guests[1];
    for (int i = 1; heat_of(second) == heat_of(first); i++)
        second = guests[i];
    for (int i = 0; i < 8; i++)
        score(guests[i], guests[i] == first ? 9000 : guests[i] == second ? 2000 : 1000);
    end_round();
    assert_number(party_of(first), "you.place", 1);
    assert_number(party_of(second), "you.place", 2);

    begin_round(host);
    for (int i = 0; i < 8; i++)
        assert_string_equal(peer_role(guests[i]),
                            guests[i] == first || guests[i] == second ? "player" : "spectator");
    assert_string_equal(peer_role(add_guest(rig, "Late")), "spectator");
    peer_send(host, "{'type':'cheer','cheer':0,'player':1}");
    rig_run(rig, 1500);
    assert_number(host->snapshot, "fans.1", 1);
    score(second, 500);
    command(host, "'end'");
    assert_number(party_seen_by(second), "you.place", 1);
}

TEST(a_finalist_who_goes_before_play_makes_way_for_the_next_best)
{
    gather(ROUNDS(FOURS "," FINAL), 4);
    begin_round(host);
    for (int i = 0; i < 4; i++)
        score(guests[i], 1000 * (uint32_t)(4 - i));
    end_round();
    command(host, "'start'");
    command(host, "'kick','guest':1");
    peer_send(guests[1], "{'type':'leave'}");
    command(host, "'start'");
    party_seen_by(host);
    assert_string_equal(peer_role(guests[2]), "player");
    assert_string_equal(peer_role(guests[3]), "player");
    assert_string_equal(peer_role(join_with(rig, "'rate':1,'browser':'1'")), "spectator");
}

TEST(whoever_comes_in_the_intro_of_a_final_that_has_room_plays_it)
{
    gather(ROUNDS(FINAL), 1);
    command(host, "'start'");
    Peer *late[] = {add_guest(rig, "Ada"), add_guest(rig, "Bob")};
    command(host, "'start'");
    party_seen_by(host);
    assert_string_equal(peer_role(late[0]), "player");
    assert_string_equal(peer_role(late[1]), "spectator");
}

TEST(a_readmitted_guest_whose_table_has_ended_does_not_play_the_round_again)
{
    gather(ROUNDS(FOURS), 6);
    begin_round(host);
    score(guests[0], 500);
    world_finish(table_of(guests[0]));
    rig_run(rig, 1000);
    command(host, "'kick','guest':1");
    command(host, "'readmit','guest':1");
    Peer *back = join_with(rig, "'rate':1,'browser':'0'");
    assert_string_equal(peer_role(back), "spectator");
    end_round();
    assert_number(party_of(back), "you.points", 100);
}

TEST(a_guest_who_has_lost_their_seat_is_told_no_row_of_a_heat_that_they_are_not_shown)
{
    gather(ROUNDS(FOURS), 6);
    begin_round(host);
    int index = 0;
    while (heat_of(guests[index]) != 2)
        index++;
    end_round();
    peer_send(host, "{'type':'command','command':'kick','guest':%d}", index + 1);
    peer_send(host, "{'type':'command','command':'readmit','guest':%d}", index + 1);
    Peer *back = join_with(rig, "'rate':1,'browser':'%d'", index);
    assert_number(party_seen_by(back), "result.heat", 1);
    assert_false(cJSON_HasObjectItem(json_at(party_of(back), "you"), "result"));
}

TEST(the_scores_of_both_halves_of_a_handed_over_place_break_its_ties)
{
    gather(ROUNDS(FOURS "," FOURS), 2);
    begin_round(host);
    score(guests[0], 2000);
    score(guests[1], 1000);
    end_round();
    peer_send(guests[0], "{'type':'leave'}");
    Peer *anew = add_guest(rig, "Anew");
    begin_round(host);
    score(anew, 1000);
    score(guests[1], 1100);
    end_round();
    command(host, "'hand_over','guest':1,'to':3");
    command(host, "'end'");
    assert_text(party_seen_by(host), "tiebreak", "score");
    assert_number(party_of(anew), "you.place", 1);
}

TEST(a_podium_has_one_winner_and_says_what_broke_the_tie)
{
    for (uint32_t lead = 0; lead < 2; lead++) {
        gather(ROUNDS(FOURS), 8);
        begin_round(host);
        bool has_winner[3] = {0};
        for (int i = 0; i < 8; i++) {
            int heat = heat_of(guests[i]);
            score(guests[i], has_winner[heat] ? 1000 : 2000 + lead * 1000 * (uint32_t)heat);
            has_winner[heat] = true;
        }
        command(host, "'end'");
        const cJSON *podium = party_seen_by(host);
        assert_text(podium, "tiebreak", lead ? "score" : "lot");
        assert_number(podium, "guests.1.points", json_number(podium, "guests.0.points"));
        assert_number(podium, "guests.1.place", 2);
        if (lead == 0)
            rig_destroy(rig);
    }
}

TEST(the_default_party_is_as_long_for_a_crowd_and_then_ends_on_a_final)
{
    gather("'voting':true", 8);
    const cJSON *small = party_seen_by(host);
    int last = number_at(small, "rounds") - 1;
    assert_false(cJSON_HasObjectItem(cJSON_GetArrayItem(json_at(small, "plan"), last), "best"));
    command(host, "'start'");
    for (int i = 0; i < 40; i++)
        join_with(rig, "'rate':1");
    const cJSON *large = party_seen_by(host);
    assert_number(cJSON_GetArrayItem(json_at(large, "plan"), last), "best", 8);
    assert_number(large, "total_seconds", json_number(small, "total_seconds"));
}

TEST(a_host_picks_the_table_that_spectators_see)
{
    gather(ROUNDS(FOURS), 8);
    begin_round(host);
    Peer *watcher = join_with(rig, "'role':'spectator'");
    assert_string_equal(try_command(host, "'feature','heat':3"), "bad_command");
    command(host, "'feature','heat':2");
    assert_number(party_seen_by(watcher), "heat", 2);
    assert_number(peer_last(watcher, "roster"), "heat", 2);
    for (int i = 0; i < 8; i++)
        score(guests[i], 1000 * (uint32_t)heat_of(guests[i]));
    rig_run(rig, 500);
    assert_in_range(json_number(watcher->snapshot, "state.players.0.score"), 2000, 2999);
}

TEST(whoever_finds_the_party_full_is_told_so_and_gets_the_next_free_place)
{
    gather(ROUNDS(CATCH), 0);
    for (int i = 0; i < MAX_GUESTS; i++) {
        guests[i] =
            rig_join_binary(rig, "a", "'rate':1,'knows':['party','circles/catch'],'name':'Sam'");
        guests[i]->blind = true;
    }
    assert_string_equal(peer_error(add_guest(rig, "Ada")), "room_full");
    Peer *next = join_with(rig, "'rate':1,'wait':true"),
         *last = join_with(rig, "'rate':1,'wait':true");
    command(host, "'start'");
    rig_run(rig, 1000);
    assert_number(party_of(host), "count", MAX_GUESTS);
    assert_number(party_of(last), "you.queue_place", 2);
    assert_text(party_of(guests[MAX_GUESTS - 1]), "you.name", "Sam 1024");
    for (int i = 0; i < MAX_GUESTS; i++)
        assert_string_equal(peer_role(guests[i]), "player");

    peer_send(guests[5], "{'type':'leave'}");
    rig_run(rig, 5000);
    assert_string_equal(peer_role(next), "player");
    assert_text(welcome_of(next), "reason", "admitted");
    assert_number(party_of(last), "you.queue_place", 1);
}

/* Each of a name's characters takes two or four bytes in a message. */
TEST(the_hosts_message_holds_a_full_party_and_queue_of_long_names_and_shows_a_rename_at_once)
{
    Limits limits = DEFAULT_LIMITS;
    limits.name_characters = MAX_NAME_CHARACTERS;
    rig = rig_create(limits);
    host = open_party(rig, "'teams':2," ROUNDS(CATCH));
    char name[NAME_SIZE];
    Text text = TEXT_IN(name);
    for (int i = 0; i < MAX_NAME_CHARACTERS; i++)
        text_add(&text, i < 31 ? "\\\\" : "\U0001F600");
    for (int i = 0; i < 2 * MAX_GUESTS; i++) {
        char keys[512];
        snprintf(keys, sizeof keys,
                 "'rate':1,'wait':true,'knows':['party','circles/catch'],'name':'%s'", name);
        rig_join_binary(rig, "a", keys)->blind = true;
    }
    for (int i = 1; i <= 64; i++)
        peer_send(host, "{'type':'command','command':'kick','guest':%d}", MAX_GUESTS + i);
    command(host, "'start'");
    command(host, "'end'");
    rig_run(rig, 1000);
    assert_length(party_of(host), "guests", MAX_GUESTS);
    assert_length(party_of(host), "others", 64);
    assert_length(party_of(host), "older_others", MAX_GUESTS - 2 * 64);
    assert_number(party_of(host), "older_others.0.0", MAX_GUESTS + 65);
    char *message = cJSON_PrintUnformatted(party_of(host));
    size_t size = strlen(message);
    free(message);
    assert_in_range(size, 1, MAX_SERVER_MESSAGE);

    command(host, "'rename','guest':1,'name':'Ada'");
    assert_text(party_seen_by(host), "guests.0.name", "Ada");
}

#define CASE(name) cmocka_unit_test_teardown(name, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(tables_are_even_in_size_and_teams_and_dealt_afresh_and_colours_are_kept),
        CASE(a_pause_holds_every_table_and_they_all_end_in_one_tick),
        CASE(whoever_comes_when_all_tables_are_full_gets_a_new_one_that_ends_with_the_others),
        CASE(whoever_came_too_late_for_a_new_table_takes_a_seat_that_is_freed),
        CASE(tables_that_become_uneven_in_the_intro_are_dealt_again),
        CASE(a_table_that_ends_early_waits_for_the_others_and_for_its_points),
        CASE(a_checkpoint_whose_tables_are_of_another_world_than_its_round_is_refused),
        CASE(a_final_seats_the_leaders_can_change_the_winner_and_takes_cheers_for_them),
        CASE(a_finalist_who_goes_before_play_makes_way_for_the_next_best),
        CASE(whoever_comes_in_the_intro_of_a_final_that_has_room_plays_it),
        CASE(a_readmitted_guest_whose_table_has_ended_does_not_play_the_round_again),
        CASE(a_guest_who_has_lost_their_seat_is_told_no_row_of_a_heat_that_they_are_not_shown),
        CASE(the_scores_of_both_halves_of_a_handed_over_place_break_its_ties),
        CASE(a_podium_has_one_winner_and_says_what_broke_the_tie),
        CASE(the_default_party_is_as_long_for_a_crowd_and_then_ends_on_a_final),
        CASE(a_host_picks_the_table_that_spectators_see),
        CASE(whoever_finds_the_party_full_is_told_so_and_gets_the_next_free_place),
        CASE(
            the_hosts_message_holds_a_full_party_and_queue_of_long_names_and_shows_a_rename_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
