/* Colours, as 0xRRGGBBAA. */
#pragma once

#include <stdint.h>

typedef uint32_t Colour;

#define COLOUR_WHITE 0xffffffffU
#define COLOUR_BLACK 0x000000ffU

/* A colour for each seat. The first sixteen are distinct on both dark and white backgrounds. */
Colour colour_of_player(int player);
/* The colour that TEAM_NAMES names. */
Colour colour_of_team(int team);
Colour colour_mix(Colour from, Colour to, double share);
/* Multiplies the opacity. */
Colour colour_fade(Colour colour, double opacity);
