/* How storage and the cluster watch the rooms of a hub, and put one back. */
#pragma once

#include "proto/history.h"
#include "server/game/image.h"
#include "server/hub/hub.h"
#include "server/party/state.h"

/* Points into the room, so it is valid until the next call on the hub. */
RoomImage room_image(const Room *room);
/* All that it needs beside its image to be restored: its guests, its result, who has left. Valid
 * until the next call on the hub. */
Bytes room_guests(Room *room);
/* NULL for an open room. server/party/standings.h makes its results from it. */
const Party *room_party(const Room *room);
/* The address that opened it; "" for a room that was restored. */
const char *room_opened_by(const Room *room);
/* The newest tick that no late input can change, and its state or that of a tick after it. */
int64_t room_final_tick(const Room *room);
/* It is the room's own, or else a copy in `space`. */
const void *room_state_at(const Room *room, int64_t tick, AnyState *space);
/* Makes every tick so far final. */
void room_settle(Room *room);
/* The record of a final tick among the last MAX_OPEN_TICKS + 1, in a stream of final ticks alone.
 * It lasts until the next call on the hub, or with this `buffer` of MAX_RECORD_SIZE bytes. */
Bytes room_final_record(const Room *room, int64_t tick, bool keyframe, uint8_t *buffer);
/* The room's stream, to write a keyframe from. It is at the room's tick. */
const History *room_history(const Room *room);
/* Delivers a JSON message to everyone in the room. Said again, it reaches only those who have
 * joined since, so that one client's coming and going costs no crowd a send each. */
void room_announce(Room *room, Bytes message);

/* At most three, and before there are rooms. */
void hub_observe(Hub *hub, const Observer *observer);

/* NULL unless this process simulates it. */
Room *hub_find_room(const Hub *hub, const char *name);

/* Opens a room from a copy of `image`, whose tick must lie past any that was sent. Its people are
 * absent, and their seats are kept for the grace. Even with no people it waits that long for its
 * spectators. Says what is wrong, or returns NULL. */
const char *hub_restore(Hub *hub, const RoomImage *image, double now_ms);
