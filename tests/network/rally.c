#include "tests/network/rally.h"

#include <math.h>

#include "common/worlds/breakout/arcade/arcade.h"
#include "common/worlds/breakout/arcade/paddle.h"
#include "common/worlds/breakout/classic/breakout.h"
#include "common/worlds/breakout/mural/mural.h"
#include "common/worlds/breakout/mural/pace.h"
#include "common/worlds/breakout/mural/paddles.h"
#include "common/worlds/breakout/mural/wall.h"
#include "common/worlds/breakout/ring/rim.h"
#include "common/worlds/breakout/ring/ring.h"

static void read_classic(const void *state, int me, Rally *rally)
{
    (void)me;
    memory_clear(rally, offsetof(Rally, balls));
    const Breakout *game = state;
    rally->board = game->board;
    rally->width = game->width;
    rally->ball_step = 0.5;
    rally->radius = BREAKOUT_BALL_RADIUS;
    rally->has_ended = breakout_shows_result(game);
    rally->ball_speed = breakout_tick_distance(game);
    rally->key_step = rally->pointer_step = breakout_tick_distance(game);
    rally->line = breakout_paddle_top(game) - BREAKOUT_BALL_RADIUS;
    rally->floor = game->height - BREAKOUT_BALL_RADIUS;
    for (const BreakoutPaddle *p = game->paddles; p < game->paddles + game->paddle_count; p++)
        rally->paddles[p->player] = (RallyPaddle){p->x, p->width};
    for (const BreakoutBall *b = game->balls; b < game->balls + game->ball_count; b++)
        rally->balls[rally->ball_count++] =
            (RallyBall){b->id,     b->serves,   b->hitter, b->status == BREAKOUT_BALL_FLYING,
                        b->centre, b->direction};
}

static void place_classic(void *state, int player, double left)
{
    Breakout *game = state;
    game->paddles[world_player(game, player) - game->base.players].x = left;
}

static void read_arcade(const void *state, int me, Rally *rally)
{
    (void)me;
    memory_clear(rally, offsetof(Rally, balls));
    const Arcade *game = state;
    rally->board = game->board;
    rally->width = game->width;
    rally->ball_step = 0.5;
    rally->radius = ARCADE_BALL_RADIUS;
    rally->has_ended = breakout_phase_is_result(game->phase);
    rally->ball_speed = rally->ball_step;
    rally->key_step = ARCADE_KEY_REACH;
    rally->pointer_step = ARCADE_POINTER_REACH;
    rally->line = arcade_paddle_top(game) - ARCADE_BALL_RADIUS;
    rally->floor = arcade_paddle_top(game) + ARCADE_PADDLE_HEIGHT;
    for (const ArcadePaddle *p = game->paddles; p < game->paddles + game->paddle_count; p++)
        rally->paddles[p->player] = (RallyPaddle){p->x, p->width};
    for (const ArcadeBall *b = game->balls; b < game->balls + game->ball_count; b++)
        rally->balls[rally->ball_count++] = (RallyBall){
            b->id, b->serves, b->hitter, b->status == ARCADE_BALL_FLYING, b->centre, b->direction};
}

static void place_arcade(void *state, int player, double left)
{
    Arcade *game = state;
    game->paddles[world_player(game, player) - game->base.players].x = left;
}

static Vec2 unroll_flat(const void *state, int me, Vec2 drawn)
{
    (void)state, (void)me;
    return drawn;
}

static double roll_flat(const void *state, int me, double x)
{
    (void)state, (void)me;
    return x;
}

static bool is_in_classic_brick(const void *state, int me, Vec2 drawn)
{
    (void)me;
    const BreakoutBricks *bricks = &((const Breakout *)state)->bricks;
    double row = (drawn.y - bricks->top) / BREAKOUT_BRICK_HEIGHT;
    return row >= 0 && row < bricks->rows && drawn.x >= 0 && drawn.x < bricks->columns &&
           bricks->hits[(int)row * bricks->columns + (int)drawn.x] > 0;
}

/* Four players or more, whose stretches meet. */
static double stretch_middle(const Ring *game, int player)
{
    return (2 * player + 1) * game->guards[0].reach * ring_board(game)->radius;
}

static void read_ring(const void *state, int me, Rally *rally)
{
    (void)me;
    const Ring *game = state;
    double rim = ring_board(game)->radius;
    double half_stretch = game->guards[0].reach * rim;
    *rally = (Rally){.board = game->base.seed + game->layouts,
                     .has_ended = world_is_over(game),
                     .width = TRIG_TURN * rim,
                     .radius = RING_BALL_RADIUS,
                     .ball_step = 1.5 * RING_BALL_RADIUS,
                     .key_step = fixed_to_double(RING_KEY_STEP) * half_stretch,
                     .pointer_step = fixed_to_double(RING_POINTER_STEP) * half_stretch,
                     .line = rim - RING_BALL_RADIUS,
                     .floor = rim};
    for (const RingGuard *g = game->guards; g < game->guards + game->guard_count; g++) {
        double half = ring_paddle_reach(game, g) * rim;
        double middle = stretch_middle(game, g->player) + fixed_to_double(g->place) * half_stretch;
        rally->paddles[g->player] = (RallyPaddle){middle - half, 2 * half};
    }
    for (const RingBall *b = game->balls; b < game->balls + game->ball_count; b++) {
        Vec2 centre = ring_ball_centre(b), out = vec2_unit(centre);
        Vec2 way = vec2_unit(ring_ball_velocity(b));
        rally->ball_speed = scalar_max(rally->ball_speed, vec2_length(ring_ball_velocity(b)));
        double x = ring_bearing(centre) * rim + half_stretch;
        rally->balls[rally->ball_count++] =
            (RallyBall){b->id,
                        b->out,
                        b->hitter,
                        b->wait == 0 && !b->out,
                        {x < 0 ? x + rally->width : x, vec2_length(centre)},
                        {vec2_cross(way, out), vec2_dot(way, out)}};
    }
}

static void place_ring(void *state, int player, double left)
{
    Ring *game = state;
    RingGuard *guard = &game->guards[world_player_index(game, player)];
    double aside = (left - stretch_middle(game, player)) / ring_board(game)->radius;
    guard->place = fixed_from_double((aside + ring_paddle_reach(game, guard)) / guard->reach);
}

static Vec2 unroll_ring(const void *state, int me, Vec2 drawn)
{
    return vec2(stretch_middle(state, me) + ring_bearing(drawn) * ring_board(state)->radius,
                vec2_length(drawn));
}

static double roll_ring(const void *state, int me, double x)
{
    double rim = ring_board(state)->radius;
    return ring_point(scalar_clamp((x - stretch_middle(state, me)) / rim, -1, 1), rim).x;
}

static bool is_in_ring_brick(const void *state, int me, Vec2 drawn)
{
    const Ring *game = state;
    const RingBoard *board = ring_board(game);
    double row = (vec2_length(drawn) - board->hole) / RING_ROW_DEPTH;
    if (row < 0 || row >= board->rows)
        return false;
    double bearing = ring_bearing(drawn) + ring_guard_of(game, me)->bearing - ring_spin(game);
    uint32_t length = ring_row_length(board, (uint32_t)row);
    uint32_t along = (uint32_t)((bearing / TRIG_TURN + 2) * length) % length;
    return game->bricks[board->starts[(int)row] + along] != RING_BRICK_NONE;
}

static Box own_cell(const void *state, int me)
{
    const MuralPaddle *own = mural_paddle_of(state, me);
    return own != NULL ? mural_cell_box(state, own->cell) : (Box){0};
}

static Vec2 unroll_mural(const void *state, int me, Vec2 drawn)
{
    Box cell = own_cell(state, me);
    Vec2 at = vec2(drawn.x - cell.x, drawn.y - cell.y);
    bool is_inside = at.x >= 0 && at.x < cell.width && at.y >= 0 && at.y < cell.height;
    return is_inside ? at : vec2(NAN, 0);
}

static double roll_mural(const void *state, int me, double x)
{
    return own_cell(state, me).x + x;
}

/* A ball is saved or lost in the tick in which it comes to the line. */
static void read_mural(const void *state, int me, Rally *rally)
{
    const Mural *game = state;
    const double line = MURAL_PADDLE_TOP - MURAL_BALL_RADIUS;
    *rally = (Rally){.board = game->base.seed,
                     .panel = game->table,
                     .is_kept_alone = true,
                     .viewer = me,
                     .has_ended = game->stops_at != 0,
                     .width = MURAL_CELL_WIDTH,
                     .radius = MURAL_BALL_RADIUS,
                     .ball_speed = mural_ball_speed(game),
                     .ball_step = MURAL_BALL_RADIUS,
                     .key_step = MURAL_KEY_STEP,
                     .pointer_step = MURAL_POINTER_STEP,
                     .line = line,
                     .floor = line + mural_ball_speed(game)};
    const MuralPaddle *own = mural_paddle_of(game, me);
    if (own == NULL)
        return;
    double left = fixed_to_double(own->x) - own_cell(game, me).x - MURAL_PADDLE_REACH;
    rally->paddles[me] = (RallyPaddle){left, 2 * MURAL_PADDLE_REACH};
    for (const MuralBall *b = game->balls; b < game->balls + game->ball_count; b++) {
        Vec2 at = unroll_mural(game, me, mural_ball_centre(b));
        bool is_lost = at.y >= line && b->dy > 0;
        int hitter = b->owner.table == game->table ? b->owner.player : MURAL_NOBODY;
        if (!isnan(at.x))
            rally->balls[rally->ball_count++] =
                (RallyBall){b->id, is_lost, hitter, !is_lost, at, vec2_unit(vec2(b->dx, b->dy))};
    }
}

const RallyMode MURAL_RALLY = {&MURAL_WORLD, read_mural, NULL, unroll_mural, roll_mural, NULL};
const RallyMode CLASSIC_RALLY = {&BREAKOUT_WORLD, read_classic, place_classic,
                                 unroll_flat,     roll_flat,    is_in_classic_brick};
const RallyMode ARCADE_RALLY = {&ARCADE_WORLD, read_arcade, place_arcade,
                                unroll_flat,   roll_flat,   NULL};
const RallyMode RING_RALLY = {&RING_WORLD, read_ring, place_ring,
                              unroll_ring, roll_ring, is_in_ring_brick};

static const RallyBall *find_ball(const Rally *rally, uint32_t id)
{
    for (uint32_t i = 0; i < rally->ball_count; i++) {
        if (rally->balls[i].id == id)
            return &rally->balls[i];
    }
    return NULL;
}

double rally_gap(const Rally *rally, RallyPaddle paddle, double x)
{
    return scalar_abs(paddle.left + paddle.width / 2 - x) - paddle.width / 2 - rally->radius;
}

int rally_keeper(const Rally *rally, double x)
{
    if (rally->is_kept_alone)
        return rally->viewer;
    int players = 0;
    for (int player = 0; player < MAX_SEATS; player++)
        players += rally->paddles[player].width > 0;
    return (int)scalar_clamp(x / rally->width * players, 0, players - 1);
}

/* Where a falling ball came down to the paddles. */
static double crossing_x(const Rally *rally, const RallyBall *ball)
{
    return ball->centre.x - (ball->centre.y - rally->line) * ball->direction.x / ball->direction.y;
}

Touch rally_touch(const Rally *before, const Rally *after, uint32_t ball_id)
{
    const RallyBall *was = find_ball(before, ball_id);
    const RallyBall *ball = find_ball(after, ball_id);
    if (was == NULL || before->board != after->board || !was->flying || was->direction.y <= 0 ||
        was->centre.y < before->line - before->ball_step)
        return (Touch){TOUCH_NONE, -1};
    if (ball == NULL || ball->serves != was->serves)
        return (Touch){TOUCH_LOSS, rally_keeper(before, crossing_x(before, was))};

    /* In arcade a floor can turn it round too. */
    bool returned =
        (ball->direction.y < 0 || !ball->flying) && ball->hitter >= 0 &&
        rally_gap(after, after->paddles[ball->hitter], was->centre.x) < before->ball_step;
    return returned ? (Touch){TOUCH_HIT, ball->hitter} : (Touch){TOUCH_NONE, -1};
}
