/* Randomness as a pure function, so that a client can predict it. */
#pragma once

#include <stdint.h>

static inline uint32_t random_mix(uint32_t hash)
{
    hash ^= hash >> 16;
    hash *= 0x85ebca6bU;
    hash ^= hash >> 13;
    hash *= 0xc2b2ae35U;
    return hash ^ (hash >> 16);
}

/* The nth value of one of a seed's independent streams. */
static inline uint32_t random_bits(uint32_t seed, uint32_t stream, uint32_t n)
{
    const uint32_t golden = 0x9e3779b9U;
    return random_mix(random_mix(seed + golden * (stream + 1)) + golden * (n + 1));
}

/* The same value, in [0, 1). */
static inline double random_draw(uint32_t seed, uint32_t stream, uint32_t n)
{
    return random_bits(seed, stream, n) / 4294967296.0;
}

/* A stream that counts its own draws, for code outside a world's state. */
typedef struct Random {
    uint32_t seed, stream, draws;
} Random;

static inline double random_next(Random *random)
{
    return random_draw(random->seed, random->stream, random->draws++);
}

static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * random_next(random);
}

static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(random_next(random) * bound);
}
