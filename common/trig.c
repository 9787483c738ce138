#include "common/trig.h"

#include <stdint.h>

/* A quarter turn in two parts. The first has 33 bits, so its small multiples are exact. */
static const double QUARTER_HEAD = 0x1.921fb544p+0;
static const double QUARTER_TAIL = 0x1.0b4611a626331p-34;

/* 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the cosine's series for n = 1, and sin(x)/x for 2.
 */
static double series(double square, int first)
{
    double sum = 1;
    for (int n = first + 14; n >= first; n -= 2)
        sum = 1 - square / (n * (n + 1)) * sum;
    return sum;
}

Vec2 trig_direction(double angle)
{
    if (!(scalar_abs(angle) <= 1e6))
        return vec2(1, 0);

    int32_t quarters = (int32_t)(angle / (TRIG_PI / 2) + (angle < 0 ? -0.5 : 0.5));
    double rest = (angle - quarters * QUARTER_HEAD) - quarters * QUARTER_TAIL;
    double cosine = series(rest * rest, 1);
    double sine = rest * series(rest * rest, 2);

    switch ((uint32_t)quarters % 4) {
    case 0: return vec2(cosine, sine);
    case 1: return vec2(-sine, cosine);
    case 2: return vec2(-cosine, -sine);
    default: return vec2(sine, -cosine);
    }
}

/* For a slope from 0 to 1. Halving the angle twice makes its series short. */
static double arc_tangent(double slope)
{
    for (int i = 0; i < 2; i++)
        slope /= 1 + scalar_sqrt(1 + slope * slope);
    static const double TERMS[] = {1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 0.2, 1.0 / 3, 1};
    double sum = 0;
    for (int i = 0; i < 8; i++)
        sum = TERMS[i] - slope * slope * sum;
    return 4 * slope * sum;
}

double trig_angle(Vec2 direction)
{
    double across = scalar_abs(direction.x);
    double down = scalar_abs(direction.y);
    if (across == 0 && down == 0)
        return 0;
    double angle =
        down > across ? TRIG_PI / 2 - arc_tangent(across / down) : arc_tangent(down / across);
    if (direction.x < 0)
        angle = TRIG_PI - angle;
    return direction.y < 0 ? -angle : angle;
}
