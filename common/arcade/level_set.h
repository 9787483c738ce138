/* Where release 1.0 kept this header. Programs written for it still include it. */
#pragma once

#include "common/worlds/breakout/arcade/level_set.h"
