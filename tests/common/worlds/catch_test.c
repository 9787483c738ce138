/* The rules of Catch, one at a time. */
#include "tests/support/test.h"

#include "common/arena.h"
#include "common/setup.h"
#include "common/worlds/circles/catch/catch.h"
#include "common/worlds/circles/catch/flight.h"
#include "common/worlds/circles/catch/scene/scene.h"
#include "common/worlds/circles/motion.h"

static const World *const WORLD = &CATCH_WORLD;
static const Vec2 FAR_CORNER = {-200, -140};

static Catch game;

static void deal(uint32_t seed, int players, uint32_t teams)
{
    world_deal(WORLD, &game, seed, (Bytes){0}, &(Setup){.seconds = 90, .teams = teams});
    for (int player = 0; player < players; player++)
        world_join(WORLD, &game, player);
}

static void run(int ticks)
{
    for (int tick = 0; tick < ticks; tick++)
        world_step(WORLD, &game, (Bytes){0});
}

/* Steps with only the circles that a test has added. */
static void play(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        uint32_t first_new = game.next_id;
        run(1);
        while (game.circle_count > 0 && game.circles[game.circle_count - 1].id >= first_new)
            game.circle_count--;
    }
}

/* Play has begun on an empty sheet: the lines are out of the way, and the basket stands still. */
static void stage(uint32_t teams)
{
    deal(1, 2, teams);
    run(COUNTDOWN_TICKS);
    game.circle_count = 0;
    game.lines[0].centre = grid_point(FAR_CORNER, 1);
    game.lines[1].centre = grid_point(vec2(-FAR_CORNER.x, FAR_CORNER.y), 1);
    game.baskets[0].centre = grid_point(vec2(100, 0), 1);
    game.baskets[0].velocity = (GridPoint){0};
}

static CatchCircle *add_circle(double x, double y, int owner)
{
    game.circles[game.circle_count] = (CatchCircle){
        .id = game.next_id++, .centre = grid_point(vec2(x, y), 1), .owner = (int8_t)owner};
    return &game.circles[game.circle_count++];
}

static void lead(int player, Vec2 from, Vec2 to)
{
    game.lines[player].centre = grid_point(from, 1);
    world_set_input(&game, player, catch_lead_to(to));
}

static uint32_t score(int player)
{
    return world_player(&game, player)->score;
}

TEST(a_line_goes_to_its_pointer_at_a_bounded_speed_and_turns_square_to_its_course)
{
    stage(0);
    lead(0, vec2(0, 0), vec2(-90, 120));
    play(20);
    assert_near(vec2_length(grid_vec2(game.lines[0].centre)), 20 * CATCH_LINE_SPEED, 0.5);
    assert_near(vec2_dot(trig_direction(catch_line_angle(&game.lines[0])), vec2(-0.6, 0.8)), 0,
                0.04);
    play(100);
    assert_near(vec2_distance(grid_vec2(game.lines[0].centre), vec2(-90, 120)), 0, 0.5);
}

TEST(keys_are_as_fast_as_a_pointer_and_no_faster_on_a_slant)
{
    stage(0);
    world_set_input(&game, 0, (Input){.move = 1, .move_y = 1});
    play(20);
    assert_near(vec2_distance(grid_vec2(game.lines[0].centre), FAR_CORNER), 20 * CATCH_LINE_SPEED,
                1);
}

TEST(a_line_at_rest_bounces_a_circle_as_the_base_rules_do)
{
    stage(0);
    game.lines[0] = (CatchLine){.angle = 20};
    CatchCircle *circle = add_circle(3, -6, CIRCLES_NOBODY);
    circle->kick = grid_point(vec2(0.5, 3), 0.25);
    circle->tick = game.base.tick - CATCH_FLIGHT_TICKS / 4;
    Circle base = {.velocity = catch_circle_velocity(circle, game.base.tick + 1)};
    base.centre = vec2_add(grid_vec2(circle->centre), base.velocity);
    play(1);

    CirclesLine line = {.length = CATCH_LINE_LENGTH, .angle = catch_line_angle(&game.lines[0])};
    circles_bounce(&base, circles_segment(&line));
    assert_int_equal(circle->owner, 0);
    assert_near(vec2_distance(grid_vec2(circle->centre), base.centre), 0, 0.01);
    assert_near(vec2_distance(catch_circle_velocity(circle, game.base.tick), base.velocity), 0,
                0.18);
}

TEST(no_line_can_hit_a_circle_near_a_basket)
{
    for (int outside = 0; outside <= 1; outside++) {
        stage(0);
        Vec2 at = {100 - CATCH_CREASE_RADIUS + (outside ? -2 : 2), 0};
        game.lines[0].centre = grid_point(at, 1);
        CatchCircle *circle = add_circle(at.x, at.y - 3, 1);
        play(1);
        assert_int_equal(circle->owner, outside ? 0 : 1);
    }
}

TEST(a_line_that_hits_nothing_grows_until_it_does)
{
    stage(0);
    play(CATCH_PATIENCE_TICKS - 1);
    assert_near(catch_line_length(&game.lines[0]), CATCH_LINE_LENGTH, 0);
    play(3 * TICKS_PER_SECOND);
    assert_near(catch_line_length(&game.lines[0]), CATCH_LONGEST_LINE, 0);

    game.lines[0].centre = (GridPoint){0};
    game.lines[0].angle = 0;
    CatchCircle *circle = add_circle(CATCH_LONGEST_LINE / 2 - 2, -3, CIRCLES_NOBODY);
    play(1);
    assert_int_equal(circle->owner, 0);
    assert_near(catch_line_length(&game.lines[0]), CATCH_LINE_LENGTH, 0);
}

TEST(a_circle_flies_the_way_that_the_line_goes_and_scores_for_its_player)
{
    stage(0);
    add_circle(0, -11, CIRCLES_NOBODY);
    lead(1, vec2(-50, -5), vec2(20, -5));
    play(70);
    assert_int_equal(score(1), 1);
    assert_int_equal(score(0), 0);
    assert_int_equal(game.circle_count, 0);
    assert_int_equal(game.baskets[0].scorer, 1);
}

TEST(the_last_line_to_touch_a_circle_steals_it)
{
    stage(0);
    add_circle(0, -11, 0);
    lead(1, vec2(-50, -5), vec2(20, -5));
    play(70);
    assert_int_equal(score(0), 0);
    assert_int_equal(score(1), 1);
}

TEST(of_two_lines_the_nearer_strikes_whatever_its_seat)
{
    for (int nearer = 0; nearer < 2; nearer++) {
        stage(0);
        game.lines[nearer] = (CatchLine){(uint8_t)nearer, grid_point(vec2(-6, 0), 1), 0, 0};
        game.lines[!nearer] = (CatchLine){(uint8_t)!nearer, grid_point(vec2(12, 0), 1), 0, 0};
        const CatchCircle *circle = add_circle(0, -4, CIRCLES_NOBODY);
        play(1);
        assert_int_equal(circle->owner, nearer);
    }
}

TEST(a_free_circle_falls_through_a_basket_and_out_of_the_game)
{
    stage(0);
    add_circle(100, -30, CIRCLES_NOBODY);
    play(200);
    assert_int_equal(game.circle_count, 1);
    play(700);
    assert_int_equal(game.circle_count, 0);
    assert_int_equal(score(0) + score(1), 0);
}

TEST(a_sun_is_worth_two_to_the_player_and_to_the_team)
{
    stage(2);
    add_circle(100, -16, 1)->gold = true;
    play(10);
    assert_int_equal(score(1), 2);
    assert_int_equal(game.base.contest.teams[world_team(&game, 1)].score, 2);
}

TEST(the_walls_and_the_ceiling_send_a_circle_back)
{
    static const Vec2 WAYS[] = {{1, 0}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        stage(0);
        Vec2 extent = arena_extent(game.size);
        CatchCircle *circle =
            add_circle(WAYS[i].x * (extent.x - 12), WAYS[i].y * (extent.y - 12), 0);
        circle->kick = grid_point(vec2_scale(WAYS[i], CATCH_MAX_KICK), 1);
        circle->tick = game.base.tick;
        play(5);
        assert_true(vec2_dot(catch_circle_velocity(circle, game.base.tick), WAYS[i]) < -4);
    }
}

TEST(an_absent_players_line_hits_nothing_and_a_leavers_circles_are_free)
{
    stage(0);
    game.lines[0] = (CatchLine){0};
    const CatchCircle *circle = add_circle(0, -6, 1);
    world_set_present(&game, 0, false);
    play(40);
    assert_int_equal(circle->owner, 1);
    world_leave(WORLD, &game, 1);
    assert_int_equal(circle->owner, CIRCLES_NOBODY);
}

TEST(nothing_falls_in_the_countdown)
{
    deal(1, 8, 0);
    run(30);
    assert_true(game.circle_count > 8);
    GridPoint before = game.circles[0].centre;
    run(COUNTDOWN_TICKS - 31);
    assert_int_equal(game.circles[0].centre.y, before.y);
    run(1);
    assert_true(game.circles[0].centre.y > before.y);
}

TEST(the_sheet_and_its_baskets_follow_the_crowd_without_a_jump)
{
    stage(0);
    Fixed small = game.size;
    for (int player = 2; player < MAX_SEATS; player++)
        world_join(WORLD, &game, player);
    run(1);
    assert_in_range(game.size, small + 1, small + FIXED_ONE);
    run(12 * TICKS_PER_SECOND);
    assert_int_equal(game.size, ARENA_MAX_SIZE * FIXED_ONE);
    assert_int_equal(game.basket_count, 7);

    for (int player = 2; player < MAX_SEATS; player++)
        world_leave(WORLD, &game, player);
    run(12 * TICKS_PER_SECOND);
    assert_int_equal(game.size, small);
    assert_int_equal(game.basket_count, 1);
    for (uint32_t i = 0; i < game.circle_count; i++)
        assert_true(scalar_abs(grid_vec2(game.circles[i].centre).x) < arena_extent(small).x);
}

TEST(a_stick_leads_the_line_its_own_way_wherever_the_line_is)
{
    stage(0);
    for (int tick = 0; tick < 20; tick++) {
        world_set_input(&game, 0, CATCH_SCENE.steer(&game, 0, (Controls){.stick = {0.8, 0.6}}));
        play(1);
    }
    Vec2 expected = vec2_add(FAR_CORNER, vec2_scale(vec2(0.8, 0.6), 20 * CATCH_LINE_SPEED));
    assert_near(vec2_distance(grid_vec2(game.lines[0].centre), expected), 0, 1.5);
}

TEST(each_skill_of_bot_outscores_the_one_below)
{
    uint32_t totals[3] = {0};
    for (uint32_t seed = 1; seed <= 4; seed++) {
        deal(seed, 3, 0);
        while (!world_is_over(&game)) {
            for (int player = 0; player < 3; player++)
                world_set_input(&game, player, WORLD->bot(&game, player, (Skill)player));
            run(1);
        }
        for (int player = 0; player < 3; player++)
            totals[player] += score(player);
    }
    print_message("easy %u, normal %u, hard %u\n", totals[0], totals[1], totals[2]);
    assert_in_range(totals[SKILL_EASY], 10, totals[SKILL_NORMAL] * 3 / 4);
    assert_in_range(totals[SKILL_NORMAL], 10, totals[SKILL_HARD] * 3 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_line_goes_to_its_pointer_at_a_bounded_speed_and_turns_square_to_its_course),
        cmocka_unit_test(keys_are_as_fast_as_a_pointer_and_no_faster_on_a_slant),
        cmocka_unit_test(a_line_at_rest_bounces_a_circle_as_the_base_rules_do),
        cmocka_unit_test(no_line_can_hit_a_circle_near_a_basket),
        cmocka_unit_test(a_line_that_hits_nothing_grows_until_it_does),
        cmocka_unit_test(a_circle_flies_the_way_that_the_line_goes_and_scores_for_its_player),
        cmocka_unit_test(the_last_line_to_touch_a_circle_steals_it),
        cmocka_unit_test(of_two_lines_the_nearer_strikes_whatever_its_seat),
        cmocka_unit_test(a_free_circle_falls_through_a_basket_and_out_of_the_game),
        cmocka_unit_test(a_sun_is_worth_two_to_the_player_and_to_the_team),
        cmocka_unit_test(the_walls_and_the_ceiling_send_a_circle_back),
        cmocka_unit_test(an_absent_players_line_hits_nothing_and_a_leavers_circles_are_free),
        cmocka_unit_test(nothing_falls_in_the_countdown),
        cmocka_unit_test(the_sheet_and_its_baskets_follow_the_crowd_without_a_jump),
        cmocka_unit_test(a_stick_leads_the_line_its_own_way_wherever_the_line_is),
        cmocka_unit_test(each_skill_of_bot_outscores_the_one_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
