/* Feast: fish race for food, and dash to knock it out of each other. See docs/party-games.md. */
#pragma once

#include "common/worlds/fishbowl/feast/state.h"

extern const World FEAST_WORLD;
