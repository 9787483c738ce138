/* Points belong to a person and not to a seat: they stay in the result, and come back with them. */
#pragma once

#include "server/hub/open/state.h"

/* Call it while the person is still in the seat. */
void leavers_add(Room *room, int seat);
bool leavers_include(const OpenRoom *open, const Digest *identity);
/* Gives whoever has just taken that seat the points that they left with. */
void leavers_return(Room *room, int seat);
void leavers_add_to_result(const Room *room, GameResult *result);

/* A level has begun: a retry will start from these scores. */
void leavers_bank(Room *room);
/* A retry has begun. */
void leavers_rewind(Room *room);
/* A new run has begun. */
void leavers_forget(OpenRoom *open);

void leavers_archive(OpenRoom *open, Archive *archive);
