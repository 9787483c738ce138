#include "common/worlds/breakout/arcade/bonus.h"

#include "common/random.h"
#include "common/worlds/breakout/arcade/ball.h"
#include "common/worlds/breakout/arcade/paddle.h"

#define WIDTH_STEP 0.5
#define NARROWEST 1.25
#define WIDEST 4.75

enum {
    MORE_TIME_TICKS = 7 * TICKS_PER_SECOND,
    LONGEST_EFFECT_TICKS = 60 * TICKS_PER_SECOND,
    MAGNET_PULL = FIXED_ONE / 8, /* in a tick */
    FIRST_CELL_STREAM = 256,     /* above the balls' random streams */
};

void arcade_end_effects(Arcade *game)
{
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        uint32_t *effects = game->paddles[i].effects;
        for (int effect = BONUS_NONE + 1; effect < TIMED_BONUS_END; effect++) {
            if (effects[effect] <= game->clock)
                effects[effect] = 0;
        }
    }
}

void arcade_reset_effects(const Arcade *game, ArcadePaddle *paddle)
{
    memory_clear(paddle->effects, sizeof paddle->effects);
    arcade_resize_paddle(game, paddle, ARCADE_PADDLE_WIDTH);
}

static void begin_effect(const Arcade *game, ArcadePaddle *paddle, Bonus effect)
{
    uint32_t end = game->clock + BONUS_TYPES[effect].seconds * (uint32_t)TICKS_PER_SECOND;
    if (effect == BONUS_GHOST)
        paddle->moved_at = game->clock;
    if (paddle->effects[effect] < end)
        paddle->effects[effect] = end;
    paddle->effects[BONUS_TYPES[effect].opposite] = 0;
}

static void prolong_effects(const Arcade *game, ArcadePaddle *paddle)
{
    for (int effect = BONUS_NONE + 1; effect < TIMED_BONUS_END; effect++) {
        if (!arcade_has(paddle, effect))
            continue;
        uint32_t left = paddle->effects[effect] - game->clock + MORE_TIME_TICKS;
        paddle->effects[effect] =
            game->clock + (left < LONGEST_EFFECT_TICKS ? left : LONGEST_EFFECT_TICKS);
    }
}

static void change_width(const Arcade *game, ArcadePaddle *paddle, double change)
{
    arcade_resize_paddle(game, paddle, scalar_clamp(paddle->width + change, NARROWEST, WIDEST));
}

static void apply(Arcade *game, ArcadePaddle *paddle, Bonus bonus)
{
    world_add_score(game, paddle->player, BONUS_TYPES[bonus].points);
    if (BONUS_TYPES[bonus].seconds > 0)
        begin_effect(game, paddle, bonus);

    switch (bonus) {
    case BONUS_LONGER: change_width(game, paddle, WIDTH_STEP); break;
    case BONUS_SHORTER: change_width(game, paddle, -WIDTH_STEP); break;
    case BONUS_BALL: arcade_add_extra_ball(game, paddle->player); break;
    case BONUS_LIFE: game->lives += game->lives < UINT8_MAX; break;
    case BONUS_RESET: arcade_reset_effects(game, paddle); break;
    case BONUS_MORE_TIME: prolong_effects(game, paddle); break;
    default: break;
    }
}

/* A random bonus depends only on its cell, so another player's input cannot make it
 * mispredicted. */
static Bonus unwrap(const Arcade *game, const ArcadeDrop *drop)
{
    if (drop->bonus != BONUS_RANDOM)
        return drop->bonus;
    uint32_t bits = random_bits(game->base.seed, FIRST_CELL_STREAM + drop->id, game->board);
    uint32_t bonus = BONUS_NONE + 1 + bits % (BONUS_COUNT - 2);
    return bonus + (bonus >= BONUS_RANDOM);
}

static void collect_good_drops(Arcade *game, ArcadePaddle *paddle)
{
    for (uint32_t i = 0; i < game->drop_count; i++) {
        ArcadeDrop *drop = &game->drops[i];
        if (BONUS_TYPES[drop->bonus].worth == WORTH_GOOD) {
            apply(game, paddle, drop->bonus);
            drop->bonus = BONUS_NONE;
        }
    }
}

static void catch_drop(Arcade *game, ArcadePaddle *paddle, ArcadeDrop *drop)
{
    Bonus bonus = unwrap(game, drop);
    drop->bonus = BONUS_NONE;
    paddle->caught = (uint8_t)bonus;
    paddle->caught_at = game->clock;
    apply(game, paddle, bonus);
    if (bonus == BONUS_JOKER)
        collect_good_drops(game, paddle);
}

/* Towards the nearest paddle that attracts its kind. */
static Fixed pull_on(const Arcade *game, const ArcadeDrop *drop)
{
    Bonus magnet =
        BONUS_TYPES[drop->bonus].worth == WORTH_PENALTY ? BONUS_BAD_MAGNET : BONUS_MAGNET;
    double way = 0;
    bool found = false;
    for (uint32_t i = 0; i < game->paddle_count; i++) {
        double to_paddle = arcade_paddle_centre(&game->paddles[i]) - fixed_to_double(drop->x);
        if (arcade_has(&game->paddles[i], magnet) &&
            (!found || scalar_abs(to_paddle) < scalar_abs(way))) {
            way = to_paddle;
            found = true;
        }
    }
    return (Fixed)scalar_clamp(way * FIXED_ONE, -MAGNET_PULL, MAGNET_PULL);
}

static void step_drop(Arcade *game, ArcadeDrop *drop)
{
    drop->x += pull_on(game, drop);
    drop->y += ARCADE_DROP_FALL;
    Vec2 centre = arcade_drop_centre(drop);
    ArcadePaddle *catcher = arcade_paddle_touching(game, centre, ARCADE_DROP_HALF_SIZE);
    if (catcher != NULL)
        catch_drop(game, catcher, drop);
    else if (centre.y > game->height)
        drop->bonus = BONUS_NONE;
}

/* A joker collects other drops too, so finished drops are marked first and removed afterwards. */
void arcade_step_drops(Arcade *game)
{
    for (uint32_t i = 0; i < game->drop_count; i++) {
        if (game->drops[i].bonus != BONUS_NONE)
            step_drop(game, &game->drops[i]);
    }
    for (uint32_t i = game->drop_count; i-- > 0;) {
        if (game->drops[i].bonus == BONUS_NONE)
            ARRAY_REMOVE(game->drops, game->drop_count, i);
    }
}
