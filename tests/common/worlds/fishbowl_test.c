/* The cases that the original cannot run, and shared play. */
#include "tests/support/test.h"

#include "common/worlds/fishbowl/fishbowl.h"

static Fishbowl bowl;

static void seat(int players)
{
    world_start(&FISHBOWL_WORLD, &bowl, 1, (Bytes){0});
    for (int player = 0; player < players; player++)
        world_join(&FISHBOWL_WORLD, &bowl, player);
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        world_step(&FISHBOWL_WORLD, &bowl, (Bytes){0});
}

static void touch(int player, Vec2 point)
{
    Input input = {0};
    input_point(&input, point, true);
    world_set_input(&bowl, player, input);
}

/* In the bowl's own measure, where the glass is the unit circle. */
static Vec2 place_of(const Fish *fish)
{
    return vec2(fish->position.x / BOWL_HALF_WIDTH, fish->position.y / BOWL_HALF_HEIGHT);
}

TEST(a_fish_led_round_the_glass_for_an_hour_stays_in_its_bowl)
{
    const int hour = 60 * 60 * TICKS_PER_SECOND;
    int bumps = 0;
    seat(1);
    bowl.fish[0].position.x = 100;
    for (int tick = 0; tick < hour; tick++) {
        Vec2 ahead = vec2_rotate(vec2_unit(place_of(&bowl.fish[0])), trig_direction(0.6));
        touch(0, vec2(2 * BOWL_HALF_WIDTH * ahead.x, 2 * BOWL_HALF_HEIGHT * ahead.y));
        run(1);
        assert_true(vec2_length(place_of(&bowl.fish[0])) <= 1.02 + 1e-12);
        bumps += bowl.fish[0].bump_tick == bowl.base.tick;
    }
    assert_true(bumps > hour / 2);
}

TEST(a_touch_exactly_on_the_fish_gives_no_thrust)
{
    seat(1);
    touch(0, vec2(0, 0));
    run(10);
    assert_near(vec2_length(bowl.fish[0].position), 0, 0);
}

TEST(a_fish_flinches_sixty_ticks_after_its_last_bump_and_slides_before)
{
    for (int quiet_ticks = 59; quiet_ticks <= 60; quiet_ticks++) {
        seat(1);
        run(quiet_ticks - 1);
        bowl.fish[0].position.x = 200;
        bowl.fish[0].velocity.x = 60;
        run(1);
        assert_near(bowl.fish[0].velocity.x, quiet_ticks == 60 ? -59 : 0, 1e-12);
        assert_int_equal(bowl.fish[0].flinch_tick, quiet_ticks == 60 ? 60 : 0);
    }
}

TEST(keys_steer_as_hard_as_a_touch_and_a_fish_faces_where_it_swims)
{
    seat(2);
    world_set_input(&bowl, 0, (Input){.move = -1, .move_y = -1});
    touch(1, vec2(-500, -500));
    run(60);
    assert_true(bowl.fish[0].position.x < -20);
    assert_near(vec2_distance(bowl.fish[0].position, bowl.fish[1].position), 0, 1e-9);
    assert_near(fish_angle(&bowl.fish[0]), 1.25 * TRIG_PI, 0.05);
}

TEST(food_needs_two_fish_and_the_nearer_one_gets_it)
{
    seat(1);
    run(300);
    assert_int_equal(bowl.food_count, 0);
    world_join(&FISHBOWL_WORLD, &bowl, 1);
    run(300);
    assert_int_equal(bowl.food_count, 1);

    bowl.fish[0].position = vec2_add(bowl.food[0].position, vec2(0, 6));
    bowl.fish[1].position = vec2_add(bowl.food[0].position, vec2(5, 0));
    run(1);
    assert_int_equal(bowl.food_count, 0);
    assert_int_equal(bowl.base.players[0].score, 0);
    assert_int_equal(bowl.base.players[1].score, 1);
}

TEST(a_better_bot_eats_more)
{
    seat(3);
    for (int tick = 0; tick < 20 * 60 * TICKS_PER_SECOND; tick++) {
        for (int player = 0; player < 3; player++)
            world_set_input(&bowl, player, FISHBOWL_WORLD.bot(&bowl, player, (Skill)player));
        run(1);
    }
    const Player *players = bowl.base.players;
    assert_in_range(players[SKILL_EASY].score, 10, players[SKILL_NORMAL].score - 1);
    assert_true(players[SKILL_HARD].score > players[SKILL_NORMAL].score);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fish_led_round_the_glass_for_an_hour_stays_in_its_bowl),
        cmocka_unit_test(a_touch_exactly_on_the_fish_gives_no_thrust),
        cmocka_unit_test(a_fish_flinches_sixty_ticks_after_its_last_bump_and_slides_before),
        cmocka_unit_test(keys_steer_as_hard_as_a_touch_and_a_fish_faces_where_it_swims),
        cmocka_unit_test(food_needs_two_fish_and_the_nearer_one_gets_it),
        cmocka_unit_test(a_better_bot_eats_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
