/* A player's controls. An input stays in effect until the next one. All zeroes means no input. */
#pragma once

#include "common/field.h"
#include "common/vec2.h"

enum {
    MAX_BUTTONS = 4,
};

typedef struct Input {
    int8_t move;   /* -1 left, 1 right */
    int8_t move_y; /* -1 up, 1 down */
    bool launch;
    bool pause;
    bool aiming;   /* `target` is set */
    bool touching; /* (x, y) is pressed */
    bool hovering; /* (x, y) is pointed at, but not pressed */
    Fixed target;
    Fixed x, y;
    uint8_t buttons; /* bit n is the world's nth named button */
} Input;

static inline bool input_equal(Input a, Input b)
{
    return a.move == b.move && a.move_y == b.move_y && a.launch == b.launch && a.pause == b.pause &&
           a.aiming == b.aiming && a.touching == b.touching && a.hovering == b.hovering &&
           a.target == b.target && a.x == b.x && a.y == b.y && a.buttons == b.buttons;
}

static inline bool input_button(Input input, int button)
{
    return (input.buttons >> button & 1) != 0;
}

static inline void input_press(Input *input, int button)
{
    input->buttons |= (uint8_t)(1U << button);
}

static inline void input_aim(Input *input, double target)
{
    input->aiming = true;
    input->target = fixed_from_double(target);
}

static inline void input_point(Input *input, Vec2 point, bool pressed)
{
    input->touching = pressed;
    input->hovering = !pressed;
    input->x = fixed_from_double(point.x);
    input->y = fixed_from_double(point.y);
}

static inline Vec2 input_position(Input input)
{
    return vec2(fixed_to_double(input.x), fixed_to_double(input.y));
}
