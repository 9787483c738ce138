/* Each kind of brick: what it does, and how that ends. */
#include "common/worlds/breakout/arcade/bricks.h"
#include "tests/common/worlds/arcade/stage.h"

enum {
    SECOND = TICKS_PER_SECOND,
};

static int hits_to_break(char symbol)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 5, 5, (char[]){symbol, '\0'});
    int hits = 0;
    for (; stage_hits(game, 5, 5) > 0 && hits < 10; hits++)
        assert_true(stage_hit(game, 5, 5).y > 0);
    return hits;
}

TEST(each_brick_takes_its_number_of_hits)
{
    static const char *const BY_HITS[] = {"defghijkFGHIJKax*!", "by", "cz", "v"};
    for (int hits = 1; hits <= 4; hits++) {
        for (const char *symbol = BY_HITS[hits - 1]; *symbol != '\0'; symbol++) {
            if (hits_to_break(*symbol) != hits)
                fail_msg("'%c' took %d hits, not %d", *symbol, hits_to_break(*symbol), hits);
        }
    }
}

TEST(a_brick_scores_for_the_balls_hitter_when_it_breaks)
{
    Arcade *game = stage_open(2);
    stage_bricks(game, 5, 5, "b");
    stage_hit(game, 5, 5);
    assert_int_equal(game->base.players[0].score, 0);
    stage_ball(game, vec2(5.5, 3.2), vec2(0, -1))->hitter = 1;
    stage_run(game, 1);
    assert_int_equal(game->base.players[0].score, 0);
    assert_int_equal(game->base.players[1].score, 100);
}

TEST(a_healing_brick_regains_a_hit_every_four_seconds_until_it_is_whole)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 5, 5, "zyc");
    for (int column = 7; column >= 5; column--)
        stage_hit(game, column, 5);
    stage_hit(game, 5, 5);
    for (int hits = 1; hits < 3; hits++) {
        stage_run(game, 4 * SECOND - 1);
        assert_int_equal(stage_hits(game, 5, 5), hits);
        stage_run(game, 1);
        assert_int_equal(stage_hits(game, 5, 5), hits + 1);
    }
    stage_run(game, 20 * SECOND);
    assert_int_equal(stage_hits(game, 5, 5), 3);
    assert_int_equal(stage_hits(game, 6, 5), 2);
    assert_int_equal(stage_hits(game, 7, 5), 2); /* metal stays hurt */
}

TEST(a_broken_healing_brick_stays_broken)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 5, 5, "xy");
    stage_hit(game, 5, 5);
    stage_hit(game, 6, 5);
    stage_hit(game, 6, 5);
    stage_run(game, 9 * SECOND);
    assert_int_equal(arcade_bricks_left(game), 1);
}

TEST(a_bomb_destroys_its_neighbours_but_no_obstacle_and_nothing_further)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 3, 3, "ddddd");
    stage_bricks(game, 3, 4, "dc#vd");
    stage_bricks(game, 3, 5, "dz*Ed");
    stage_bricks(game, 3, 6, "d@.dd");
    stage_hit(game, 5, 5);
    stage_run(game, SECOND);
    assert_int_equal(arcade_bricks_left(game), 1 + 5 + 6);
    assert_int_equal(stage_hits(game, 5, 4) + stage_hits(game, 6, 5) + stage_hits(game, 4, 6), 3);
    assert_int_equal(game->bricks.kinds[stage_cell(game, 5, 5)], BRICK_NONE);
}

TEST(bombs_set_each_other_off_one_after_another_and_score_for_who_lit_the_first)
{
    Arcade *game = stage_open(2);
    stage_bricks(game, 2, 5, "******d.d");
    stage_ball(game, vec2(2.5, 3.2), vec2(0, -1))->hitter = 1;
    stage_run(game, 1);
    game->ball_count = 0;
    stage_run(game, 2 * ARCADE_BLAST_TICKS);
    assert_int_equal(stage_hits(game, 4, 5), 0);
    assert_int_equal(stage_hits(game, 5, 5), 1);
    stage_run(game, SECOND);
    assert_int_equal(arcade_bricks_left(game), 2);
    assert_int_equal(game->base.players[1].score, 6 * 100 + 50);
}

TEST(a_blast_at_the_wall_does_not_wrap_round_to_the_other_side)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 13, 5, "*d");
    stage_hit(game, 13, 5);
    stage_run(game, SECOND);
    assert_int_equal(stage_hits(game, 0, 6), 1);
}

TEST(a_seed_fills_the_empty_cells_around_it_but_not_where_a_ball_is)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 4, 5, "c!E");
    stage_hit(game, 5, 5);
    for (int column = 4; column <= 6; column++) {
        assert_int_equal(stage_hits(game, column, 4), 1);
        assert_int_equal(stage_hits(game, column, 6), column != 5);
    }
    assert_int_equal(stage_hits(game, 4, 5), 3);
    assert_int_equal(stage_hits(game, 5, 5), 0);
    assert_int_equal(game->bricks.kinds[stage_cell(game, 6, 5)], BRICK_WALL);
}

TEST(what_a_seed_grew_breaks_in_one_hit_and_grows_nothing)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 5, 5, "!");
    stage_hit(game, 5, 5);
    assert_int_equal(arcade_bricks_left(game), 1 + 7);
    stage_hit(game, 4, 6);
    assert_int_equal(arcade_bricks_left(game), 1 + 6);
}

TEST(only_an_energy_ball_breaks_armour_and_bumpers_and_nothing_breaks_a_wall)
{
    for (const char *symbol = "#@E"; *symbol != '\0'; symbol++) {
        assert_int_equal(hits_to_break(*symbol), 10);
        Arcade *game = stage_open(1);
        stage_bricks(game, 5, 5, (char[]){*symbol, '\0'});
        stage_catch(game, 0, '*');
        stage_hit(game, 5, 5);
        assert_int_equal(stage_hits(game, 5, 5), 1);
        stage_catch(game, 0, 'm');
        assert_int_equal(stage_hit(game, 5, 5).y > 0, *symbol == 'E');
        assert_int_equal(stage_hits(game, 5, 5), *symbol == 'E');
    }
}

TEST(a_bumper_sends_the_ball_off_at_random_but_never_level)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 5, 5, "@#");
    int to_the_left = 0;
    for (int i = 0; i < 100; i++) {
        Vec2 direction = stage_hit(game, 5, 5);
        assert_true(direction.y > 0.3);
        to_the_left += direction.x < 0;
        assert_true(stage_hit(game, 6, 5).x == 0);
    }
    assert_in_range(to_the_left, 30, 70);
}

TEST(obstacles_are_not_needed_for_a_clear)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 5, 5, "#@E");
    stage_hit(game, 0, 0);
    assert_int_equal(game->phase, BREAKOUT_WON);
}

TEST(a_bonus_falls_from_its_brick_once_that_breaks_and_is_gone_if_missed)
{
    Arcade *game = stage_open(1);
    stage_bricks(game, 2, 5, "b");
    game->bricks.bonuses[stage_cell(game, 2, 5)] = BONUS_LIFE;
    stage_hit(game, 2, 5);
    assert_int_equal(game->drop_count, 0);
    stage_hit(game, 2, 5);
    assert_int_equal(game->drop_count, 1);
    assert_int_equal(game->drops[0].bonus, BONUS_LIFE);
    assert_near(arcade_drop_centre(&game->drops[0]).x, 2.5, 0);
    stage_run(game, 4 * SECOND);
    assert_int_equal(game->drop_count, 0);
    assert_int_equal(game->lives, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_brick_takes_its_number_of_hits),
        cmocka_unit_test(a_brick_scores_for_the_balls_hitter_when_it_breaks),
        cmocka_unit_test(a_healing_brick_regains_a_hit_every_four_seconds_until_it_is_whole),
        cmocka_unit_test(a_broken_healing_brick_stays_broken),
        cmocka_unit_test(a_bomb_destroys_its_neighbours_but_no_obstacle_and_nothing_further),
        cmocka_unit_test(
            bombs_set_each_other_off_one_after_another_and_score_for_who_lit_the_first),
        cmocka_unit_test(a_blast_at_the_wall_does_not_wrap_round_to_the_other_side),
        cmocka_unit_test(a_seed_fills_the_empty_cells_around_it_but_not_where_a_ball_is),
        cmocka_unit_test(what_a_seed_grew_breaks_in_one_hit_and_grows_nothing),
        cmocka_unit_test(only_an_energy_ball_breaks_armour_and_bumpers_and_nothing_breaks_a_wall),
        cmocka_unit_test(a_bumper_sends_the_ball_off_at_random_but_never_level),
        cmocka_unit_test(obstacles_are_not_needed_for_a_clear),
        cmocka_unit_test(a_bonus_falls_from_its_brick_once_that_breaks_and_is_gone_if_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
