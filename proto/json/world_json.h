/* What a world declares, as JSON: its options in a join or a scenario, and /api/worlds. */
#pragma once

#include <cJSON.h>

#include "common/setup.h"
#include "common/text.h"

/* Reads the world's options from an object, which may be NULL and may hold other keys. One that is
 * left out gets its default. False, with a sentence added to `fault`, if one is wrong. */
bool setup_json_read(const World *world, const cJSON *options, Setup *setup, Text *fault);

/* Adds each of the world's options to an object, as setup_json_read takes them. */
void setup_json_add(const World *world, const Setup *setup, cJSON *options);

/* The same two, for any table of numbers and enums. A value that is left out stays as it is. */
bool options_json_read(const Field *fields, const cJSON *options, void *values, Text *fault);
void options_json_add(const Field *fields, const void *values, cJSON *options);

/* One entry of /api/worlds, for the caller to delete. docs/protocol.md has its keys. */
cJSON *world_json_describe(const World *world);
