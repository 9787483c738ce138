/* Those who wait for a seat in an open room, in the order in which they came. */
#pragma once

#include "server/hub/open/state.h"

/* One who waits already keeps their place. False if the queue is full. */
bool queue_enter(Room *room, Session *session, const char *name, uint32_t rate);
/* Does nothing for a session that does not wait. */
void queue_leave(Room *room, Session *session);
/* NULL if nobody waits. */
Applicant *queue_first(const Room *room);
/* Tells each whose place has changed. */
void queue_announce(Room *room);
void queue_free(OpenRoom *open);
