/* The cases that the original cannot run, and shared play. */
#include "tests/support/test.h"

#include "common/trig.h"
#include "common/worlds/circles/circles.h"
#include "common/worlds/circles/motion.h"

static Circles world;

static void seat(int players)
{
    world_start(&CIRCLES_WORLD, &world, 1, (Bytes){0});
    for (int player = 0; player < players; player++)
        world_join(&CIRCLES_WORLD, &world, player);
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        world_step(&CIRCLES_WORLD, &world, (Bytes){0});
}

static void touch(int player, double x, double y)
{
    Input input = {0};
    input_point(&input, vec2(x, y), true);
    world_set_input(&world, player, input);
}

static int circles_of(int player)
{
    int count = 0;
    for (uint32_t i = 0; i < world.circle_count; i++)
        count += world.circles[i].owner == player;
    return count;
}

TEST(a_circle_at_rest_on_a_line_is_pushed_out_along_the_normal)
{
    static const double CASES[][2] = {{98, 95.06}, {103, 105.06}, {100, 95.06}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        seat(0);
        circles_drop(&world, vec2(90, CASES[i][0]), CIRCLES_NOBODY);
        run(1);
        assert_near(world.circles[0].centre.x, 90, 1e-12);
        assert_near(world.circles[0].centre.y, CASES[i][1], 1e-12);
    }
}

TEST(an_angle_stays_within_one_turn_even_by_rounding)
{
    seat(0);
    world.lines[0].spin = -1e-20;
    world.lines[1].spin = -0.3;
    for (int tick = 0; tick < 2000; tick++) {
        run(1);
        for (uint32_t i = 0; i < world.line_count; i++)
            assert_true(world.lines[i].angle >= 0 && world.lines[i].angle < TRIG_TURN);
    }
}

TEST(a_touch_on_empty_space_pours_six_circles_a_second_and_tapping_no_more)
{
    seat(2);
    touch(0, 20, 10);
    for (int tick = 0; tick < 30; tick++) {
        touch(1, 280, 10);
        run(1);
        world_set_input(&world, 1, (Input){0});
        run(1);
    }
    assert_int_equal(circles_of(0), 6);
    assert_int_equal(circles_of(1), 6);
}

TEST(sixteen_hands_fill_the_world_and_the_fountain_still_runs)
{
    seat(MAX_PLAYERS);
    world.height = 2000;
    for (int player = 0; player < MAX_PLAYERS; player++)
        touch(player, 10 + player, 10);
    for (int tick = 0; tick < 600; tick++) {
        run(1);
        assert_true(world.circle_count <= MAX_CIRCLES);
    }
    assert_true(world.circle_count > 230);
    run(1);
    assert_true(circles_of(CIRCLES_NOBODY) >= 3);
}

TEST(the_first_hand_on_a_line_keeps_it_until_it_lets_go_or_leaves)
{
    seat(2);
    touch(1, 110, 100);
    run(1);
    touch(0, 90, 100);
    run(1);
    touch(0, 20, 20);
    touch(1, 60, 250);
    run(1);
    assert_near(world.lines[0].centre.x, 50, 0);
    assert_near(world.lines[0].centre.y, 250, 0);
    assert_int_equal(circles_of(0) + circles_of(1), 0);

    touch(1, -900, 900);
    run(1);
    assert_near(world.lines[0].centre.x, 0, 0);
    world_leave(&CIRCLES_WORLD, &world, 1);
    assert_int_equal(world.lines[0].holder, CIRCLES_NOBODY);
}

TEST(the_keys_move_a_hand_and_pour)
{
    seat(1);
    world_set_input(&world, 0, (Input){.move = -1, .launch = true});
    run(20);
    assert_near(world.hands[0].position.x, 100, 0);
    assert_int_equal(circles_of(0), 2);
}

TEST(bots_pour_and_only_a_hard_one_moves_the_lines)
{
    for (Skill skill = SKILL_EASY; skill <= SKILL_HARD; skill++) {
        int poured = 0;
        int held = 0;
        seat(1);
        for (int tick = 0; tick < 5000; tick++) {
            world_set_input(&world, 0, CIRCLES_WORLD.bot(&world, 0, skill));
            run(1);
            poured += world.hands[0].grip == CIRCLES_POURING;
            held += world.hands[0].grip == CIRCLES_DRAGGING;
        }
        assert_true(poured > 500);
        assert_int_equal(held > 0, skill == SKILL_HARD);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_at_rest_on_a_line_is_pushed_out_along_the_normal),
        cmocka_unit_test(an_angle_stays_within_one_turn_even_by_rounding),
        cmocka_unit_test(a_touch_on_empty_space_pours_six_circles_a_second_and_tapping_no_more),
        cmocka_unit_test(sixteen_hands_fill_the_world_and_the_fountain_still_runs),
        cmocka_unit_test(the_first_hand_on_a_line_keeps_it_until_it_lets_go_or_leaves),
        cmocka_unit_test(the_keys_move_a_hand_and_pour),
        cmocka_unit_test(bots_pour_and_only_a_hard_one_moves_the_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
