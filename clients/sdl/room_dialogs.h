/* What a room's screen asks of the user: its menu, its help, and the ways out of a failed link. */
#pragma once

#include "clients/sdl/how_to.h"
#include "clients/sdl/visit.h"

/* Shows the dialog that is due, if any. `how_to` is of the game that shows, and may have no scene.
 */
void room_dialogs_draw(Visit *visit, HowTo how_to, double now_ms);
