#include "proto/json/room_options.h"

#include "common/state.h"
#include "proto/json/json_keys.h"
#include "proto/json/world_json.h"

static const Field OPTIONS[] = {ROOM_OPTION_FIELDS, END_OF_FIELDS};

static bool read_text(const Field *field, const cJSON *value, RoomOptions *options, Text *fault)
{
    if (value != NULL && !cJSON_IsString(value)) {
        text_add(fault, "the option \"");
        text_add(fault, field->name);
        text_add(fault, "\" must be a string");
        return false;
    }
    Text text = text_in((char *)options + field->offset, field->capacity + 1U);
    text_add(&text, value != NULL ? value->valuestring : "");
    field_set_count(field, options, (uint32_t)text.length);
    return true;
}

/* The same option, with the bounds and the default that a world gives it. */
static Field as_declared(Field field, const World *world)
{
    bool is_seats = field.offset == offsetof(RoomOptions, seats);
    if (world != NULL && (is_seats || field.offset == offsetof(RoomOptions, bots)))
        field.max = world_max_players(world);
    if (world != NULL && is_seats) {
        field.min = world_min_players(world);
        field.initial = field.max;
    }
    return field;
}

bool room_options_read(const cJSON *json, const World *world, RoomOptions *options, Text fault)
{
    *options = (RoomOptions){.seeded = json_member(json, "seed") != NULL};
    bool sound = true;
    for (const Field *option = OPTIONS; sound && option->name != NULL; option++) {
        const Field alone[] = {as_declared(*option, world), END_OF_FIELDS};
        state_reset(alone, options);
        sound = field_is_number(option)
                    ? options_json_read(alone, json, options, &fault)
                    : read_text(option, json_member(json, option->name), options, &fault);
    }
    return sound;
}

void room_options_write(const RoomOptions *options, cJSON *json)
{
    for (const Field *field = OPTIONS; field->name != NULL; field++) {
        if (field_is_number(field))
            options_json_add((Field[]){*field, END_OF_FIELDS}, options, json);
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
