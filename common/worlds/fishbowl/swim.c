#include "common/worlds/fishbowl/swim.h"

#define DT (1.0 / TICKS_PER_SECOND)
#define THRUST 100.0
#define MAX_OVERSHOOT 1.02
#define TURN_RATE 12.0 /* in 256ths of a turn each tick */

enum {
    WARY_TICKS = 60,
};

Vec2 fish_wish(const Fish *fish, Input input)
{
    if (input.touching)
        return vec2_unit(vec2_sub(input_position(input), fish->position));
    return vec2_unit(vec2(input.move, input.move_y));
}

static void bump(Fish *fish, Vec2 normal, uint32_t tick)
{
    if (tick - fish->bump_tick < WARY_TICKS) {
        Vec2 outward = vec2_scale(normal, vec2_dot(fish->velocity, normal));
        fish->velocity = vec2_sub(fish->velocity, outward);
    } else {
        fish->velocity = vec2_reflect(fish->velocity, normal);
        fish->flinch_tick = tick;
    }
    fish->bump_tick = tick;
}

static void meet_glass(Fish *fish, Vec2 bowl, uint32_t tick)
{
    Vec2 p = {fish->position.x / bowl.x, fish->position.y / bowl.y};
    Vec2 normal = vec2_unit(vec2(bowl.y * p.x, bowl.x * p.y));
    if (vec2_dot(p, p) > 1 && vec2_dot(fish->velocity, normal) > 0)
        bump(fish, normal, tick);
    /* Each slide is along a tangent, so a fish that is led round the glass would creep out. */
    if (vec2_length(p) > MAX_OVERSHOOT)
        fish->position = vec2_scale(fish->position, MAX_OVERSHOOT / vec2_length(p));
}

/* A fish that has all but stopped keeps its heading. */
static void turn_to_course(Fish *fish)
{
    if (vec2_length(fish->velocity) < 1)
        return;
    Vec2 facing = trig_direction(fish_angle(fish));
    Vec2 course = vec2_unit(fish->velocity);
    double turn = vec2_cross(facing, course);
    if (vec2_dot(facing, course) < 0)
        turn = turn < 0 ? -1 : 1;
    fish->heading = (uint8_t)(fish->heading + (int)(TURN_RATE * turn + (turn < 0 ? -0.5 : 0.5)));
}

void fish_swim(Fish *fish, Input input, Vec2 bowl, uint32_t tick)
{
    Vec2 force = vec2_sub(vec2_scale(fish_wish(fish, input), THRUST), fish->velocity);
    fish->position = vec2_add(fish->position, vec2_scale(fish->velocity, DT));
    fish->velocity = vec2_add(fish->velocity, vec2_scale(force, DT));
    meet_glass(fish, bowl, tick);
    turn_to_course(fish);
}
