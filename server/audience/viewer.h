/* One connection's place in an audience. */
#pragma once

#include "server/audience/definitions.h"

Viewer *viewer_create(const ViewerDef *def);
/* Frees it, and touches nothing else. So dismiss it first, unless its audience is going too. */
void viewer_destroy(Viewer *viewer);

/* Whoever changes these follows that with viewer_join or viewer_move. */
Credentials *viewer_credentials(Viewer *viewer);

/* Puts it in the audience, or serves it anew as that join asks, and welcomes it. */
void viewer_join(Viewer *viewer, Audience *audience, const JoinMessage *join);
/* Its credentials have changed unasked. It is sent nothing until audience_flush welcomes it again.
 */
void viewer_move(Viewer *viewer, const char *reason);
/* Sends the welcomes that viewer_move has left owing, up to a limit for each tick. After a deal
 * they wait for the next tick, so that no snapshot of the old game follows them. */
void audience_flush(Audience *audience);
/* For a mirror: passes on a welcome from the room's owner, deletes it, and serves the viewer as it
 * says. Until viewer_leave_tunnel, the owner sends the viewer's welcomes. */
void viewer_follow_welcome(Viewer *viewer, Audience *audience, cJSON *message);
void viewer_leave_tunnel(Viewer *viewer);
/* Does nothing for one that is in no audience. */
void viewer_dismiss(Viewer *viewer);

bool viewer_is_tunnelled(const Viewer *viewer);
/* It has been moved, and is yet to be told. */
bool viewer_awaits_welcome(const Viewer *viewer);
bool viewer_plays(const Viewer *viewer);
/* Since when it has taken no snapshot, or infinity. */
double viewer_stalled_since_ms(const Viewer *viewer);

void viewer_cheer(Viewer *viewer, CheerMessage cheer, double now_ms);
void viewer_vote(Viewer *viewer, uint32_t round);
