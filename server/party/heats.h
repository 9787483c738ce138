/* Who plays when, and in which seat. */
#pragma once

#include "server/party/state.h"

/* How many could be dealt in now. */
uint32_t heats_guests_at_hand(const Party *party);

/* Gives every guest who has yet to play this round one of the heats to come, changing as few as it
 * can. Once the last heat is dealt, they wait for the next round. */
void heats_schedule(Party *party);
/* Moves on to the round's next heat, and seats its guests. False if nobody is left to play one. */
bool heats_deal_next(Party *party);
/* Seats a guest who was away at the deal, if play has not begun and there is room. */
void heats_seat_returner(Party *party, Guest *guest);

/* NULL for a seat that is empty or a bot's. */
const Guest *heats_guest_in_seat(const Party *party, uint32_t seat);
/* How many bots fill free seats in this heat. */
uint32_t heats_bots(const Party *party);
