/* Checks a world's definition, so that a slip in it gets a sentence and not a crash. */
#pragma once

#include "common/text.h"
#include "common/world.h"

/* True, with the cause added to `fault`, if the world cannot be run. It starts and steps a game in
 * `scratch`, once the tables have been found sound. */
bool world_fault(const World *world, AnyState *scratch, Text *fault);

/* The same for a list that ends in NULL, in which no world may come twice. */
bool world_list_fault(const World *const *worlds, AnyState *scratch, Text *fault);
