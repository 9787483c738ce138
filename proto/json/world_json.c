#include "proto/json/world_json.h"

#include <math.h>

#include "proto/json/state_json.h"

static bool is_teams(const Field *option)
{
    return string_equal(option->name, "teams");
}

static bool is_whole(const Field *option)
{
    return option->type != FIELD_F64 && option->type != FIELD_FIXED;
}

static bool accepts(const Field *option, double value)
{
    return field_accepts(option, value) && !(is_teams(option) && value == 1);
}

/* NaN, which no field accepts, for a value of the wrong kind. */
static double number_of(const Field *option, const cJSON *value)
{
    if (option->type == FIELD_BOOL)
        return cJSON_IsBool(value) ? (double)cJSON_IsTrue(value) : NAN;
    if (option->type != FIELD_ENUM)
        return cJSON_GetNumberValue(value);
    for (int i = 0; cJSON_IsString(value) && option->names[i] != NULL; i++) {
        if (string_equal(option->names[i], value->valuestring))
            return i;
    }
    return NAN;
}

static cJSON *json_of(const Field *option, double value)
{
    switch (option->type) {
    case FIELD_BOOL: return cJSON_CreateBool(value != 0);
    case FIELD_ENUM: return cJSON_CreateString(option->names[(int)value]);
    default: return cJSON_CreateNumber(value);
    }
}

static void say_choices(const Field *option, int min, int max, Text *fault)
{
    for (int value = min, said = 0; value <= max; value++) {
        if (!accepts(option, value))
            continue;
        text_add(fault, said++ == 0 ? "" : value == max ? " or " : ", ");
        if (option->type == FIELD_ENUM)
            text_add(fault, option->names[value]);
        else
            text_add_integer(fault, value);
    }
}

static void say_what_it_takes(const Field *option, Text *fault)
{
    double min, max;
    field_range(option, &min, &max);
    text_add(fault, "the option \"");
    text_add(fault, option->name);
    text_add(fault, "\" must be ");
    if (option->type == FIELD_BOOL) {
        text_add(fault, "true or false");
    } else if (option->type == FIELD_ENUM || is_teams(option)) {
        say_choices(option, (int)min, (int)max, fault);
    } else {
        text_add(fault, is_whole(option) ? "a whole number from " : "a number from ");
        state_json_write_number(min, fault);
        text_add(fault, " to ");
        state_json_write_number(max, fault);
    }
}

bool options_json_read(const Field *fields, const cJSON *options, void *values, Text *fault)
{
    for (const Field *option = fields; option->name != NULL; option++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(options, option->name);
        if (value == NULL || cJSON_IsNull(value))
            continue;
        double number = number_of(option, value);
        if (!accepts(option, number)) {
            say_what_it_takes(option, fault);
            return false;
        }
        field_set_number(option, values, number);
    }
    return true;
}

void options_json_add(const Field *fields, const void *values, cJSON *options)
{
    for (const Field *option = fields; option->name != NULL; option++) {
        double value = field_number(option, values);
        cJSON_AddItemToObject(options, option->name,
                              json_of(option, accepts(option, value) ? value : option->initial));
    }
}

bool setup_json_read(const World *world, const cJSON *options, Setup *setup, Text *fault)
{
    SetupTable table = setup_table(world);
    *setup = setup_default(world);
    return options_json_read(table.fields, options, setup, fault);
}

void setup_json_add(const World *world, const Setup *setup, cJSON *options)
{
    SetupTable table = setup_table(world);
    options_json_add(table.fields, setup, options);
}

static cJSON *describe_option(const Field *option)
{
    double min, max;
    field_range(option, &min, &max);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", option->name);
    cJSON_AddStringToObject(json, "label", option->label);
    cJSON_AddItemToObject(json, "default", json_of(option, option->initial));
    if (option->type == FIELD_BOOL) {
        cJSON_AddStringToObject(json, "type", "switch");
    } else if (option->type == FIELD_ENUM || is_teams(option)) {
        cJSON_AddStringToObject(json, "type", "choice");
        cJSON *choices = cJSON_AddArrayToObject(json, "choices");
        for (int value = (int)min; value <= (int)max; value++) {
            if (accepts(option, value))
                cJSON_AddItemToArray(choices, json_of(option, value));
        }
    } else {
        cJSON_AddStringToObject(json, "type", is_whole(option) ? "whole" : "number");
        cJSON_AddNumberToObject(json, "min", min);
        cJSON_AddNumberToObject(json, "max", max);
    }
    return json;
}

static cJSON *describe_button(const NamedButton *button)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", button->name);
    cJSON_AddStringToObject(json, "label", button->label);
    cJSON_AddStringToObject(json, "key", (char[]){button->key, '\0'});
    cJSON_AddNumberToObject(json, "pad", button->pad);
    return json;
}

cJSON *world_json_describe(const World *world)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "world", world->name);
    cJSON_AddStringToObject(json, "mode", world->mode);
    cJSON_AddNumberToObject(json, "rules", world->rules);
    cJSON_AddNumberToObject(json, "min_players", world_min_players(world));
    cJSON_AddNumberToObject(json, "max_players", world_max_players(world));
    cJSON_AddBoolToObject(json, "contest", world->seconds > 0);
    cJSON_AddBoolToObject(json, "scored", world_has_outcome(world));

    SetupTable table = setup_table(world);
    cJSON *options = cJSON_AddArrayToObject(json, "options");
    for (const Field *option = table.fields; option->name != NULL; option++)
        cJSON_AddItemToArray(options, describe_option(option));
    cJSON *buttons = cJSON_AddArrayToObject(json, "buttons");
    for (uint32_t i = 0; i < world_button_count(world); i++)
        cJSON_AddItemToArray(buttons, describe_button(&world->buttons[i]));

    const ContentKind *kind = world_content_kind(world);
    if (kind != NULL) {
        cJSON *content = cJSON_AddObjectToObject(json, "content");
        cJSON_AddStringToObject(content, "label", kind->label);
        cJSON_AddStringToObject(content, "extension", kind->extension);
    }
    return json;
}
