#include "common/worlds/breakout/arcade/fields.h"

#include "common/worlds/breakout/arcade/state.h"

enum {
    MAX_SIDE = 64,
    MIN_HEIGHT = 11, /* the paddles are below the last row of bricks */
    MAX_HEIGHT = MAX_SIDE - 1,
    LAST_PLAYER = MAX_PLAYERS - 1,
    MAX_LEVELS = 1000000,
};

static const char *const STATUSES[] = {"flying", "held", "parked", "stuck", NULL};
static const char *const RELIEFS[] = {"none", "obstacles", "bricks", NULL};

static const Field BRICK_FIELDS[] = {
    NUMBER_FIELD("columns", ArcadeBricks, columns, .min = 1, .max = ARCADE_MAX_COLUMNS,
                 .initial = LEVEL_COLUMNS),
    NUMBER_FIELD("rows", ArcadeBricks, rows, .max = LEVEL_ROWS),
    BYTES_FIELD("hits", ArcadeBricks, hits, count, .max = MAX_BRICK_HITS),
    BYTES_FIELD("kinds", ArcadeBricks, kinds, kind_count, .max = BRICK_KIND_COUNT - 1),
    BYTES_FIELD("bonuses", ArcadeBricks, bonuses, bonus_count, .max = BONUS_COUNT - 1),
    BYTES_FIELD("marks", ArcadeBricks, marks, mark_count),
    END_OF_FIELDS,
};

/* ArcadePaddle.effects, in the form that a field table needs. */
typedef struct Effects {
    uint32_t ends[TIMED_BONUS_END];
} Effects;

static const Field EFFECT_FIELDS[] = {
    NUMBER_FIELD("gold", Effects, ends[BONUS_GOLD]),
    NUMBER_FIELD("sticky", Effects, ends[BONUS_STICKY]),
    NUMBER_FIELD("gun", Effects, ends[BONUS_GUN]),
    NUMBER_FIELD("frozen", Effects, ends[BONUS_FROZEN]),
    NUMBER_FIELD("ghost", Effects, ends[BONUS_GHOST]),
    NUMBER_FIELD("energy", Effects, ends[BONUS_ENERGY]),
    NUMBER_FIELD("explosive", Effects, ends[BONUS_EXPLOSIVE]),
    NUMBER_FIELD("weak", Effects, ends[BONUS_WEAK]),
    NUMBER_FIELD("chaos", Effects, ends[BONUS_CHAOS]),
    NUMBER_FIELD("fast", Effects, ends[BONUS_FAST]),
    NUMBER_FIELD("slow", Effects, ends[BONUS_SLOW]),
    NUMBER_FIELD("floor", Effects, ends[BONUS_FLOOR]),
    NUMBER_FIELD("darkness", Effects, ends[BONUS_DARKNESS]),
    NUMBER_FIELD("magnet", Effects, ends[BONUS_MAGNET]),
    NUMBER_FIELD("bad_magnet", Effects, ends[BONUS_BAD_MAGNET]),
    END_OF_FIELDS,
};

static const Field PADDLE_FIELDS[] = {
    NUMBER_FIELD("player", ArcadePaddle, player, .max = LAST_PLAYER),
    NUMBER_FIELD("x", ArcadePaddle, x, .max = MAX_SIDE, .guess = GUESS_LINE),
    NUMBER_FIELD("width", ArcadePaddle, width, .min = 0.25, .max = MAX_SIDE,
                 .initial = ARCADE_PADDLE_WIDTH),
    NUMBER_FIELD("launching", ArcadePaddle, launching),
    ENUM_FIELD("caught", ArcadePaddle, caught, BONUS_NAMES),
    NUMBER_FIELD("caught_at", ArcadePaddle, caught_at, .news = true),
    NUMBER_FIELD("moved_at", ArcadePaddle, moved_at),
    NUMBER_FIELD("banked", ArcadePaddle, banked),
    OBJECT_FIELD("effects", ArcadePaddle, effects, EFFECT_FIELDS),
    END_OF_FIELDS,
};

static const Field BALL_FIELDS[] = {
    NUMBER_FIELD("id", ArcadeBall, id),
    NUMBER_FIELD("x", ArcadeBall, centre.x, .max = MAX_SIDE, .guess = GUESS_LINE, .initial = 7),
    NUMBER_FIELD("y", ArcadeBall, centre.y, .max = MAX_SIDE, .guess = GUESS_LINE, .initial = 10),
    NUMBER_FIELD("dx", ArcadeBall, direction.x, .min = -1, .max = 1),
    NUMBER_FIELD("dy", ArcadeBall, direction.y, .min = -1, .max = 1, .initial = -1),
    NUMBER_FIELD("useful_at", ArcadeBall, useful_at),
    NUMBER_FIELD("hitter", ArcadeBall, hitter, .min = -1, .max = LAST_PLAYER, .initial = -1),
    NUMBER_FIELD("owner", ArcadeBall, owner, .min = -1, .max = LAST_PLAYER, .initial = -1),
    ENUM_FIELD("status", ArcadeBall, status, STATUSES),
    NUMBER_FIELD("grip", ArcadeBall, grip, .min = -MAX_SIDE, .max = MAX_SIDE),
    NUMBER_FIELD("serves", ArcadeBall, serves, .news = true),
    NUMBER_FIELD("draws", ArcadeBall, draws),
    END_OF_FIELDS,
};

static const Field DROP_FIELDS[] = {
    NUMBER_FIELD("id", ArcadeDrop, id, .max = ARCADE_MAX_CELLS - 1),
    ENUM_FIELD("bonus", ArcadeDrop, bonus, BONUS_NAMES),
    FIXED_FIELD("x", ArcadeDrop, x, .max = MAX_SIDE, .guess = GUESS_LINE),
    FIXED_FIELD("y", ArcadeDrop, y, .max = MAX_SIDE, .guess = GUESS_LINE),
    END_OF_FIELDS,
};

static const Field SHOT_FIELDS[] = {
    NUMBER_FIELD("id", ArcadeShot, id),
    FIXED_FIELD("x", ArcadeShot, x, .max = MAX_SIDE),
    FIXED_FIELD("y", ArcadeShot, y, .max = MAX_SIDE, .guess = GUESS_LINE),
    END_OF_FIELDS,
};

const Field ARCADE_FIELDS[] = {
    WORLD_BASE_FIELDS,
    NUMBER_FIELD("clock", Arcade, clock, .guess = GUESS_LINE),
    LIST_FIELD("paddles", Arcade, paddles, paddle_count, PADDLE_FIELDS),
    LIST_FIELD("balls", Arcade, balls, ball_count, BALL_FIELDS),
    LIST_FIELD("drops", Arcade, drops, drop_count, DROP_FIELDS),
    LIST_FIELD("shots", Arcade, shots, shot_count, SHOT_FIELDS),
    OBJECT_FIELD("bricks", Arcade, bricks, BRICK_FIELDS),
    NUMBER_FIELD("stalled", Arcade, stalled),
    NUMBER_FIELD("lives", Arcade, lives, .news = true),
    ENUM_FIELD("phase", Arcade, phase, BREAKOUT_PHASE_NAMES, .news = true),
    NUMBER_FIELD("phase_tick", Arcade, phase_tick),
    NUMBER_FIELD("level", Arcade, level, .min = 1, .max = MAX_LEVELS, .initial = 1),
    NUMBER_FIELD("levels", Arcade, levels, .min = 1, .max = MAX_LEVELS, .initial = 1),
    TEXT_FIELD("name", Arcade, name, name_size),
    TEXT_FIELD("author", Arcade, author, author_size),
    NUMBER_FIELD("width", Arcade, width, .min = 1, .max = MAX_SIDE, .initial = LEVEL_COLUMNS),
    NUMBER_FIELD("height", Arcade, height, .min = MIN_HEIGHT, .max = MAX_HEIGHT, .initial = 13),
    NUMBER_FIELD("speed", Arcade, speed, .max = 100, .initial = 1.5),
    NUMBER_FIELD("board", Arcade, board, .news = true),
    NUMBER_FIELD("crew", Arcade, crew, .max = MAX_PLAYERS),
    NUMBER_FIELD("retries", Arcade, retries),
    NUMBER_FIELD("settled", Arcade, settled),
    ENUM_FIELD("relief", Arcade, relief, RELIEFS),
    END_OF_FIELDS,
};

static const char *check_bricks(const Arcade *game)
{
    const ArcadeBricks *bricks = &game->bricks;
    uint32_t cells = (uint32_t)bricks->rows * bricks->columns;
    if (bricks->count != cells || bricks->kind_count != cells || bricks->bonus_count != cells ||
        bricks->mark_count != cells)
        return "bricks: hits, kinds, bonuses and marks must each have rows times columns entries";
    if (game->width != bricks->columns)
        return "width: it must be the number of the bricks' columns";
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint8_t most = BRICK_TYPES[bricks->kinds[cell]].hits;
        if (bricks->hits[cell] > most || (bricks->hits[cell] == 0 && most > 0))
            return "bricks.hits: each must be from 1 to what its kind takes, or 0 for no brick";
    }
    return NULL;
}

static const char *check_paddles(const Arcade *game)
{
    bool matched = game->paddle_count == game->base.player_count;
    for (uint32_t i = 0; i < game->paddle_count && matched; i++) {
        const ArcadePaddle *paddle = &game->paddles[i];
        matched = paddle->player == game->base.players[i].player;
        if (paddle->width > game->width || paddle->x > game->width - paddle->width)
            return "paddles: each must lie within the board's width";
    }
    return matched ? NULL : "paddles: each player must have one";
}

static bool has_unit_direction(const ArcadeBall *ball)
{
    return scalar_abs(vec2_dot(ball->direction, ball->direction) - 1) < 0.01;
}

static const char *check_balls(const Arcade *game)
{
    for (uint32_t i = 0; i < game->ball_count; i++) {
        const ArcadeBall *ball = &game->balls[i];
        if (i > 0 && ball->id <= ball[-1].id)
            return "balls: each id must appear once, in order";
        if (ball->centre.x > game->width || ball->centre.y > game->height + ARCADE_BALL_RADIUS)
            return "balls: each must lie within the board";
        if (!has_unit_direction(ball))
            return "balls: dx and dy must make a direction of length 1";
        if (world_player(game, ball->owner) == NULL || world_player(game, ball->hitter) == NULL)
            return "balls: each needs a player as its owner and its hitter";
    }
    return NULL;
}

const char *arcade_check(const void *state)
{
    const char *fault = check_bricks(state);
    if (fault == NULL)
        fault = check_paddles(state);
    return fault != NULL ? fault : check_balls(state);
}

/* The plainest brick that takes so many hits. */
static uint8_t kind_taking(uint8_t hits)
{
    uint8_t kind = BRICK_NONE;
    while (BRICK_TYPES[kind].hits != hits)
        kind++;
    return kind;
}

static void pad_layer(uint8_t *layer, uint32_t *count, uint32_t cells)
{
    if (*count != cells)
        memory_clear(layer, cells);
    *count = cells;
}

/* A scenario may give only `hits`, as for classic. The other layers then follow from it. */
static void adopt_bricks(ArcadeBricks *bricks)
{
    pad_layer(bricks->kinds, &bricks->kind_count, bricks->count);
    pad_layer(bricks->bonuses, &bricks->bonus_count, bricks->count);
    pad_layer(bricks->marks, &bricks->mark_count, bricks->count);
    for (uint32_t cell = 0; cell < bricks->count; cell++) {
        uint8_t hits = bricks->hits[cell];
        if (hits <= MAX_BRICK_HITS && (hits == 0 || hits > BRICK_TYPES[bricks->kinds[cell]].hits))
            bricks->kinds[cell] = kind_taking(hits);
    }
}

void arcade_adopt(void *state)
{
    Arcade *game = state;
    adopt_bricks(&game->bricks);
    for (uint32_t i = 0; i < game->ball_count && game->paddle_count > 0; i++) {
        ArcadeBall *ball = &game->balls[i];
        if (ball->owner < 0)
            ball->owner = (int8_t)game->paddles[i % game->paddle_count].player;
        if (ball->hitter < 0)
            ball->hitter = ball->owner;
        if (!has_unit_direction(ball))
            ball->direction = vec2_unit(ball->direction);
        ball->status = ARCADE_BALL_FLYING;
    }
    game->settled = true;
    arcade_enter(game, BREAKOUT_PLAYING);
}
