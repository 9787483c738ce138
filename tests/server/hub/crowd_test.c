/* Both modes of Breakout follow their crowd after the first brick too. */
#include "common/worlds/breakout/arcade/state.h"
#include "common/worlds/breakout/classic/state.h"
#include "tests/support/test.h"
#include "tests/support/test_hub.h"

#define CLASSIC "'world':'breakout','options':{'seed':1}"
#define ARCADE "'world':'breakout','options':{'seed':1,'mode':'arcade'}"

static void add_players(Rig *rig, const char *keys, int count)
{
    for (int i = 0; i < count; i++)
        rig_join_binary(rig, "a", keys);
    rig_run_ticks(rig, 1);
}

static void keep_players(Rig *rig, size_t count)
{
    for (size_t i = count; i < rig->peer_count; i++) {
        if (rig->peers[i].session != NULL)
            peer_send(&rig->peers[i], "{'type':'leave'}");
        peer_hang_up(&rig->peers[i]);
    }
    rig_run_ticks(rig, 1);
}

static void play_until(Rig *rig, const bool *settled)
{
    for (int i = 0; i < 1200 && !*settled; i++)
        rig_run_ticks(rig, 1);
    assert_true(*settled);
}

static void assert_sound(Rig *rig)
{
    for (int i = 0; i < 300; i++) {
        RoomImage image = room_image(hub_find_room(rig->hub, "a"));
        assert_null(world_check(image.world, image.state));
        rig_run_ticks(rig, 1);
    }
}

static double hits_per_cell(const Breakout *game)
{
    double hits = 0;
    for (uint32_t i = 0; i < game->bricks.count; i++)
        hits += game->bricks.hits[i];
    return hits / game->bricks.count;
}

TEST(a_classic_board_grows_and_shrinks_and_stays_as_far_broken)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    add_players(rig, CLASSIC, 1);
    Breakout *game = rig_state(rig, "a");
    play_until(rig, &game->settled);
    for (uint32_t i = game->bricks.count / 2; i < game->bricks.count; i++)
        game->bricks.hits[i] = 0;
    double left = hits_per_cell(game);
    uint32_t score = game->base.players[0].score;

    add_players(rig, CLASSIC, 1);
    assert_near(game->width, 6, 0);
    add_players(rig, CLASSIC, 14);
    assert_near(game->width, 24, 0);
    assert_near(hits_per_cell(game), left, 0.05);
    assert_int_equal(game->phase, BREAKOUT_COUNTDOWN);
    assert_true(game->base.players[0].score >= score);
    assert_sound(rig);

    left = hits_per_cell(game);
    keep_players(rig, 1);
    assert_near(game->width, 6, 0);
    assert_near(hits_per_cell(game), left, 0.2);
    assert_sound(rig);
    rig_destroy(rig);
}

TEST(an_arcade_board_gains_and_loses_copies_and_lives_go_with_those_who_brought_them)
{
    Rig *rig = rig_create(DEFAULT_LIMITS);
    add_players(rig, ARCADE, 1);
    Arcade *game = rig_state(rig, "a");
    play_until(rig, &game->settled);
    int lives = game->lives;
    add_players(rig, ARCADE, 15);
    assert_int_equal(game->bricks.columns, 3 * LEVEL_COLUMNS);
    assert_int_equal(game->lives, lives + 30);
    keep_players(rig, 1);
    assert_int_equal(game->bricks.columns, LEVEL_COLUMNS);
    assert_int_equal(game->lives, lives);
    add_players(rig, ARCADE, 7);
    assert_int_equal(game->bricks.columns, 2 * LEVEL_COLUMNS);
    assert_sound(rig);
    rig_destroy(rig);
}

TEST(leaving_and_coming_back_earns_no_lives)
{
    for (uint8_t lives = 1; lives <= 5; lives++) {
        Rig *rig = rig_create(DEFAULT_LIMITS);
        add_players(rig, CLASSIC, 2);
        Breakout *game = rig_state(rig, "a");
        game->settled = true;
        game->lives = lives;
        keep_players(rig, 1);
        assert_int_equal(game->lives, lives > 2 ? lives - 2 : lives);
        add_players(rig, CLASSIC, 1);
        assert_int_equal(game->lives, lives);
        rig_destroy(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_classic_board_grows_and_shrinks_and_stays_as_far_broken),
        cmocka_unit_test(
            an_arcade_board_gains_and_loses_copies_and_lives_go_with_those_who_brought_them),
        cmocka_unit_test(leaving_and_coming_back_earns_no_lives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
