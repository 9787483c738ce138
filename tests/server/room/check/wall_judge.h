/* What must hold for a wall of panels. Each judgement says what is wrong, or gives NULL. */
#pragma once

#include "server/room/room.h"
#include "tests/server/room/check/venue.h"
#include "tests/server/room/check/wall_check.h"

typedef struct WallTally {
    uint32_t sights[WALL_SIGHT_COUNT];
    size_t largest_replay;
} WallTally;

typedef struct WallJudge WallJudge;

/* The caller frees it. */
WallJudge *wall_judge_create(WallTally *tally);

/* All tables are at one tick, and no ball is lost, doubled or stuck. */
const char *wall_judge_tick(WallJudge *judge, const Room *room);
/* The same after a restart, which may have undone a second of play unless the room was `saved`. */
const char *wall_judge_restored(WallJudge *judge, const Room *room, bool saved);
/* The map has the panels' bricks, and the stored replay shows them fall. */
const char *wall_judge_end(WallJudge *judge, const Room *room, Venue *venue, const char *replay);
