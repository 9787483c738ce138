/* Small pictures made of shapes, so that they need neither files nor a font that has them. */
#pragma once

#include "clients/sdl/painter.h"

typedef enum UiIcon {
    ICON_NONE,
    ICON_BACK,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_SOUND,
    ICON_MUTED,
    ICON_FULL_SCREEN,
    ICON_MENU,
    ICON_HELP,
    ICON_HEART,
    ICON_LOGO,
} UiIcon;

void paint_icon(Painter *painter, UiIcon icon, Vec2 centre, double size, Colour colour);
