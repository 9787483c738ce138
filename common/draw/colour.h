/* Colours, as 0xRRGGBBAA. */
#pragma once

#include <stdint.h>

typedef uint32_t Colour;

#define COLOUR_WHITE 0xffffffffU
#define COLOUR_BLACK 0x000000ffU

/* Sixteen colours that are told apart on a dark ground and on a white one. */
Colour colour_of_player(int player);
Colour colour_mix(Colour from, Colour to, double share);
/* Multiplies the opacity. */
Colour colour_fade(Colour colour, double opacity);
