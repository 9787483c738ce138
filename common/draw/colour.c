#include "common/draw/colour.h"

#include "common/memory.h"
#include "common/scalar.h"

/* The first seats, which are the most used, are the furthest apart in hue. */
static const Colour PLAYER_COLOURS[] = {
    0x22b8f0ffU, 0xff8a2bffU, 0x3ecf6effU, 0xf25fb8ffU, 0xe6c01effU, 0x9d7bffffU, 0xff5252ffU,
    0x17c9b8ffU, 0x9ccc2effU, 0x5585ffffU, 0xd455f0ffU, 0xc9925effU, 0xff9a94ffU, 0x8fa6c4ffU,
    0x2e9e74ffU, 0xc9a0dcffU, 0x7fd6ffffU, 0xffb866ffU, 0x86e8a4ffU, 0xff94d6ffU, 0xb8a03cffU,
    0x7a66e0ffU, 0xd9466bffU, 0x66e0d6ffU, 0x6fa83cffU, 0x94b0ffffU, 0xb05cb8ffU, 0xe06a3cffU,
    0xd9c48fffU, 0x3c94b8ffU, 0xc4e05cffU, 0xb8808fffU,
};

Colour colour_of_player(int player)
{
    return PLAYER_COLOURS[(unsigned)player % COUNT_OF(PLAYER_COLOURS)];
}

Colour colour_of_team(int team)
{
    return colour_of_player(team);
}

Colour colour_mix(Colour from, Colour to, double share)
{
    uint32_t weight = (uint32_t)(scalar_clamp(share, 0, 1) * 256);
    Colour mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (from >> shift & 0xff) * (256 - weight) + (to >> shift & 0xff) * weight;
        mixed |= (sum + 128) / 256 << shift;
    }
    return mixed;
}

Colour colour_fade(Colour colour, double opacity)
{
    return colour_mix(colour & 0xffffff00U, colour, opacity);
}
