/* The words in the picture: what was just caught, and a strip above the court with the viewer's
 * effects, the level's credit or a warning that bricks will give way. */
#pragma once

#include "common/draw/scene.h"
#include "common/worlds/breakout/arcade/arcade.h"

double arcade_strip_height(const Arcade *game);
/* "Sunrise, by Carom". */
void arcade_describe_level(const Arcade *game, char text[STATUS_TEXT_SIZE]);
void arcade_draw_captions(const View *view, Canvas *canvas);
