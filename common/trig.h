/* Our own sine and cosine, because C libraries differ in their last bits. */
#pragma once

#include "common/vec2.h"

#define TRIG_PI 3.14159265358979323846
#define TRIG_TURN (2 * TRIG_PI)

/* (cos, sin), within 1e-14 for angles up to a million radians. Larger ones count as 0. */
Vec2 trig_direction(double angle);
/* The angle of a vector of any length, from -pi to pi, within 1e-12. The zero vector gives 0. */
double trig_angle(Vec2 direction);
