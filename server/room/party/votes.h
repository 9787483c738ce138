/* Voting for the next game. It reorders the rounds of one run, and never the host's plan. */
#pragma once

#include "server/room/party/state.h"

void votes_clear(Party *party);
/* Whether a vote for the round at this index counts for itself, and not for an earlier twin. */
bool votes_offer(const Party *party, uint32_t round);
/* Moves the round with most votes, or the earliest of those, up to be the next. */
void votes_heed(Party *party);
/* As in a Policy. */
Ballot votes_count(Room *room, uint32_t ballot, const uint32_t votes[MAX_ROUNDS]);
