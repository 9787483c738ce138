/* A pointer to one struct within a History, in each of its images. Deltas and keyframes use it. */
#pragma once

#include "common/field.h"

typedef struct Images {
    uint8_t *values;
    size_t spacing; /* from one image to the next */
} Images;

/* Order 0 is the values, 1 their first differences, 2 their second. A field's Guess is the
 * highest order that it keeps. */
static inline uint8_t *images_order(Images images, unsigned order)
{
    return images.values + order * images.spacing;
}

static inline Images images_element(Images owner, const Field *field, uint32_t index)
{
    return (Images){owner.values + field_element(field, index), owner.spacing};
}

/* The low bits of `bits`, as a signed number of the field's width. */
static inline int64_t signed_bits(const Field *field, uint64_t bits)
{
    switch (field_width(field)) {
    case 8: return (int64_t)bits;
    case 4: return (int32_t)bits;
    default: return (int8_t)bits;
    }
}
