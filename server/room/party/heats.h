/* Who plays when, and in which seat. Whoever is there during a round gets to play it. */
#pragma once

#include "server/room/party/state.h"

/* Replaces the room's game with an empty one for the present round, which stands still. */
void heats_deal_table(Room *room);

/* Call it when someone has come or gone. A guest who has yet to play this round sits down at once
 * if there is room, and else gets one of the heats to come. */
void heats_update(Room *room);
/* Moves on to the round's next heat, and seats its guests. False if nobody is left to play one. */
bool heats_deal_next(Room *room);
/* Play begins. Those who are away give their seats up, and get one again when they are back. */
void heats_unseat_the_absent(Room *room);
