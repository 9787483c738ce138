/* How one game follows another in an open room. All of it happens between steps, so that a world's
 * rules, and with them every client's prediction, know nothing of it. */
#pragma once

#include "server/hub/open/state.h"

/* Decides whether the world steps in this tick, and deals anew when it is time. */
void course_tick(Hub *hub, Room *room);
void course_stepped(Hub *hub, Room *room);
/* Makes the room's notice say whether it has a result. */
void course_post_outcome(Room *room);

/* A player has asked for the next game. Does nothing unless a result shows. */
void course_go_on(Room *room);
/* Someone is about to take a seat. In a room with no people they get a game of their own. */
void course_expect(Hub *hub, Room *room, const Digest *identity);
/* Ends a game that people scored in and then all left. */
void course_abandon(Hub *hub, Room *room);
