/* Carries an audience to another process: what the room's owner gives, and a mirror takes. */
#pragma once

#include "server/audience/definitions.h"
#include "server/audience/tally.h"

/* The owner's side. What these return is valid until the next call on the audience. */

/* A field table and a keyframe. */
Bytes audience_opening(Audience *audience);
/* The roster message. `version` changes when it does. */
Bytes audience_roster(const Audience *audience, uint32_t *version);
/* What else a mirror must know: the welcome's keys, the notice and the tally. Nothing if there has
 * been no change since `version`, which it updates; 0 gets it in any case. */
Bytes audience_status(Audience *audience, uint32_t *version);
/* What audience_take_report gave at a mirror. */
void audience_receive_report(Audience *audience, Bytes report);
/* Tells of every audience_announce, which no proxy gets. */
void audience_listen(Audience *audience, void (*listener)(void *context, Bytes message),
                     void *context);

/* The mirror's side. An empty status or roster changes nothing. */

/* Call these two before the records of the same tick. */
void audience_relay_status(Audience *audience, Bytes bytes);
void audience_relay_roster(Audience *audience, Bytes roster);
/* False if the records are damaged, or are deltas where an opening is needed. */
bool audience_relay(Audience *audience, Bytes records, double now_ms);
/* Its viewers' cheers and votes since the last call; nothing if there were none. */
Bytes audience_take_report(Audience *audience);

/* Has the snapshots carry this tally, on either side. */
void audience_show_tally(Audience *audience, const RoomTally *tally);
