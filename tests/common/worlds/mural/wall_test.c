/* Mural's rules, on walls of one table and of many. */
#include "common/state.h"
#include "common/worlds/breakout/mural/balls.h"
#include "common/worlds/breakout/mural/bricks.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/seams.h"
#include "common/worlds/breakout/mural/wall.h"
#include "tests/common/worlds/mural/hall.h"
#include "tests/support/test.h"

static Hall hall, twin;

static void play_for(Hall *game, int seconds)
{
    for (int tick = 0; tick < COUNTDOWN_TICKS + seconds * TICKS_PER_SECOND; tick++)
        hall_step(game);
}

TEST(every_crowd_has_a_wall_with_room_and_about_a_screens_shape)
{
    for (uint32_t players = 2; players <= HALL_MAX_PLAYERS; players++) {
        MuralBlock wall = mural_wall_for(players);
        double shape = (double)wall.columns * MURAL_CELL_WIDTH / (wall.rows * MURAL_CELL_HEIGHT);
        assert_in_range(wall.columns * wall.rows, players,
                        players < 8 ? 2 * players : players * 7 / 5);
        assert_near(shape, 16.0 / 9, players < 8 ? 0.9 : players < 64 ? 0.6 : 0.3);
        assert_true(mural_table_count(players) <= MAX_PANELS);
    }
}

TEST(the_panels_cover_the_wall_once_and_know_their_neighbours)
{
    static Mural game;
    for (uint32_t players = MAX_SEATS + 1; players <= HALL_MAX_PLAYERS; players += 13) {
        MuralBlock wall = mural_wall_for(players);
        uint32_t cells = 0;
        for (uint32_t table = 1; table < mural_table_count(players); table++) {
            world_start(&MURAL_WORLD, &game, 1, (Bytes){0});
            MURAL_WORLD.panels->divide(&game, players, table);
            assert_null(world_check(&MURAL_WORLD, &game));
            assert_int_equal(mural_table_at(&game, 0, 0), table);
            assert_int_equal(mural_table_at(&game, game.block.columns - 1, game.block.rows - 1),
                             table);
            MuralBlock right = mural_panel_of(wall, mural_table_at(&game, game.block.columns, 0));
            MuralBlock above = mural_panel_of(wall, mural_table_at(&game, 0, -1));
            assert_int_equal(right.column, (game.block.column + game.block.columns) % wall.columns);
            assert_int_equal((above.row + above.rows) % wall.rows, game.block.row);
            cells += game.cell_count;
        }
        assert_int_equal(cells, wall.columns * wall.rows);
    }
}

TEST(the_map_ends_with_the_panels_bricks_and_all_end_in_one_tick)
{
    Manner careful[40];
    for (size_t i = 0; i < COUNT_OF(careful); i++)
        careful[i] = MANNER_CAREFUL;
    hall_open(&hall, (HallDef){.players = 40, .seed = 2, .teams = 3, .manners = careful});
    while (hall_step(&hall)) {
    }
    const Mural *map = hall_state(&hall, 0);
    assert_true(map->falls_at != 0 && map->broken >= mural_goal(map));
    uint32_t third_team = 0;
    for (uint32_t table = 1; table < hall.table_count; table++) {
        const Mural *panel = hall_state(&hall, table);
        third_team += panel->base.contest.teams[2].score;
        assert_memory_equal(panel->wall_teams, map->wall_teams, sizeof map->wall_teams);
        assert_true(world_is_over(panel) && world_outcome(&MURAL_WORLD, panel).won);
        assert_int_equal(panel->base.tick, map->base.tick);
        assert_int_equal(panel->broken, map->broken);
        for (uint32_t i = 0; i < panel->cell_count * MURAL_BRICK_ROWS; i++) {
            uint32_t cell = i / MURAL_BRICK_ROWS, row = i % MURAL_BRICK_ROWS;
            assert_int_equal(map->map[mural_cell_on_wall(panel, cell) * MURAL_BRICK_ROWS + row],
                             mural_standing_bricks(panel, cell, row));
        }
    }
    assert_true(third_team > 0);
    assert_int_equal(map->wall_teams[2].score, third_team);
    hall_close(&hall);
}

TEST(the_same_inputs_give_the_same_wall)
{
    hall_open(&hall, (HallDef){.players = 70, .seed = 3});
    hall_open(&twin, (HallDef){.players = 70, .seed = 3});
    play_for(&hall, 12);
    play_for(&twin, 12);
    assert_true(hall_state(&hall, 0)->broken > 0);
    for (uint32_t table = 0; table < hall.table_count; table++)
        assert_null(state_difference(MURAL_WORLD.fields, hall_state(&hall, table),
                                     hall_state(&twin, table)));
    hall_close(&hall);
    hall_close(&twin);
}

TEST(no_cell_is_without_a_ball_for_longer_than_a_seam_holds_one)
{
    uint32_t empty_ticks[MURAL_MAX_CELLS] = {0};
    hall_open(&hall, (HallDef){.players = 12, .seed = 4});
    play_for(&hall, 2);
    const Mural *game = hall_state(&hall, 0);
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
        uint8_t counts[MURAL_MAX_CELLS];
        hall_step(&hall);
        mural_count_balls(game, counts);
        for (uint32_t cell = 0; cell < game->cell_count; cell++) {
            empty_ticks[cell] = counts[cell] > 0 ? 0 : empty_ticks[cell] + 1;
            assert_in_range(empty_ticks[cell], 0, MURAL_SEAM_TICKS);
        }
    }
    hall_close(&hall);
}

TEST(a_wall_that_nobody_plays_does_not_uncover_itself)
{
    Manner away[8];
    for (size_t i = 0; i < COUNT_OF(away); i++)
        away[i] = i % 2 == 0 ? MANNER_AWAY : MANNER_STILL;
    hall_open(&hall, (HallDef){.players = COUNT_OF(away), .seed = 5, .manners = away});
    while (hall_step(&hall)) {
    }
    assert_false(world_outcome(&MURAL_WORLD, hall_state(&hall, 0)).won);
    assert_true(mural_progress(hall_state(&hall, 0)) < 0.1);
    hall_close(&hall);
}

/* A ball of the first player's, just under the bricks of the last panel's first cell. */
static void send_a_ball_abroad(uint8_t stint)
{
    Mural *far = hall_state(&hall, hall.table_count - 1);
    far->balls[far->ball_count++] = (MuralBall){.id = 9999,
                                                .x = 2 * FIXED_ONE,
                                                .y = 16 * FIXED_ONE,
                                                .dy = -FIXED_ONE / 2,
                                                .owner = {.player = 0, .table = 1, .stint = stint}};
    for (int tick = 0; tick < 4 + MURAL_PARCEL_DELAY; tick++)
        hall_step(&hall);
}

TEST(a_ball_scores_for_its_owner_at_another_panel_and_not_for_their_successor)
{
    for (uint8_t later = 0; later < 2; later++) {
        hall_open(&hall, (HallDef){.players = 64, .seed = 6});
        play_for(&hall, 0);
        send_a_ball_abroad(hall_state(&hall, 1)->paddles[0].stint + later);
        assert_int_equal(hall_score(&hall, 0) > 0, !later);
        hall_close(&hall);
    }
}

TEST(a_ball_for_a_full_panel_waits_until_there_is_room)
{
    hall_open(&hall, (HallDef){.players = 64, .seed = 7});
    Mural *from = hall_state(&hall, 1);
    Mural *to = hall_state(&hall, mural_table_at(from, -1, 0));
    play_for(&hall, 0);
    while (mural_has_room_for_a_ball(to))
        to->crossings[to->crossing_count++] = (MuralCrossing){.until = UINT32_MAX};
    for (uint32_t id = 9998; id <= 9999; id++)
        from->balls[from->ball_count++] = (MuralBall){.id = id,
                                                      .x = FIXED_ONE,
                                                      .y = 20 * FIXED_ONE,
                                                      .dx = -64,
                                                      .dy = 1,
                                                      .hops = 1,
                                                      .owner.player = -1};
    for (int tick = 0; tick < MURAL_SEAM_TICKS + 2 * MURAL_PARCEL_DELAY; tick++) {
        hall_step(&hall);
        for (uint32_t i = 0; i < to->ball_count; i++)
            assert_int_not_equal(to->balls[i].id, 9998);
    }
    to->crossing_count = 0;
    for (int tick = 0; tick < MURAL_PARCEL_DELAY; tick++)
        hall_step(&hall);
    uint32_t arrived = 0;
    for (uint32_t i = 0; i < to->ball_count; i++)
        arrived += to->balls[i].id == 9998;
    assert_int_equal(arrived, 1);
    hall_close(&hall);
}

TEST(latecomers_take_the_empty_cells_and_then_new_columns_and_then_share)
{
    hall_open(&hall, (HallDef){.players = 5, .seed = 8});
    play_for(&hall, 20);
    const Mural *game = hall_state(&hall, 0);
    double progress = mural_progress(game);
    assert_int_equal(game->cell_count, 6);
    uint32_t taken = 0;
    for (int seat = 5; seat < 16; seat++)
        table_seat(hall.tables[0], seat, 100 + (uint32_t)seat, NO_TEAM);
    for (int seat = 0; seat < 14; seat++)
        taken |= 1U << game->paddles[seat].cell;
    assert_int_equal(game->cell_count, 14);
    assert_int_equal(taken, (1U << 14) - 1);
    assert_true(progress > 0.1);
    assert_near(mural_progress(game), progress, 0.03);
    play_for(&hall, 0);
    assert_null(world_check(&MURAL_WORLD, game));
    hall_close(&hall);
}

TEST(each_team_has_a_part_of_the_wall_whose_bricks_count_for_it)
{
    hall_open(&hall, (HallDef){.players = 8, .seed = 9, .teams = 2});
    play_for(&hall, 10);
    const Mural *game = hall_state(&hall, 0);
    uint32_t totals[2] = {0};
    for (uint32_t player = 0; player < 8; player++) {
        uint32_t cell = hall_cell(&hall, player), team = game->base.players[player].team;
        assert_int_equal(cell / game->wall_rows >= game->wall_columns / 2U, team);
        totals[team] += hall_score(&hall, player);
        for (uint32_t brick = 0; brick < MURAL_CELL_BRICKS; brick++)
            totals[team] += game->bricks[cell * MURAL_CELL_BRICKS + brick] ? 0 : MURAL_TEAM_POINTS;
    }
    assert_true(game->broken > 0);
    assert_int_equal(game->base.contest.teams[0].score, totals[0]);
    assert_int_equal(game->base.contest.teams[1].score, totals[1]);
    hall_close(&hall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_crowd_has_a_wall_with_room_and_about_a_screens_shape),
        cmocka_unit_test(the_panels_cover_the_wall_once_and_know_their_neighbours),
        cmocka_unit_test(the_map_ends_with_the_panels_bricks_and_all_end_in_one_tick),
        cmocka_unit_test(the_same_inputs_give_the_same_wall),
        cmocka_unit_test(no_cell_is_without_a_ball_for_longer_than_a_seam_holds_one),
        cmocka_unit_test(a_wall_that_nobody_plays_does_not_uncover_itself),
        cmocka_unit_test(a_ball_scores_for_its_owner_at_another_panel_and_not_for_their_successor),
        cmocka_unit_test(a_ball_for_a_full_panel_waits_until_there_is_room),
        cmocka_unit_test(latecomers_take_the_empty_cells_and_then_new_columns_and_then_share),
        cmocka_unit_test(each_team_has_a_part_of_the_wall_whose_bricks_count_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
