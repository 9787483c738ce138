/* Carries an audience to another process: what the room's owner gives, and a mirror takes. */
#pragma once

#include "server/audience/definitions.h"
#include "server/audience/tally.h"

/* The owner's side. What these return is valid until the next call on the audience. */

/* For each table: a field table, a keyframe and the roster. */
Bytes audience_opening(Audience *audience);
/* For each table: what was published in this tick, and a roster that has changed since the last
 * call. */
Bytes audience_newest_tick(Audience *audience);
/* What else a mirror must know: the welcome's keys, the notice and the tally. Nothing if there has
 * been no change since `version`, which it updates; 0 gets it in any case. */
Bytes audience_status(Audience *audience, uint32_t *version);
/* What audience_take_report gave at a mirror. */
void audience_receive_report(Audience *audience, Bytes report);
/* Tells of every audience_announce, which no proxy gets. */
void audience_listen(Audience *audience, void (*listener)(void *context, Bytes message),
                     void *context);

/* The mirror's side. */

/* Call it before the rest of the same tick. An empty status changes nothing. */
void audience_relay_status(Audience *audience, Bytes bytes);
/* Takes an opening or a tick. False if it is damaged, or has deltas where an opening is needed. */
bool audience_relay(Audience *audience, Bytes tick, double now_ms);
/* Its viewers' cheers and votes since the last call; nothing if there were none. */
Bytes audience_take_report(Audience *audience);

/* Has the snapshots carry this tally, on either side. */
void audience_show_tally(Audience *audience, const RoomTally *tally);
