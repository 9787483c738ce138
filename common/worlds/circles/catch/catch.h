/* Catch: everyone bats circles into drifting baskets. docs/party-games.md has the rules. */
#pragma once

#include "common/worlds/circles/catch/state.h"

extern const World CATCH_WORLD;
