/* Checks a world's definition, so that a mistake gives an error message instead of a crash. */
#pragma once

#include "common/text.h"
#include "common/world.h"

/* Returns true, and adds the cause to `fault`, if the world cannot be run. If the tables are valid,
 * it also starts and steps a game in `scratch`, unless that is NULL. */
bool world_fault(const World *world, AnyState *scratch, Text *fault);

/* The same for a list that ends in NULL, in which no world may come twice. */
bool world_list_fault(const World *const *worlds, AnyState *scratch, Text *fault);
