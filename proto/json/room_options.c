#include "proto/json/room_options.h"

#include "common/state.h"

static const Field OPTIONS[] = {ROOM_OPTION_FIELDS, END_OF_FIELDS};

static const cJSON *given(const cJSON *json, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(json, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static bool read_option(const Field *field, const cJSON *value, RoomOptions *options)
{
    const char *string = cJSON_GetStringValue(value);
    if (field->type == FIELD_BOOL)
        return cJSON_IsBool(value) && field_set_number(field, options, cJSON_IsTrue(value));
    if (field->type == FIELD_TEXT && string != NULL) {
        Text text = text_in((char *)options + field->offset, field->capacity + 1U);
        text_add(&text, string);
        field_set_count(field, options, (uint32_t)text.length);
        return true;
    }
    for (int i = 0; field->type == FIELD_ENUM && string != NULL && field->names[i] != NULL; i++) {
        if (string_equal(string, field->names[i]))
            return field_set_number(field, options, i);
    }
    return field->type == FIELD_U32 && cJSON_IsNumber(value) &&
           field_set_number(field, options, value->valuedouble);
}

static void say_what_is_right(const Field *field, Text *fault)
{
    text_add(fault, "the option \"");
    text_add(fault, field->name);
    text_add(fault, "\" must be ");
    if (field->type == FIELD_U32) {
        double min, max;
        field_range(field, &min, &max);
        text_add(fault, "a whole number from ");
        text_add_integer(fault, (int64_t)min);
        text_add(fault, " to ");
        text_add_integer(fault, (int64_t)max);
    } else if (field->type == FIELD_ENUM) {
        for (const char *const *name = field->names; *name != NULL; name++) {
            text_add(fault, name == field->names ? "" : name[1] != NULL ? ", " : " or ");
            text_add(fault, *name);
        }
    } else {
        text_add(fault, field->type == FIELD_BOOL ? "true or false" : "a string");
    }
}

bool room_options_read(const cJSON *json, RoomOptions *options, Text fault)
{
    *options = (RoomOptions){.seeded = given(json, "seed") != NULL};
    state_reset(OPTIONS, options);
    for (const Field *field = OPTIONS; field->name != NULL; field++) {
        const cJSON *value = given(json, field->name);
        if (value != NULL && !read_option(field, value, options)) {
            say_what_is_right(field, &fault);
            return false;
        }
    }
    return true;
}

void room_options_write(const RoomOptions *options, cJSON *json)
{
    for (const Field *field = OPTIONS; field->name != NULL; field++) {
        if (field->type == FIELD_BOOL)
            cJSON_AddBoolToObject(json, field->name, field_bits(field, options) != 0);
        else if (field->type == FIELD_ENUM)
            cJSON_AddStringToObject(json, field->name, field->names[field_bits(field, options)]);
        else if (field_is_number(field))
            cJSON_AddNumberToObject(json, field->name, field_number(field, options));
        else if (field_count(field, options) > 0)
            cJSON_AddStringToObject(json, field->name, (const char *)options + field->offset);
    }
    if (!options->seeded)
        cJSON_DeleteItemFromObjectCaseSensitive(json, "seed");
}

bool room_options_are_sound(const RoomOptions *options)
{
    return state_out_of_bounds(OPTIONS, options) == NULL;
}
