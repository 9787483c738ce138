/* Arithmetic that every compiler rounds alike: only + - * /, the square root and the floor. */
#pragma once

static inline double scalar_sqrt(double value)
{
    return __builtin_sqrt(value);
}

static inline double scalar_abs(double value)
{
    return __builtin_fabs(value);
}

static inline double scalar_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double scalar_max(double a, double b)
{
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline double scalar_clamp(double value, double low, double high)
{
    return scalar_min(scalar_max(value, low), high);
}

static inline double scalar_floor(double value)
{
    return __builtin_floor(value);
}

/* Rounds to the nearest multiple of `grain`. Multiples of a power of two are cheap to send. */
static inline double scalar_snap(double value, double grain)
{
    return scalar_floor(value / grain + 0.5) * grain;
}

static inline double scalar_lerp(double from, double to, double share)
{
    return from + (to - from) * share;
}
