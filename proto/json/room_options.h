/* The options that every room has, whatever its world. One field table serves `join.options`,
 * `welcome.options` and checkpoints. */
#pragma once

#include <cJSON.h>

#include "common/text.h"
#include "common/world.h"
#include "proto/protocol.h"

typedef struct RoomOptions {
    uint32_t seats, bots, seed;
    uint8_t skill; /* a Skill */
    bool listed;
    bool automatic; /* a game begins without waiting for anyone to start it */
    bool seeded;    /* whoever opened it chose the seed */
    uint32_t levels_size;
    char levels[SET_NAME_SIZE + 4]; /* a name that is too long is cut, and then matches no set */
    uint32_t title_size;
    char title[TITLE_SIZE];
} RoomOptions;

// clang-format off
/* A text that stays a C string, as long as the struct begins zeroed. */
#define STRING_FIELD(field_name, Struct, member, count) \
    {FIELD_AT(field_name, FIELD_TEXT, Struct, member), .count_offset = offsetof(Struct, count), \
     .capacity = sizeof MEMBER_OF(Struct, member) - 1, .stride = 1}

/* For the table of any struct that begins with a RoomOptions. */
#define ROOM_OPTION_FIELDS \
    NUMBER_FIELD("seats", RoomOptions, seats, .min = 1, .max = MAX_SEATS, .initial = MAX_PLAYERS), \
    NUMBER_FIELD("bots", RoomOptions, bots, .max = MAX_SEATS), \
    ENUM_FIELD("skill", RoomOptions, skill, SKILL_NAMES, .initial = SKILL_NORMAL), \
    NUMBER_FIELD("listed", RoomOptions, listed, .initial = true), \
    NUMBER_FIELD("auto", RoomOptions, automatic, .initial = true), \
    NUMBER_FIELD("seed", RoomOptions, seed), \
    STRING_FIELD("levels", RoomOptions, levels, levels_size), \
    STRING_FIELD("title", RoomOptions, title, title_size)
// clang-format on

/* Says in `fault` which option is wrong, and returns false. `json` may be NULL. With no `world`,
 * seats and bots are bounded only by the engine. */
bool room_options_read(const cJSON *json, const World *world, RoomOptions *options, Text fault);
/* Adds the keys that would open the same room again. */
void room_options_write(const RoomOptions *options, cJSON *json);
bool room_options_are_sound(const RoomOptions *options);
