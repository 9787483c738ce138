/* The rules of Feast, one at a time. */
#include "tests/support/test.h"

#include "common/arena.h"
#include "common/setup.h"
#include "common/worlds/fishbowl/feast/feast.h"
#include "common/worlds/fishbowl/feast/scene/scene.h"
#include "common/worlds/fishbowl/feast/shoal.h"
#include "common/worlds/fishbowl/swim.h"

static Feast game;

static void fill_bowl(uint32_t seed, int players, uint32_t teams)
{
    world_deal(&FEAST_WORLD, &game, seed, (Bytes){0}, &(Setup){.seconds = 90, .teams = teams});
    while (players-- > 0)
        world_join(&FEAST_WORLD, &game, players);
}

static void run(int ticks)
{
    while (ticks-- > 0)
        world_step(&FEAST_WORLD, &game, (Bytes){0});
}

/* Steps without the food that is sprinkled from above. */
static void play(int ticks)
{
    while (ticks-- > 0) {
        uint32_t first_new = game.next_id;
        run(1);
        for (uint32_t i = game.food_count; i-- > 0;) {
            const FeastFood *food = &game.food[i];
            if (food->id >= first_new && food->spill.x == 0 && food->spill.y == 0)
                ARRAY_REMOVE(game.food, game.food_count, i);
        }
    }
}

/* Play has begun in an empty bowl, where the fish lie in a row, 60 apart and facing right. */
static void stage(int players, uint32_t teams)
{
    fill_bowl(1, players, teams);
    play(COUNTDOWN_TICKS);
    for (int i = 0; i < players; i++)
        game.fish[i] = (FeastFish){.player = (uint8_t)i, .position = {60 * FIXED_ONE * i, 0}};
}

static FeastFood *add_food(double x, double y)
{
    game.food[game.food_count] =
        (FeastFood){game.next_id++, grid_point(vec2(x, y), 1), {0}, 0, false};
    return &game.food[game.food_count++];
}

static void dash_to(int player, double x)
{
    world_set_input(&game, player, feast_lead_to(vec2(x, 0), true));
}

static uint32_t eaten(int player)
{
    return game.base.players[player].score;
}

TEST(a_fish_swims_and_flinches_as_the_base_rules_have_it)
{
    stage(2, 0);
    Input input = feast_lead_to(vec2(-300, -400), false);
    Fish base = {0};
    world_set_input(&game, 0, input);
    while (base.flinch_tick == 0) {
        play(1);
        fish_swim(&base, input, arena_extent(game.size), game.base.tick);
    }
    assert_int_equal(game.fish[0].flinch_tick, base.flinch_tick);
    assert_near(vec2_distance(grid_vec2(game.fish[0].position), base.position), 0, 0.1);
    assert_near(vec2_distance(grid_vec2(game.fish[0].velocity), base.velocity), 0, 0.1);
}

TEST(a_crumb_is_one_point_and_a_shrimp_five_for_the_nearest_fish)
{
    stage(2, 0);
    game.fish[1].position.x = 22 * FIXED_ONE;
    game.fish[1].heading = 128;
    add_food(10, 0);
    add_food(12, 0)->shrimp = true;
    play(1);
    assert_int_equal(eaten(0), 1);
    assert_int_equal(eaten(1), 5);
    assert_int_equal(game.food_count, 0);
}

TEST(food_cannot_be_eaten_while_it_sinks_or_by_an_absent_player)
{
    stage(2, 0);
    world_set_present(&game, 1, false);
    add_food(60, 0);
    add_food(0, 0)->wait = 10;
    play(9);
    assert_int_equal(eaten(0), 0);
    play(1);
    assert_int_equal(eaten(0), 1);
    assert_int_equal(eaten(1), 0);
}

TEST(a_held_button_dashes_each_time_that_the_dash_is_back)
{
    stage(2, 0);
    dash_to(0, -100);
    int dashes = 0;
    for (int tick = 0; tick < 2 * FEAST_RECHARGE_TICKS + 1; tick++) {
        play(1);
        bool began = game.fish[0].recharge == FEAST_RECHARGE_TICKS;
        dashes += began;
        assert_true(!began || vec2_length(grid_vec2(game.fish[0].velocity)) > 200);
    }
    assert_int_equal(dashes, 3);
}

TEST(each_dash_costs_a_point_while_there_is_one)
{
    stage(2, 0);
    world_add_score(&game, 0, 2);
    dash_to(0, -100);
    for (int left = 1; left >= -1; left--) {
        play(FEAST_RECHARGE_TICKS);
        assert_int_equal(eaten(0), left > 0 ? left : 0);
        assert_int_equal(game.fish[0].dash_points, left >= 0 ? -1 : 0);
    }
}

TEST(a_bumped_fish_drops_more_the_more_it_has_and_the_dasher_wins_as_much)
{
    static const uint32_t HAD_AND_DROPPED[][2] = {{0, 0}, {1, 1}, {9, 2}, {25, 3}, {500, 4}};
    for (size_t i = 0; i < COUNT_OF(HAD_AND_DROPPED); i++) {
        uint32_t had = HAD_AND_DROPPED[i][0], dropped = HAD_AND_DROPPED[i][1];
        stage(2, 2);
        world_add_score(&game, 1, had);
        dash_to(0, 200);
        play(15);
        assert_true(feast_is_dazed(&game.fish[1]));
        assert_int_equal(eaten(1), had - dropped);
        assert_int_equal(game.base.contest.teams[world_team(&game, 1)].score, had - dropped);
        assert_int_equal(game.food_count, dropped);
        assert_int_equal(eaten(0), dropped);
    }
}

TEST(a_fish_drops_only_what_a_full_bowl_has_room_for)
{
    stage(2, 0);
    while (game.food_count < FEAST_MAX_FOOD - 1)
        add_food(0, 100);
    world_add_score(&game, 1, 40);
    dash_to(0, 200);
    play(15);
    assert_int_equal(eaten(1), 39);
    assert_int_equal(game.food_count, FEAST_MAX_FOOD);
}

TEST(two_that_dash_head_on_both_drop_food)
{
    stage(2, 0);
    world_add_score(&game, 0, 5);
    world_add_score(&game, 1, 5);
    dash_to(0, 200);
    dash_to(1, -200);
    play(10);
    assert_int_equal(game.food_count, 4);
    assert_int_equal(eaten(0), 5 - FEAST_DASH_COST);
    assert_int_equal(eaten(1), 5 - FEAST_DASH_COST);
}

/* Fish 0 runs into fish 1, which has 9 points. It must be moved by that, and keep them all. */
static void assert_only_jostled(Input input)
{
    world_add_score(&game, 1, 9);
    world_set_input(&game, 0, input);
    play(80);
    assert_true(game.fish[1].position.x > 61 * FIXED_ONE);
    assert_int_equal(eaten(1), 9);
}

TEST(without_a_dash_or_in_a_bubble_or_among_allies_nothing_is_dropped)
{
    stage(2, 0);
    assert_only_jostled(feast_lead_to(vec2(200, 0), false));
    stage(2, 0);
    game.fish[1].shield = FEAST_SHIELD_TICKS - FEAST_DAZE_TICKS;
    assert_only_jostled(feast_lead_to(vec2(200, 0), true));
    stage(2, 2);
    game.base.players[1].team = game.base.players[0].team;
    assert_only_jostled(feast_lead_to(vec2(200, 0), true));
}

TEST(a_dazed_fish_neither_steers_nor_eats)
{
    stage(2, 0);
    game.fish[0].shield = FEAST_SHIELD_TICKS;
    add_food(0, 0);
    dash_to(0, -200);
    play(FEAST_DAZE_TICKS - 1);
    assert_int_equal(game.fish[0].position.x, 0);
    assert_int_equal(eaten(0), 0);
    play(1);
    assert_int_equal(eaten(0), 1);
    assert_true(feast_is_dashing(&game.fish[0]));
}

TEST(food_comes_with_the_start_and_uneaten_food_holds_back_more)
{
    fill_bowl(1, 4, 0);
    run(COUNTDOWN_TICKS - 1);
    assert_int_equal(game.food_count, 0);
    run(1);
    assert_true(game.food_count > 0);
    run(80 * TICKS_PER_SECOND);
    assert_in_range(game.food_count, 15, 21);
}

TEST(a_bowl_that_shrinks_keeps_its_fish_and_its_food_inside)
{
    fill_bowl(1, MAX_SEATS, 0);
    run(12 * TICKS_PER_SECOND);
    for (int player = 2; player < MAX_SEATS; player++)
        world_leave(&FEAST_WORLD, &game, player);
    run(12 * TICKS_PER_SECOND);
    Vec2 extent = arena_extent(game.size);
    assert_true(extent.y < 170 && game.food_count > 0);
    for (uint32_t i = 0; i < 2 + game.food_count; i++) {
        Vec2 at = grid_vec2(i < 2 ? game.fish[i].position : game.food[i - 2].position);
        assert_true(vec2_length(vec2(at.x / extent.x, at.y / extent.y)) < 1.021);
    }
}

TEST(a_mouse_leads_unpressed_and_dashes_pressed_but_a_stick_never_dashes)
{
    stage(2, 0);
    Controls mouse = {.pointing = true, .pointer = {10, 20}};
    assert_true(
        input_equal(FEAST_SCENE.steer(&game, 0, mouse), feast_lead_to(vec2(10, 20), false)));
    mouse.pressed = true;
    assert_true(input_button(FEAST_SCENE.steer(&game, 0, mouse), FEAST_DASH_BUTTON));

    Input stick = FEAST_SCENE.steer(&game, 1, (Controls){.stick = {0, -0.3}});
    assert_int_equal(stick.buttons, 0);
    assert_int_equal(stick.x, game.fish[1].position.x);
    assert_true(stick.touching && stick.y < 0);
}

TEST(a_more_skilful_bot_eats_more)
{
    uint32_t totals[3] = {0};
    for (uint32_t seed = 1; seed <= 4; seed++) {
        for (fill_bowl(seed, 3, 0); !world_is_over(&game); run(1)) {
            for (Skill skill = SKILL_EASY; skill <= SKILL_HARD; skill++)
                world_set_input(&game, (int)skill, FEAST_WORLD.bot(&game, (int)skill, skill));
        }
        for (Skill skill = SKILL_EASY; skill <= SKILL_HARD; skill++)
            totals[skill] += eaten((int)skill);
    }
    print_message("easy %u, normal %u, hard %u\n", totals[0], totals[1], totals[2]);
    assert_true(totals[SKILL_EASY] > 10);
    assert_true(4 * totals[SKILL_EASY] < 3 * totals[SKILL_NORMAL]);
    assert_true(4 * totals[SKILL_NORMAL] < 3 * totals[SKILL_HARD]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fish_swims_and_flinches_as_the_base_rules_have_it),
        cmocka_unit_test(a_crumb_is_one_point_and_a_shrimp_five_for_the_nearest_fish),
        cmocka_unit_test(food_cannot_be_eaten_while_it_sinks_or_by_an_absent_player),
        cmocka_unit_test(a_held_button_dashes_each_time_that_the_dash_is_back),
        cmocka_unit_test(each_dash_costs_a_point_while_there_is_one),
        cmocka_unit_test(a_bumped_fish_drops_more_the_more_it_has_and_the_dasher_wins_as_much),
        cmocka_unit_test(a_fish_drops_only_what_a_full_bowl_has_room_for),
        cmocka_unit_test(two_that_dash_head_on_both_drop_food),
        cmocka_unit_test(without_a_dash_or_in_a_bubble_or_among_allies_nothing_is_dropped),
        cmocka_unit_test(a_dazed_fish_neither_steers_nor_eats),
        cmocka_unit_test(food_comes_with_the_start_and_uneaten_food_holds_back_more),
        cmocka_unit_test(a_bowl_that_shrinks_keeps_its_fish_and_its_food_inside),
        cmocka_unit_test(a_mouse_leads_unpressed_and_dashes_pressed_but_a_stick_never_dashes),
        cmocka_unit_test(a_more_skilful_bot_eats_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
