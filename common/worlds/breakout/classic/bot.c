#include "common/worlds/breakout/classic/bot.h"

#include "common/random.h"
#include "common/worlds/breakout/classic/paddle.h"

typedef struct BreakoutAbility {
    double foresight_ticks; /* it notices a falling ball this long before it lands */
    double scatter;         /* the worst error of its aim; past 1, the paddle misses */
    uint32_t serve_ticks;   /* it launches a held ball this long before the ball would leave */
} BreakoutAbility;

static const BreakoutAbility ABILITIES[] = {
    [SKILL_EASY] = {36, 1.4, 0},
    [SKILL_NORMAL] = {50, 1.17, 30},
    [SKILL_HARD] = {240, 0.4, 60},
};

enum {
    FIRST_AIM_STREAM = 128,
    /* Long enough for human players to read the result, and to press first. */
    PLAY_AGAIN_TICKS = 30 * TICKS_PER_SECOND,
};

typedef struct BreakoutLanding {
    const BreakoutBall *ball;
    double x, ticks;
} BreakoutLanding;

/* Where a straight flight to `x` ends, with the side walls as mirrors. */
static double fold_into_board(const Breakout *game, double x)
{
    double span = game->width - 2 * BREAKOUT_BALL_RADIUS;
    double along = scalar_abs(x - BREAKOUT_BALL_RADIUS);
    along -= 2 * span * (double)(int64_t)(along / (2 * span));
    return BREAKOUT_BALL_RADIUS + (along > span ? 2 * span - along : along);
}

/* Lists the balls that land within `horizon_ticks`, soonest first. */
static uint32_t foresee(const Breakout *game, double horizon_ticks, BreakoutLanding *landings)
{
    double distance = breakout_tick_distance(game);
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->ball_count; i++) {
        const BreakoutBall *ball = &game->balls[i];
        double fall = ball->direction.y * distance;
        double drop = breakout_paddle_top(game) - BREAKOUT_BALL_RADIUS - ball->centre.y;
        if (ball->status != BREAKOUT_BALL_FLYING || fall <= 0 || drop > fall * horizon_ticks)
            continue;
        double ticks = scalar_max(drop, 0) / fall;
        double x = fold_into_board(game, ball->centre.x + ball->direction.x * distance * ticks);

        uint32_t place = count;
        while (place > 0 && landings[place - 1].ticks > ticks)
            place--;
        ARRAY_INSERT(landings, count, place);
        landings[place] = (BreakoutLanding){ball, x, ticks};
    }
    return count;
}

/* The nearest paddle that is not `busy` and can be there in time, or -1. */
static int catcher_of(const Breakout *game, BreakoutLanding landing, uint32_t busy)
{
    int catcher = -1;
    double least = (landing.ticks + 4) * breakout_tick_distance(game) + 2 * BREAKOUT_BALL_RADIUS;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        const BreakoutPaddle *paddle = &game->paddles[i];
        double way = scalar_abs(breakout_paddle_centre(paddle) - landing.x) - paddle->width / 2;
        if ((busy >> i & 1) == 0 && way < least) {
            catcher = (int)i;
            least = way;
        }
    }
    return catcher;
}

/* Every bot assigns the balls to paddles in the same way, so bots need not communicate. A ball is
 * left to a human player who is nearest to it, unless that player is away. */
static BreakoutLanding my_landing(const Breakout *game, uint32_t me, BreakoutAbility ability)
{
    BreakoutLanding landings[BREAKOUT_MAX_BALLS];
    uint32_t count = foresee(game, ability.foresight_ticks, landings);
    uint32_t busy = 0;
    for (uint32_t i = 0; i < game->paddle_count; i++)
        busy |= (uint32_t)(i != me && breakout_is_away(&game->base.players[i])) << i;

    for (uint32_t i = 0; i < count; i++) {
        int catcher = catcher_of(game, landings[i], busy);
        if (catcher == (int)me)
            return landings[i];
        if (catcher >= 0)
            busy |= 1U << catcher;
    }
    return (BreakoutLanding){0};
}

/* From -1 to 1, mostly near 0. It holds until the ball next bounces. */
static double aim_error(const Breakout *game, int player, const BreakoutBall *ball)
{
    uint32_t seed = game->base.seed + ball->id;
    uint32_t stream = FIRST_AIM_STREAM + (uint32_t)player;
    return random_draw(seed, stream, ball->draws) - random_draw(seed, stream, ball->draws + 1);
}

static bool wants_to_launch(const Breakout *game, int player, BreakoutAbility ability)
{
    if (game->phase == BREAKOUT_WON)
        return breakout_phase_age(game) >= PLAY_AGAIN_TICKS;
    for (uint32_t i = 0; i < game->ball_count; i++) {
        const BreakoutBall *ball = &game->balls[i];
        if (ball->owner != player || ball->status == BREAKOUT_BALL_FLYING)
            continue;
        /* The bot taps, because an input that never changed would leave it marked as away. */
        if (ball->status == BREAKOUT_BALL_PARKED)
            return game->base.tick % 16 < 8;
        return ball->launch_tick - game->base.tick < ability.serve_ticks;
    }
    return false;
}

Input breakout_bot(const void *state, int player, Skill skill)
{
    const Breakout *game = state;
    const BreakoutPaddle *paddle = breakout_paddle_of(game, player);
    if (paddle == NULL)
        return (Input){0};

    BreakoutAbility ability = ABILITIES[skill];
    uint32_t me = (uint32_t)(paddle - game->paddles);
    Input input = {.launch = wants_to_launch(game, player, ability)};
    BreakoutLanding landing = my_landing(game, me, ability);
    if (landing.ball != NULL) {
        double reach = paddle->width / 2 + BREAKOUT_BALL_RADIUS;
        double error = ability.scatter * reach * aim_error(game, player, landing.ball);
        input_aim(&input, landing.x + error);
    } else {
        input_aim(&input, game->width * (me + 0.5) / game->paddle_count);
    }
    return input;
}
