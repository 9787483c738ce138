/* Who is sent a snapshot when. Players are served within the tick. Spectators take turns, spread
 * evenly over the ticks, and are served in slices with whatever time is left. */
#pragma once

#include "server/audience/definitions.h"

/* `build` is for welcomes, and is not copied. free() the broadcaster. */
Broadcaster *broadcaster_create(const char *build);
BroadcastStats broadcaster_stats(const Broadcaster *broadcaster);
/* Call it before each tick, and whenever the ticks begin anew. */
void broadcaster_set_pace(Broadcaster *broadcaster, BroadcastPace pace);

/* Begins the stream of a viewer who has been given a channel, a role and a rate. */
void broadcast_begin(Viewer *viewer);
/* Until its next welcome, a player gets so many ticks in each message. */
void broadcast_set_batch(Viewer *viewer, uint32_t ticks);
void broadcast_to_players(Audience *audience, double now_ms);

/* Queues the spectators whose turn is this tick. */
void broadcast_turn_wheel(Broadcaster *broadcaster);
bool broadcast_has_spectators_waiting(const Broadcaster *broadcaster);
/* While the next tick is already due, sends give way to it, and go out as a bundle after it. */
bool broadcast_is_catching_up(const Broadcaster *broadcaster, double now_ms);
/* Serves a few dozen of those who wait. */
void broadcast_to_spectators(Broadcaster *broadcaster, double now_ms);

/* For a mirror: passes on a personal notice from the room's owner. A viewer that is backed up gets
 * only the newest, for a host's notices are large enough to overflow its connection's queue. */
void broadcast_relay_notice(Viewer *viewer, Bytes message);
