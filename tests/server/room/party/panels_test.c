/* A round that is one game at many tables, in the real hub and virtual time. */
#include "common/worlds/breakout/mural/wall.h"
#include "server/hub/observer.h"
#include "server/room/saving.h"
#include "tests/support/test_party.h"

#define MURAL(seconds) "{'world':'breakout','mode':'mural','seconds':" #seconds "}"

enum {
    CROWD = 40,
};

static Rig *rig;
static Peer *host, *guests[2 * CROWD];

static void add_guests(int first, int end)
{
    for (int i = first; i < end; i++)
        guests[i] = join_with(rig, "'rate':1,'browser':'%d'", i);
}

static void gather(const char *options, int count)
{
    rig = rig_create(DEFAULT_LIMITS);
    host = open_party(rig, options);
    add_guests(0, count);
}

static int tear_down(void **fixture __attribute__((unused)))
{
    rig_destroy(rig);
    return 0;
}

static Room *room(void)
{
    return hub_find_room(rig->hub, "a");
}

static uint32_t number_at(const cJSON *json, const char *path)
{
    return (uint32_t)json_number(json, path);
}

static uint32_t told(const Peer *peer, const char *path)
{
    return number_at(peer_last(peer, "party"), path);
}

static Mural *panel_of(const Peer *guest)
{
    return (Mural *)table_state(room_table(room(), told(guest, "you.panel")));
}

static void score(const Peer *guest, uint32_t points)
{
    world_add_score(panel_of(guest), (int)number_at(welcome_of(guest), "player"), points);
}

TEST(places_and_points_are_among_all_the_panels_and_a_new_name_reaches_the_leaders)
{
    gather(ROUNDS(MURAL(60)), CROWD + 1);
    begin_round(host);
    for (uint32_t i = 0; i <= CROWD; i++)
        score(guests[i], 100 * (i == 1 ? 2 : i));
    command(host, "'skip'");
    command(host, "'rename','guest':41,'name':'Ada'");
    assert_number(party_seen_by(host), "result.players", CROWD + 1);
    assert_length(peer_last(host, "party"), "result.places", MAX_SEATS);
    assert_text(peer_last(guests[0], "party"), "result.places.0.name", "Ada");
    for (uint32_t i = 0; i <= CROWD; i++) {
        bool is_tied = i == 1 || i == 2;
        assert_int_equal(told(guests[i], "you.result.place"), CROWD + 1 - (is_tied ? 2 : i));
        assert_int_equal(told(guests[i], "you.points"), is_tied ? 23 : 20 + 2 * i);
    }
}

TEST(a_wall_that_is_skipped_in_its_finale_counts_as_won)
{
    gather(ROUNDS(MURAL(60)), CROWD);
    begin_round(host);
    ((Mural *)table_state(room_table(room(), 0)))->falls_at = 1;
    command(host, "'skip'");
    const cJSON *result = cJSON_GetObjectItemCaseSensitive(party_seen_by(host), "result");
    assert_true(cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(result, "won")));
    assert_false(cJSON_HasObjectItem(result, "abandoned"));
}

TEST(nobody_is_told_to_wait_for_other_tables_when_a_wall_ends)
{
    gather(ROUNDS(MURAL(5)), CROWD);
    begin_round(host);
    /* Its panel's end is then final later than the map's. */
    peer_send(guests[0], "{'type':'input','move':1,'tick':%d}", (int)room_tick(room()) + 2);
    while (strcmp(json_string(peer_last(guests[0], "party"), "phase"), "playing") == 0) {
        assert_false(cJSON_HasObjectItem(peer_last(guests[0], "party"), "heat_over"));
        rig_run_ticks(rig, 1);
    }
}

TEST(the_teams_have_bands_of_the_wall_from_left_to_right)
{
    gather("'teams':4," ROUNDS(MURAL(60)), 2 * CROWD);
    begin_round(host);
    uint32_t least[MAX_TEAMS] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX},
             most[MAX_TEAMS] = {0};
    for (int i = 0; i < 2 * CROWD; i++) {
        const Mural *panel = panel_of(guests[i]);
        int seat = (int)number_at(welcome_of(guests[i]), "player"), team = world_team(panel, seat);
        uint32_t column =
            mural_cell_on_wall(panel, mural_paddle_of(panel, seat)->cell) / panel->wall_rows;
        least[team] = column < least[team] ? column : least[team];
        most[team] = column > most[team] ? column : most[team];
    }
    for (int team = 1; team < MAX_TEAMS; team++)
        assert_in_range(most[team - 1], least[team] - 1, least[team] + 1);
}

TEST(a_wall_has_seats_for_those_who_were_briefly_away_when_it_was_dealt)
{
    gather(ROUNDS(MURAL(60)), CROWD);
    for (int i = 30; i < CROWD; i++)
        peer_hang_up(guests[i]);
    begin_round(host);
    add_guests(30, CROWD);
    party_seen_by(host);
    for (int i = 0; i < CROWD; i++)
        assert_string_equal(peer_role(guests[i]), "player");
}

TEST(a_wall_is_dealt_again_for_those_who_come_or_go_in_the_intro)
{
    gather(ROUNDS(MURAL(60) "," MURAL(60)), 10);
    command(host, "'start'");
    add_guests(10, 2 * CROWD);
    command(host, "'start'");
    assert_number(party_seen_by(host), "panels", mural_table_count(2 * CROWD) - 1);
    for (int i = 0; i < 2 * CROWD; i++)
        assert_string_equal(peer_role(guests[i]), "player");

    command(host, "'skip'");
    command(host, "'start'");
    for (int i = 10; i < 2 * CROWD; i++)
        peer_send(guests[i], "{'type':'leave'}");
    command(host, "'start'");
    assert_false(cJSON_HasObjectItem(party_seen_by(host), "panels"));
    rig_run(rig, 2000);
    assert_length(peer_last(host, "roster"), "players", 10);
}

TEST(a_panel_is_no_heat_that_a_host_could_feature)
{
    gather(ROUNDS(MURAL(60)), CROWD);
    begin_round(host);
    assert_string_equal(try_command(host, "'feature','heat':2"), "bad_command");
    command(host, "'feature','heat':1");
    rig_run(rig, 1100);
    assert_number(host->snapshot, "state.panel", 0);
}

/* Restores a copy of the room, after `damage` has had the states of its tables. */
static const char *restore_after(void (*damage)(Mural *states))
{
    Buffer space = {0};
    RoomImage image = room_save(room(), &space);
    damage((Mural *)space.data);
    Rig *next = rig_create(DEFAULT_LIMITS);
    const char *fault = hub_restore(next->hub, &image, next->now_ms);
    rig_destroy(next);
    buffer_free(&space);
    return fault;
}

static void do_nothing(Mural *states __attribute__((unused)))
{
}

static void put_a_panel_ahead(Mural *states)
{
    states[2].base.tick++;
}

static void make_it_a_map(Mural *states)
{
    room_world(room())->panels->divide(states, CROWD, 0);
}

TEST(a_checkpoint_whose_panels_are_out_of_step_is_refused)
{
    gather(ROUNDS(MURAL(60)), CROWD);
    begin_round(host);
    assert_null(restore_after(do_nothing));
    assert_non_null(restore_after(put_a_panel_ahead));
}

TEST(so_is_one_whose_only_table_has_no_place_for_a_player)
{
    rig = rig_create(DEFAULT_LIMITS);
    join_with(rig, "'role':'spectator','world':'breakout','options':{'mode':'mural'}");
    assert_null(restore_after(do_nothing));
    assert_non_null(restore_after(make_it_a_map));
}

static double paddle_seen_by(const Peer *guest)
{
    const cJSON *paddle;
    cJSON_ArrayForEach(paddle, json_at(guest->snapshot, "state.paddles"))
    {
        if (number_at(paddle, "player") == number_at(welcome_of(guest), "player"))
            return json_number(paddle, "x");
    }
    fail_msg("the player's state lacks their paddle");
    return 0;
}

TEST(in_json_a_player_is_sent_their_panel_and_steers_by_move_or_target)
{
    gather(ROUNDS(MURAL(60)), CROWD);
    begin_round(host);
    double middles[CROWD];
    for (int i = 0; i < CROWD; i++) {
        assert_number(guests[i]->snapshot, "state.panel", told(guests[i], "you.panel"));
        middles[i] = paddle_seen_by(guests[i]);
        if (i % 2 == 0)
            peer_send(guests[i], "{'type':'input','move':-1}");
        else
            peer_send(guests[i], "{'type':'input','target':%f}", middles[i] + 5);
    }
    rig_run(rig, 2000);
    double leftmost = MURAL_PADDLE_REACH - MURAL_CELL_WIDTH / 2.0;
    for (int i = 0; i < CROWD; i++)
        assert_near(paddle_seen_by(guests[i]) - middles[i], i % 2 == 0 ? leftmost : 5, 0);
}

/* By id: the panel in whose `balls` it is, as the guests are shown a paused wall; or 0. */
static void find_balls(uint32_t panels[MURAL_MAX_WALL_CELLS])
{
    command(host, "'pause'");
    rig_run(rig, 1100);
    for (int i = 0; i < CROWD; i++) {
        uint32_t panel = number_at(guests[i]->snapshot, "state.panel");
        const cJSON *ball;
        cJSON_ArrayForEach(ball, json_at(guests[i]->snapshot, "state.balls"))
        {
            uint32_t id = number_at(ball, "id");
            assert_in_range(id, 1, MURAL_MAX_WALL_CELLS - 1);
            assert_true(panels[id] == 0 || panels[id] == panel);
            panels[id] = panel;
        }
    }
    command(host, "'resume'");
}

TEST(in_json_a_ball_is_at_one_panel_and_keeps_its_id_at_the_next)
{
    gather(ROUNDS(MURAL(10)), CROWD);
    begin_round(host);
    uint32_t before[MURAL_MAX_WALL_CELLS] = {0}, after[MURAL_MAX_WALL_CELLS] = {0}, moved = 0;
    rig_run(rig, 3000);
    find_balls(before);
    rig_run(rig, 6000);
    find_balls(after);
    for (uint32_t id = 0; id < MURAL_MAX_WALL_CELLS; id++)
        moved += before[id] != 0 && after[id] != 0 && before[id] != after[id];
    assert_true(moved > 0);
}

#define CASE(name) cmocka_unit_test_teardown(name, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(places_and_points_are_among_all_the_panels_and_a_new_name_reaches_the_leaders),
        CASE(a_wall_that_is_skipped_in_its_finale_counts_as_won),
        CASE(nobody_is_told_to_wait_for_other_tables_when_a_wall_ends),
        CASE(the_teams_have_bands_of_the_wall_from_left_to_right),
        CASE(a_wall_has_seats_for_those_who_were_briefly_away_when_it_was_dealt),
        CASE(a_wall_is_dealt_again_for_those_who_come_or_go_in_the_intro),
        CASE(a_panel_is_no_heat_that_a_host_could_feature),
        CASE(a_checkpoint_whose_panels_are_out_of_step_is_refused),
        CASE(so_is_one_whose_only_table_has_no_place_for_a_player),
        CASE(in_json_a_player_is_sent_their_panel_and_steers_by_move_or_target),
        CASE(in_json_a_ball_is_at_one_panel_and_keeps_its_id_at_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
