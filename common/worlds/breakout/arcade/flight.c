#include "common/worlds/breakout/arcade/flight.h"

#include "common/trig.h"

#define FAST_FACTOR 1.375
#define SLOW_FACTOR 0.6875
#define WIDEST_AIM (65 * TRIG_PI / 180)

static int round_down(double value)
{
    int whole = (int)value;
    return whole - (whole > value);
}

/* A ball that only touches a cell does not overlap it. */
static int first_cell(double centre, double cells_per_unit)
{
    return round_down((centre - ARCADE_BALL_RADIUS) * cells_per_unit);
}

static int last_cell(double centre, double cells_per_unit)
{
    return -round_down(-(centre + ARCADE_BALL_RADIUS) * cells_per_unit) - 1;
}

CellSpan arcade_cells_under(Vec2 centre)
{
    const double rows_per_unit = 1 / ARCADE_BRICK_HEIGHT;
    return (CellSpan){first_cell(centre.x, 1), last_cell(centre.x, 1),
                      first_cell(centre.y, rows_per_unit), last_cell(centre.y, rows_per_unit)};
}

double arcade_tick_distance(const Arcade *game, const ArcadePaddle *hitter)
{
    double distance = game->speed * 5 / TICKS_PER_SECOND;
    if (arcade_has(hitter, BONUS_FAST))
        return distance * FAST_FACTOR;
    return arcade_has(hitter, BONUS_SLOW) ? distance * SLOW_FACTOR : distance;
}

Vec2 arcade_move_along(Vec2 direction, double distance)
{
    const double steps_per_unit = 4096;
    Vec2 steps = vec2_scale(direction, distance * steps_per_unit);
    return vec2((int)steps.x / steps_per_unit, (int)steps.y / steps_per_unit);
}

static int blocker_at(const ArcadeBricks *bricks, int column, int row, bool has_energy)
{
    if (column < 0 || column >= bricks->columns || row < 0 || row >= bricks->rows)
        return ARCADE_MET_NOTHING;
    int cell = row * bricks->columns + column;
    bool blocks = bricks->hits[cell] > 0 &&
                  (!has_energy || brick_has(bricks->kinds[cell], TRAIT_ENERGY_PROOF));
    return blocks ? cell : ARCADE_MET_NOTHING;
}

/* A ball that enters a row or a column meets at most two cells. It hits the one in front of its
 * centre, if that holds a brick. */
static int blocker_in_line(const ArcadeBricks *bricks, Vec2 centre, Axis axis, int line,
                           bool has_energy)
{
    double across = axis == AXIS_X ? centre.y : centre.x;
    double cells_per_unit = axis == AXIS_X ? 1 / ARCADE_BRICK_HEIGHT : 1;
    int places[] = {round_down(across * cells_per_unit), first_cell(across, cells_per_unit),
                    last_cell(across, cells_per_unit)};
    int met = ARCADE_MET_NOTHING;
    for (size_t i = 0; i < COUNT_OF(places) && met == ARCADE_MET_NOTHING; i++)
        met = axis == AXIS_X ? blocker_at(bricks, line, places[i], has_energy)
                             : blocker_at(bricks, places[i], line, has_energy);
    return met;
}

static int leading_cell(double centre, double cells_per_unit, bool forwards)
{
    return forwards ? last_cell(centre, cells_per_unit) : first_cell(centre, cells_per_unit);
}

int arcade_slide(const Arcade *game, Vec2 *centre, Vec2 move, Axis axis, bool has_energy)
{
    double *place = axis == AXIS_X ? &centre->x : &centre->y;
    double distance = axis == AXIS_X ? move.x : move.y;
    double cells_per_unit = axis == AXIS_X ? 1 : 1 / ARCADE_BRICK_HEIGHT;
    bool forwards = distance > 0;
    double from = *place;
    *place += distance;

    if (distance < 0 && *place < ARCADE_BALL_RADIUS) {
        *place = ARCADE_BALL_RADIUS;
        return ARCADE_MET_WALL;
    }
    if (forwards && axis == AXIS_X && *place > game->width - ARCADE_BALL_RADIUS) {
        *place = game->width - ARCADE_BALL_RADIUS;
        return ARCADE_MET_WALL;
    }

    int line = leading_cell(*place, cells_per_unit, forwards);
    if (line == leading_cell(from, cells_per_unit, forwards))
        return ARCADE_MET_NOTHING;
    int met = blocker_in_line(&game->bricks, *centre, axis, line, has_energy);
    if (met != ARCADE_MET_NOTHING)
        *place = forwards ? line / cells_per_unit - ARCADE_BALL_RADIUS
                          : (line + 1) / cells_per_unit + ARCADE_BALL_RADIUS;
    return met;
}

double arcade_free_way(const Arcade *game, Vec2 centre, Vec2 move, Axis axis)
{
    const double margin = 1e-6; /* far more than any rounding on the way */
    double place = axis == AXIS_X ? centre.x : centre.y;
    double cells_per_unit = axis == AXIS_X ? 1 : 1 / ARCADE_BRICK_HEIGHT;
    bool forwards = (axis == AXIS_X ? move.x : move.y) > 0;
    double edge = (leading_cell(place, cells_per_unit, forwards) + forwards) / cells_per_unit;
    if (!forwards)
        return place - ARCADE_BALL_RADIUS - scalar_max(edge, 0) - margin;
    if (axis == AXIS_X)
        edge = scalar_min(edge, game->width);
    return edge - place - ARCADE_BALL_RADIUS - margin;
}

Vec2 arcade_aim(const ArcadePaddle *paddle, double offset)
{
    double share = scalar_clamp(offset / (paddle->width / 2 + ARCADE_BALL_RADIUS), -1, 1);
    Vec2 turn = trig_direction(share * WIDEST_AIM);
    return vec2(turn.y, -turn.x);
}
