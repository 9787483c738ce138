#include "common/worlds/circles/catch/lines.h"

#include "common/arena.h"

#define LINE_GRID (1.0 / 16)
#define POINTER_GRID 1.0
#define REST_SPEED 0.25
#define TURN_RATE 16.0 /* in 256ths of a turn each tick, at the most */
#define ELBOW_ROOM 16.0
#define SHOVE_SPEED 1.5

double catch_line_length(const CatchLine *line)
{
    double late = scalar_max((double)line->idle - CATCH_PATIENCE_TICKS, 0);
    return scalar_lerp(CATCH_LINE_LENGTH, CATCH_LONGEST_LINE,
                       late / (CATCH_MAX_IDLE_TICKS - CATCH_PATIENCE_TICKS));
}

Input catch_lead_to(Vec2 point)
{
    Input input = {0};
    input_point(&input, grid_vec2(grid_point(point, POINTER_GRID)), false);
    return input;
}

static Vec2 wished_velocity(const CatchLine *line, Input input)
{
    if (!input.touching && !input.hovering)
        return vec2_scale(vec2_unit(vec2(input.move, input.move_y)), CATCH_LINE_SPEED);
    Vec2 way = vec2_sub(input_position(input), grid_vec2(line->centre));
    return vec2_scale(way, CATCH_LINE_SPEED / scalar_max(vec2_length(way), CATCH_LEASH));
}

/* A moving line turns perpendicular to its motion, the shorter way round. A line at rest spins. */
static void turn(CatchLine *line, Vec2 velocity)
{
    if (vec2_length(velocity) < REST_SPEED) {
        line->angle++;
        return;
    }
    Vec2 axis = trig_direction(catch_line_angle(line));
    Vec2 course = vec2_unit(velocity);
    double skew = vec2_dot(axis, course) * (vec2_cross(axis, course) < 0 ? 1 : -1);
    line->angle = (uint8_t)(line->angle + (int)(TURN_RATE * skew + (skew < 0 ? -0.5 : 0.5)));
}

/* Lines cross freely, but their middles push apart, so that no one can hide under another. */
static void add_shoves(const Catch *game, Vec2 shoves[MAX_SEATS])
{
    for (uint32_t i = 0; i < game->line_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            GridPoint a = game->lines[i].centre, b = game->lines[j].centre;
            if (!grid_near(a, b, (Fixed)ELBOW_ROOM * FIXED_ONE) || !game->base.players[i].present ||
                !game->base.players[j].present)
                continue;
            Vec2 apart = vec2_sub(grid_vec2(a), grid_vec2(b));
            double overlap = scalar_max(1 - vec2_length(apart) / ELBOW_ROOM, 0);
            Vec2 shove = vec2_scale(vec2_unit(apart), SHOVE_SPEED * overlap);
            shoves[i] = vec2_add(shoves[i], shove);
            shoves[j] = vec2_sub(shoves[j], shove);
        }
    }
}

void catch_move_lines(Catch *game, CatchSwing swings[MAX_SEATS])
{
    Vec2 extent = arena_extent(game->size);
    Vec2 shoves[MAX_SEATS] = {0};
    add_shoves(game, shoves);
    for (uint32_t i = 0; i < game->line_count; i++) {
        CatchLine *line = &game->lines[i];
        Vec2 wish = wished_velocity(line, game->base.players[i].input);
        Vec2 from = grid_vec2(line->centre);
        Vec2 to = vec2_add(from, vec2_add(wish, shoves[i]));
        to = vec2(scalar_clamp(to.x, -extent.x, extent.x), scalar_clamp(to.y, -extent.y, extent.y));
        line->centre = grid_point(to, LINE_GRID);
        turn(line, wish);
        line->idle += world_in_play(game) && line->idle < CATCH_MAX_IDLE_TICKS;
        swings[i] = (CatchSwing){
            .line = {grid_vec2(line->centre), trig_direction(catch_line_angle(line)),
                     catch_line_length(line)},
            .velocity = vec2_sub(grid_vec2(line->centre), from),
        };
    }
}
