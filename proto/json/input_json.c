#include "proto/json/input_json.h"

#include <math.h>

#include "proto/json/json_keys.h"

static bool is_finite(const cJSON *value)
{
    return cJSON_IsNumber(value) && isfinite(value->valuedouble);
}

static bool read_direction(const cJSON *value, int8_t *direction)
{
    if (value == NULL)
        return true;
    if (!cJSON_IsNumber(value) || (value->valuedouble != 0 && fabs(value->valuedouble) != 1))
        return false;
    *direction = (int8_t)value->valuedouble;
    return true;
}

static bool read_switch(const cJSON *value, bool *on)
{
    *on = cJSON_IsTrue(value);
    return value == NULL || cJSON_IsBool(value);
}

static bool read_point(const cJSON *value, bool pressed, Input *input)
{
    if (value == NULL)
        return true;
    const cJSON *x = json_member(value, "x");
    const cJSON *y = json_member(value, "y");
    if (!is_finite(x) || !is_finite(y))
        return false;
    input_point(input, vec2(x->valuedouble, y->valuedouble), pressed);
    return true;
}

const char *input_json_read(const cJSON *message, Input *input)
{
    *input = (Input){0};
    if (!read_direction(json_member(message, "move"), &input->move))
        return "\"move\" must be -1, 0 or 1";
    if (!read_direction(json_member(message, "move_y"), &input->move_y))
        return "\"move_y\" must be -1, 0 or 1";
    if (!read_switch(json_member(message, "launch"), &input->launch))
        return "\"launch\" must be true or false";
    if (!read_switch(json_member(message, "pause"), &input->pause))
        return "\"pause\" must be true or false";
    if (!read_point(json_member(message, "hover"), false, input))
        return "\"hover\" must be null, or an object with the finite numbers \"x\" and \"y\"";
    if (!read_point(json_member(message, "touch"), true, input))
        return "\"touch\" must be null, or an object with the finite numbers \"x\" and \"y\"";

    const cJSON *target = json_member(message, "target");
    if (target != NULL && !is_finite(target))
        return "\"target\" must be null or a finite number";
    if (target != NULL)
        input_aim(input, target->valuedouble);
    return NULL;
}

const char *input_json_read_buttons(const cJSON *message, const World *world, Input *input)
{
    static const char FAULT[] = "\"buttons\" must be a list of names";
    const cJSON *names = json_member(message, "buttons");
    if (names != NULL && !cJSON_IsArray(names))
        return FAULT;
    const cJSON *name;
    cJSON_ArrayForEach(name, names)
    {
        if (!cJSON_IsString(name))
            return FAULT;
        for (int button = 0; button < (int)world_button_count(world); button++) {
            if (string_equal(name->valuestring, world->buttons[button].name))
                input_press(input, button);
        }
    }
    return NULL;
}
