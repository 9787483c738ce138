#include "common/worlds/breakout/ring/bricks.h"

#include "common/collide.h"
#include "common/random.h"

enum {
    /* The next wave comes when only 1 in FEW_BRICKS_PARTS bricks is left, within the times
     * below. */
    FEW_BRICKS_PARTS = 5,
    MIN_WAVE_TICKS = 4 * TICKS_PER_SECOND,
    MAX_WAVE_TICKS = 14 * TICKS_PER_SECOND,
    PATTERN_STREAM = 0,
    KIND_STREAM = 1,
};

typedef enum Pattern {
    PATTERN_DISC,
    PATTERN_SPIRAL,
    PATTERN_PETALS,
    PATTERN_BANDS,
    PATTERN_BLADES,
    PATTERN_COUNT,
} Pattern;

/* Of every hundred bricks. The rest are plain. */
static const uint8_t SHARES[RING_BRICK_KINDS] = {
    [RING_BRICK_GOLD] = 6,  [RING_BRICK_WIDE] = 2, [RING_BRICK_SHIELD] = 2,
    [RING_BRICK_SPLIT] = 2, [RING_BRICK_BOMB] = 2,
};

static double fraction(double value)
{
    return value - (int32_t)value;
}

/* `around` and `out` run from 0 to 1. */
static bool pattern_covers(Pattern pattern, double around, double out, uint32_t rows_from_edge)
{
    switch (pattern) {
    case PATTERN_SPIRAL: return fraction(3 * around + out) < 0.7;
    case PATTERN_PETALS: return out < 1.3 - 2 * scalar_abs(fraction(6 * around) - 0.5);
    case PATTERN_BANDS: return rows_from_edge % 3 != 1;
    case PATTERN_BLADES: return fraction(3 * around) < 0.7;
    default: return true;
    }
}

static RingBrick draw_kind(const Ring *game, uint32_t brick)
{
    uint32_t lot = random_bits(game->base.seed, KIND_STREAM, game->wave * RING_MAX_BRICKS + brick);
    lot %= 100;
    for (RingBrick kind = RING_BRICK_GOLD; kind < RING_BRICK_KINDS; kind++) {
        if (lot < SHARES[kind])
            return kind == RING_BRICK_SPLIT && ring_is_crowded(game) ? RING_BRICK_PLAIN : kind;
        lot -= SHARES[kind];
    }
    return RING_BRICK_PLAIN;
}

static void grow_row(Ring *game, uint32_t row)
{
    const RingBoard *board = ring_board(game);
    uint32_t first_pattern = random_bits(game->base.seed, PATTERN_STREAM, 0);
    Pattern pattern = (first_pattern + game->wave) % PATTERN_COUNT;
    uint32_t length = ring_row_length(board, row);
    for (uint32_t i = 0; i < length; i++) {
        uint32_t brick = board->starts[row] + i;
        bool covered = pattern_covers(pattern, (i + 0.5) / length, (row + 0.5) / board->rows,
                                      board->rows - 1 - row);
        game->bricks[brick] = (uint8_t)(covered ? draw_kind(game, brick) : RING_BRICK_NONE);
    }
}

void ring_reset_bricks(Ring *game)
{
    const RingBoard *board = ring_board(game);
    game->brick_count = board->starts[board->rows];
    game->wave++;
    game->wave_age = board->rows * RING_TICKS_PER_ROW;
    for (uint32_t row = 0; row < board->rows; row++)
        grow_row(game, row);
}

static bool few_are_left(const Ring *game)
{
    uint32_t left = 0;
    for (uint32_t brick = 0; brick < game->brick_count; brick++)
        left += game->bricks[brick] != RING_BRICK_NONE;
    return left * FEW_BRICKS_PARTS <= game->brick_count;
}

void ring_grow_bricks(Ring *game)
{
    uint32_t age = ++game->wave_age;
    if (age % RING_TICKS_PER_ROW != 0)
        return;
    uint32_t row = age / RING_TICKS_PER_ROW - 1;
    if (row < ring_board(game)->rows) {
        grow_row(game, row);
    } else if (age >= MAX_WAVE_TICKS || (age >= MIN_WAVE_TICKS && few_are_left(game))) {
        game->wave++;
        game->wave_age = 0;
    }
}

bool ring_touch_brick(const Ring *game, Vec2 centre, RingContact *contact)
{
    const RingBoard *board = ring_board(game);
    double radius = vec2_length(centre);
    if (radius >= ring_row_radius(board, board->rows) + RING_BALL_RADIUS ||
        radius <= board->hole - RING_BALL_RADIUS)
        return false;

    /* At this range a brick can be treated as a box. The ball is at (0, 0), x points outwards and
     * y along the row. */
    double turns = (ring_bearing(centre) - ring_spin(game)) / TRIG_TURN + 2;
    Contact deepest = {0};
    for (uint32_t row = 0; row < board->rows; row++) {
        double inner = ring_row_radius(board, row) - radius;
        if (inner >= RING_BALL_RADIUS || inner + RING_ROW_DEPTH <= -RING_BALL_RADIUS)
            continue;
        uint32_t length = ring_row_length(board, row);
        double along = turns * length;
        double pitch = TRIG_TURN * radius / length;
        for (uint32_t i = (uint32_t)(along - 0.5); i <= (uint32_t)(along + 0.5); i++) {
            uint32_t brick = board->starts[row] + i % length;
            if (game->bricks[brick] == RING_BRICK_NONE)
                continue;
            Box box = {inner, (i - along) * pitch, RING_ROW_DEPTH, pitch};
            Contact met = collide_disc_box((Disc){.radius = RING_BALL_RADIUS}, box);
            if (met.depth > deepest.depth) {
                deepest = met;
                contact->brick = brick;
            }
        }
    }
    Vec2 turn = {deepest.normal.x, -deepest.normal.y};
    contact->normal = vec2_rotate(vec2_scale(centre, 1 / radius), turn);
    return deepest.depth > 0;
}
