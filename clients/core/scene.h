/* Where release 1.0 kept this header. Worlds written for it still include it. */
#pragma once

#include "common/draw/scene.h"
