/* A room with no host: who gets which seat, for how long it is kept, and who is next. */
#pragma once

#include "server/hub/open/state.h"

extern const RoomKind OPEN_ROOM;

OpenRoom *seating_create(void);
/* What OPEN_ROOM saved, or nothing, for a room that is about to be restored. NULL if it is damaged.
 */
OpenRoom *seating_load(Archive *archive, const RoomImage *image, double now_ms);

/* Empties a seat that no session has, and keeps its person out of the result. */
void seating_expel(Room *room, int seat);
void seating_refuse_token(Hub *hub, Session *session);
