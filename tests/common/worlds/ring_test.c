/* Ring's rules, one at a time, and what its scene makes of them. */
#include "tests/support/test.h"

#include "common/setup.h"
#include "common/worlds/breakout/ring/bricks.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/ring.h"
#include "common/worlds/breakout/ring/scene/bodies.h"
#include "common/worlds/breakout/ring/scene/scene.h"

#include <math.h>

static Ring game;

static void step(int ticks)
{
    for (; ticks > 0; ticks--) {
        world_step(&RING_WORLD, &game, (Bytes){0});
        const char *fault = world_check(&RING_WORLD, &game);
        if (fault != NULL)
            fail_msg("tick %u: %s", game.base.tick, fault);
    }
}

static void deal(int players, uint32_t teams, uint32_t seed)
{
    Setup setup = setup_default(&RING_WORLD);
    setup.teams = teams;
    world_deal(&RING_WORLD, &game, seed, (Bytes){0}, &setup);
    for (int player = 0; player < players; player++)
        world_join(&RING_WORLD, &game, player);
}

/* In play, with no bricks for the next seconds. */
static void begin(int players, uint32_t teams)
{
    deal(players, teams, 1);
    step(COUNTDOWN_TICKS);
    memory_clear(game.bricks, sizeof game.bricks);
}

static uint32_t score_of(int player)
{
    return world_player(&game, player)->score;
}

/* Makes it the only ball. Those that are served after it wait for longer than a test looks. */
static RingBall *throw_ball(Vec2 from, Vec2 to, int hitter)
{
    Vec2 velocity = vec2_scale(vec2_unit(vec2_sub(to, from)), 0.5);
    game.ball_count = 1;
    game.balls[0] = (RingBall){.id = 1,
                               .x = fixed_from_double(from.x),
                               .y = fixed_from_double(from.y),
                               .dx = fixed_from_double(velocity.x),
                               .dy = fixed_from_double(velocity.y),
                               .hitter = (int8_t)hitter};
    return &game.balls[0];
}

/* Plays a ball straight at a place in a player's stretch, until it has been saved or missed. */
static RingBall *shoot_at(int player, double place, int hitter)
{
    const RingGuard *guard = ring_guard_of(&game, player);
    double bearing = guard->bearing + place * guard->reach;
    double radius = ring_board(&game)->radius;
    RingBall *ball =
        throw_ball(ring_point(bearing, radius - 2), ring_point(bearing, radius), hitter);
    step(6);
    return ball;
}

static uint32_t outer_brick(void)
{
    return game.brick_count - 1;
}

static RingBall *shoot_at_outer_brick(RingBrick kind, int hitter)
{
    game.bricks[outer_brick()] = (uint8_t)kind;
    Vec2 centre = ring_brick_centre(&game, outer_brick());
    return throw_ball(vec2_add(centre, vec2_scale(vec2_unit(centre), 3.5)), centre, hitter);
}

static uint32_t bricks_left(void)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < game.brick_count; i++)
        count += game.bricks[i] != RING_BRICK_NONE;
    return count;
}

static bool flies_inwards(const RingBall *ball)
{
    return vec2_dot(ring_ball_centre(ball), ring_ball_velocity(ball)) < 0;
}

TEST(the_arc_tangent_agrees_with_the_c_library)
{
    for (int i = -3141; i <= 3141; i++)
        assert_near(trig_angle(vec2(7 * cos(i / 1000.0), 7 * sin(i / 1000.0))), i / 1000.0, 1e-12);
    assert_near(trig_angle(vec2(0, 0)), 0, 0);
}

TEST(from_four_players_on_equal_stretches_cover_the_whole_rim)
{
    for (int players = 4; players <= MAX_SEATS; players++) {
        deal(players, 0, 1);
        int shares[MAX_SEATS] = {0};
        for (int i = 0; i < 10 * players; i++)
            shares[ring_guard_at(&game, TRIG_TURN * (i + 0.5) / (10 * players))->player]++;
        for (int player = 0; player < players; player++) {
            assert_int_equal(shares[player], 10);
            assert_non_null(ring_guard_at(&game, TRIG_TURN * (player + 0.5) / players));
        }
    }
}

TEST(two_players_face_each_other_between_walls)
{
    begin(2, 0);
    assert_near(fabs(game.guards[1].bearing - game.guards[0].bearing), TRIG_PI, 1e-9);
    RingBall *ball = throw_ball(vec2(32, 0), vec2(40, 0), 0);
    step(6);
    assert_true(flies_inwards(ball));
    assert_int_equal(ball->hitter, 0);
}

TEST(each_of_two_teams_has_a_half_however_many_it_has)
{
    deal(7, 2, 1);
    for (int degrees = -179; degrees < 180; degrees += 2) {
        const RingGuard *guard = ring_guard_at(&game, degrees * TRIG_PI / 180);
        assert_int_equal(world_team(&game, guard->player), fabs((double)degrees) > 90);
    }
}

TEST(a_paddle_follows_keys_or_a_target_and_stays_in_its_stretch)
{
    deal(8, 0, 1);
    Input aimed = {0};
    input_aim(&aimed, -0.5);
    world_set_input(&game, 0, aimed);
    world_set_input(&game, 1, (Input){.move = 1});
    step(60);
    assert_near(fixed_to_double(game.guards[0].place), -0.5, 0);
    const RingGuard *keyed = &game.guards[1];
    assert_near(ring_paddle_bearing(keyed) + ring_paddle_reach(&game, keyed),
                keyed->bearing + keyed->reach, 0.002);
    assert_int_equal(game.ball_count, 0);
}

TEST(a_save_takes_the_ball_over_and_the_paddle_aims_it)
{
    for (int side = -1; side <= 1; side++) {
        begin(8, 0);
        RingBall *ball = shoot_at(0, 0.25 * side, 3);
        assert_int_equal(ball->hitter, 0);
        assert_true(flies_inwards(ball));
        assert_near(vec2_unit(ring_ball_velocity(ball)).x, 0.65 * side, 0.1);
    }
}

/* The points for a save at `place`, before the ball reaches anything. */
static uint32_t points_for_save(double place)
{
    uint32_t before = score_of(0);
    shoot_at(0, place, RING_NOBODY);
    return score_of(0) - before;
}

TEST(a_save_with_an_end_is_a_smash_and_each_in_a_row_is_worth_more)
{
    static const uint32_t POINTS[] = {50, 100, 150, 200, 250, 250};
    begin(8, 0);
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        assert_int_equal(points_for_save(i % 2 == 0 ? 0.2 : -0.2), POINTS[i]);
        assert_int_equal(game.balls[0].fire, RING_FIRE_BRICKS);
    }
    assert_int_equal(points_for_save(0.1), 0);
    assert_int_equal(game.balls[0].fire, 0);
    assert_int_equal(points_for_save(0.2), 50);
    assert_true(shoot_at(0, 0.8, RING_NOBODY)->out);
    assert_int_equal(points_for_save(0.2), 50);
}

TEST(a_goal_scores_for_the_hitter_and_costs_a_tenth)
{
    begin(8, 0);
    world_add_score(&game, 0, 425);
    assert_true(shoot_at(0, 0.8, 3)->out);
    step(20);
    assert_int_equal(score_of(0), 383);
    assert_int_equal(score_of(3), 100);
    assert_null(ring_ball_with_id(&game, 1));
}

TEST(a_goal_by_oneself_a_teammate_or_a_serve_only_costs)
{
    static const int HITTERS[] = {0, 2, RING_NOBODY};
    for (size_t i = 0; i < COUNT_OF(HITTERS); i++) {
        begin(8, 2);
        world_add_score(&game, 0, 100);
        shoot_at(0, 0.8, HITTERS[i]);
        assert_int_equal(game.base.contest.teams[0].score, 90);
        assert_int_equal(game.base.contest.teams[1].score, 0);
    }
}

TEST(the_fourth_save_in_a_row_is_a_fireball_and_a_goal_starts_the_count_again)
{
    begin(8, 0);
    shoot_at(0, 0, 1);
    shoot_at(0, 0.8, 1);
    for (int save = 1; save <= 5; save++)
        assert_int_equal(shoot_at(0, 0, 1)->fire, save == 4 ? RING_FIRE_BRICKS : 0);
}

TEST(a_fireball_burns_through_four_bricks_and_bounces_off_the_fifth)
{
    begin(32, 0);
    __builtin_memset(game.bricks, RING_BRICK_PLAIN, game.brick_count);
    RingBall *ball = shoot_at_outer_brick(RING_BRICK_PLAIN, 5);
    ball->fire = RING_FIRE_BRICKS;
    for (int tick = 0; tick < 40 && ball->bounces == 0; tick++)
        step(1);
    assert_int_equal(score_of(5), 50);
}

TEST(a_brick_breaks_turns_the_ball_and_scores_for_its_hitter)
{
    static const uint32_t POINTS[] = {[RING_BRICK_PLAIN] = 10, [RING_BRICK_GOLD] = 50};
    for (RingBrick kind = RING_BRICK_PLAIN; kind <= RING_BRICK_GOLD; kind++) {
        begin(8, 0);
        RingBall *ball = shoot_at_outer_brick(kind, 5);
        step(4);
        assert_false(flies_inwards(ball));
        assert_int_equal(bricks_left(), 0);
        assert_int_equal(score_of(5), POINTS[kind]);
    }
}

TEST(a_ball_bursts_on_its_fourth_brick_in_a_row)
{
    begin(8, 0);
    shoot_at_outer_brick(RING_BRICK_PLAIN, 5)->rattles = 3;
    step(4);
    assert_null(ring_ball_with_id(&game, 1));
    assert_int_equal(score_of(5), 10);
}

TEST(a_wide_paddle_and_a_shield_save_what_would_be_missed_until_they_run_out)
{
    for (RingBrick kind = RING_BRICK_WIDE; kind <= RING_BRICK_SHIELD; kind++) {
        begin(8, 0);
        shoot_at_outer_brick(kind, 5);
        step(4);
        assert_true(shoot_at(4, 0.37, 1)->out);
        RingBall *ball = shoot_at(5, 0.37, 1);
        assert_false(ball->out);
        assert_int_equal(ball->hitter, kind == RING_BRICK_WIDE ? 5 : 1);
        game.clock += kind == RING_BRICK_WIDE ? RING_WIDE_TICKS : RING_SHIELD_TICKS;
        assert_true(shoot_at(5, 0.37, 1)->out);
    }
}

TEST(twins_add_two_balls_of_the_hitter)
{
    begin(8, 0);
    shoot_at_outer_brick(RING_BRICK_SPLIT, 5);
    step(4);
    int own = 0;
    for (uint32_t i = 0; i < game.ball_count; i++)
        own += game.balls[i].hitter == 5;
    assert_int_equal(own, 3);
}

TEST(a_bomb_breaks_its_neighbours_for_the_hitter)
{
    begin(32, 0);
    __builtin_memset(game.bricks, RING_BRICK_PLAIN, game.brick_count);
    shoot_at_outer_brick(RING_BRICK_BOMB, 5);
    step(4);
    uint32_t broken = game.brick_count - bricks_left();
    assert_in_range(broken, 5, 9);
    assert_int_equal(score_of(5), 10 * broken);
}

TEST(an_empty_board_grows_again)
{
    begin(8, 0);
    uint32_t wave = game.wave;
    step(4 * TICKS_PER_SECOND + 5);
    assert_int_equal(game.wave, wave + 1);
    assert_true(bricks_left() > game.brick_count / 3);
}

TEST(everyone_is_served_a_ball_at_the_start)
{
    begin(32, 0);
    step(40);
    for (uint32_t i = 0; i < game.guard_count; i++)
        assert_true(game.guards[i].fed_at > 0);
    assert_int_equal(game.ball_count, 33);
}

TEST(the_last_seconds_count_double_with_more_and_faster_balls)
{
    begin(8, 0);
    shoot_at(0, 0, 3);
    double speed = vec2_length(ring_ball_velocity(&game.balls[0]));
    game.base.tick = game.base.contest.last_tick - RING_FRENZY_TICKS;
    assert_true(vec2_length(ring_ball_velocity(shoot_at(0, 0, 3))) > 1.4 * speed);
    shoot_at(0, 0.8, 3);
    assert_int_equal(score_of(3), 200);
    step(20);
    assert_int_equal(game.ball_count, 13);
}

TEST(the_stretch_of_a_dropped_link_is_a_wall)
{
    begin(8, 0);
    world_set_present(&game, 0, false);
    assert_true(flies_inwards(shoot_at(0, 0.8, 3)));
    assert_int_equal(score_of(3), 0);
}

TEST(no_goal_falls_in_the_second_after_the_rim_was_shared_anew)
{
    begin(8, 0);
    world_join(&RING_WORLD, &game, 8);
    assert_false(shoot_at(0, 0.8, 3)->out);
    step(TICKS_PER_SECOND);
    assert_true(shoot_at(0, 0.8, 3)->out);
}

TEST(the_board_grows_and_shrinks_in_play_with_its_balls)
{
    begin(2, 0);
    for (int player = 2; player < MAX_SEATS; player++) {
        step(17);
        world_join(&RING_WORLD, &game, player);
    }
    assert_int_equal(ring_board(&game)->radius, 88);
    for (int player = 0; player < MAX_SEATS; player++) {
        step(17);
        world_leave(&RING_WORLD, &game, player);
    }
    step(60);
    assert_int_equal(ring_board(&game)->radius, 34);
}

TEST(a_better_bot_scores_more)
{
    uint32_t totals[3] = {0};
    for (uint32_t seed = 1; seed <= 2; seed++) {
        deal(12, 0, seed);
        while (!world_is_over(&game)) {
            for (int player = 0; player < 12; player++)
                world_set_input(&game, player, RING_WORLD.bot(&game, player, player % 3));
            world_step(&RING_WORLD, &game, (Bytes){0});
        }
        for (int player = 0; player < 12; player++)
            totals[player % 3] += score_of(player);
    }
    assert_true(totals[SKILL_NORMAL] > 1.2 * totals[SKILL_EASY]);
    assert_true(totals[SKILL_HARD] > 1.2 * totals[SKILL_NORMAL]);
}

TEST(every_player_sees_their_paddle_at_the_bottom_and_over_their_pointer)
{
    static BodyList bodies;
    for (int players = 2; players <= MAX_SEATS; players *= 4) {
        for (int me = 0; me < players; me++) {
            deal(players, 0, 1);
            Controls controls = {.pointing = true, .pointer = {-5, 200}};
            world_set_input(&game, me, RING_SCENE.steer(&game, me, controls));
            step(10);
            bodies.count = 0;
            RING_SCENE.bodies(&game, me, &bodies);
            assert_near(bodies.bodies[me].position.x, -5, 0.1);
            assert_near(bodies.bodies[me].position.y, ring_board(&game)->radius, 0.5);
        }
    }
}

TEST(a_goal_sounds_only_on_the_word_of_the_server)
{
    static Ring before;
    static EventList events;
    begin(8, 0);
    RingBall *ball = throw_ball(ring_point(0.3, 41.8), ring_point(0.3, 50), 3);
    before = game;
    step(1);
    assert_true(ball->out);
    RING_SCENE.events(&before, &game, 3, &events);
    assert_int_equal(events.count, 4);
    for (uint32_t i = 0; i < events.count; i++)
        assert_true(events.events[i].needs_proof);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arc_tangent_agrees_with_the_c_library),
        cmocka_unit_test(from_four_players_on_equal_stretches_cover_the_whole_rim),
        cmocka_unit_test(two_players_face_each_other_between_walls),
        cmocka_unit_test(each_of_two_teams_has_a_half_however_many_it_has),
        cmocka_unit_test(a_paddle_follows_keys_or_a_target_and_stays_in_its_stretch),
        cmocka_unit_test(a_save_takes_the_ball_over_and_the_paddle_aims_it),
        cmocka_unit_test(a_save_with_an_end_is_a_smash_and_each_in_a_row_is_worth_more),
        cmocka_unit_test(a_goal_scores_for_the_hitter_and_costs_a_tenth),
        cmocka_unit_test(a_goal_by_oneself_a_teammate_or_a_serve_only_costs),
        cmocka_unit_test(the_fourth_save_in_a_row_is_a_fireball_and_a_goal_starts_the_count_again),
        cmocka_unit_test(a_fireball_burns_through_four_bricks_and_bounces_off_the_fifth),
        cmocka_unit_test(a_brick_breaks_turns_the_ball_and_scores_for_its_hitter),
        cmocka_unit_test(a_ball_bursts_on_its_fourth_brick_in_a_row),
        cmocka_unit_test(a_wide_paddle_and_a_shield_save_what_would_be_missed_until_they_run_out),
        cmocka_unit_test(twins_add_two_balls_of_the_hitter),
        cmocka_unit_test(a_bomb_breaks_its_neighbours_for_the_hitter),
        cmocka_unit_test(an_empty_board_grows_again),
        cmocka_unit_test(everyone_is_served_a_ball_at_the_start),
        cmocka_unit_test(the_last_seconds_count_double_with_more_and_faster_balls),
        cmocka_unit_test(the_stretch_of_a_dropped_link_is_a_wall),
        cmocka_unit_test(no_goal_falls_in_the_second_after_the_rim_was_shared_anew),
        cmocka_unit_test(the_board_grows_and_shrinks_in_play_with_its_balls),
        cmocka_unit_test(a_better_bot_scores_more),
        cmocka_unit_test(every_player_sees_their_paddle_at_the_bottom_and_over_their_pointer),
        cmocka_unit_test(a_goal_sounds_only_on_the_word_of_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
