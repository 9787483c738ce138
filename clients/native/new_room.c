#include "clients/native/new_room.h"

#include <math.h>
#include <string.h>

#include "clients/native/program.h"
#include "proto/json/world_json.h"
#include "proto/protocol.h"

enum {
    RIVAL_BOTS = 5,
    SECONDS_STEP = 15,
};

NewRoom new_room_of(const World *world)
{
    return (NewRoom){world, setup_default(world), .skill = SKILL_NORMAL};
}

int new_room_usual_bots(const World *world)
{
    return world->seconds > 0 ? (int)fmin(RIVAL_BOTS, world_max_players(world) - 1) : 0;
}

static double step_of(const Field *option, double range)
{
    if (option->offset == offsetof(Setup, seconds))
        return SECONDS_STEP;
    double step = range > 0 ? pow(10, ceil(log10(range / 50))) : 1;
    return option->type == FIELD_F64 || option->type == FIELD_FIXED ? step : fmax(1, step);
}

void new_room_step(NewRoom *new_room, const Field *option, int direction)
{
    if (direction == 0)
        return;
    double min, max;
    field_range(option, &min, &max);
    double step = step_of(option, fmin(max - min, 1e4));
    double value = step * (round(field_number(option, &new_room->setup) / step) + direction);
    if (option->offset == offsetof(Setup, teams) && value == 1)
        value += direction;
    field_set_number(option, &new_room->setup, scalar_clamp(value, min, max));
}

static void name_the_options(const World *world, Text *fault)
{
    SetupTable table = setup_table(world);
    text_add(fault, table.fields[0].name ? "this game's options are " : "this game has no options");
    for (const Field *option = table.fields; option->name; option++) {
        text_add(fault, option == table.fields ? "" : ", ");
        text_add(fault, option->name);
    }
}

bool new_room_set(NewRoom *new_room, const char *assignment, Text *fault)
{
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        text_add(fault, "write it as NAME=VALUE");
        return false;
    }
    char name[NAME_SIZE];
    Text text = TEXT_IN(name);
    text_add_bytes(&text, (Bytes){(const uint8_t *)assignment, (size_t)(equals - assignment)});

    cJSON *options = must_have(cJSON_CreateObject());
    setup_json_add(new_room->world, &new_room->setup, options);
    bool is_set = cJSON_GetObjectItemCaseSensitive(options, name) != NULL;
    if (is_set) {
        cJSON *value = cJSON_ParseWithOpts(equals + 1, NULL, true);
        cJSON_ReplaceItemInObjectCaseSensitive(options, name,
                                               value ? value : cJSON_CreateString(equals + 1));
        is_set = setup_json_read(new_room->world, options, &new_room->setup, fault);
    } else {
        name_the_options(new_room->world, fault);
    }
    cJSON_Delete(options);
    return is_set;
}

OptionsText new_room_write(const NewRoom *new_room)
{
    cJSON *options = must_have(cJSON_CreateObject());
    if (*new_room->world->mode && !new_room->any_mode)
        cJSON_AddStringToObject(options, "mode", new_room->world->mode);
    cJSON_AddBoolToObject(options, "listed", !new_room->unlisted);
    cJSON_AddBoolToObject(options, "auto", !new_room->waits);
    cJSON_AddNumberToObject(options, "bots", new_room->bots);
    cJSON_AddStringToObject(options, "skill", SKILL_NAMES[new_room->skill]);
    setup_json_add(new_room->world, &new_room->setup, options);
    OptionsText json;
    if (!cJSON_PrintPreallocated(options, json.text, sizeof json.text, false))
        json.text[0] = '\0';
    cJSON_Delete(options);
    return json;
}
