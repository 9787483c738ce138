/* A room joins a game, or the mirror of one, to the feed that its sessions are served from. */
#pragma once

#include "server/hub/parts.h"

/* Whether this session's address may open one more. */
bool room_may_be_opened_by(const Hub *hub, const Session *session);
/* It has neither a game nor a mirror yet. `opener` may be NULL. */
Room *room_open(Hub *hub, const char *name, const Session *opener, double now_ms);
/* Set its kind first. With no state in the image, the game is dealt from `seed`. */
void room_start_game(Hub *hub, Room *room, RoomImage image, uint32_t seed);
/* `ended` is false if its game lives on in another process. */
void room_close(Hub *hub, Room *room, bool ended);
/* Does nothing for NULL. */
void room_close_if_deserted(Hub *hub, Room *room);
void room_free(Hub *hub, Room *room);

/* Swaps in a game with no players, from the image's world, setup, options and content. The tick
 * goes on, the stream begins anew, and there is nothing to record yet. No session has a seat after
 * it: admit and welcome each that had one. Call it from the kind's `tick`. */
void room_deal(Hub *hub, Room *room, RoomImage image, uint32_t seed);
/* What is played from now on is a new game, with an id and a result of its own. */
void room_begin_game(Hub *hub, Room *room);
/* Makes `room->result`, unless there is one, and tells the observers. A room does that by itself in
 * the tick in which its world's outcome is over. */
const GameResult *room_finish(Hub *hub, Room *room, bool abandoned);
/* Of whoever is in that seat now. */
Placing room_placing(const Room *room, int seat);

/* Replaces the message that everyone is sent beside the roster. */
void room_set_notice(Room *room, Bytes message);
void notice_set(Notice *notice, Bytes message);
/* Has the snapshots carry this tally. */
void room_show_tally(Room *room, const RoomTally *tally);
/* Has it stored without delay. */
void room_note_change(Hub *hub, Room *room);
/* Tells the observers of a command that has been obeyed. */
void room_note_command(Hub *hub, const Session *host, Room *room, const cJSON *message);

/* Steps its game, and adds the tick to its feed. */
void room_tick(Hub *hub, Room *room, double now_ms);
/* How many ticks its feed should keep. */
uint32_t room_backlog_ticks(const Room *room);

/* Its stream begins anew for this session. */
void room_admit(Hub *hub, Room *room, Session *session, Role role, uint32_t rate);
/* Leaves the seat as it is. Does nothing for a session that is in no room. */
void room_dismiss(Hub *hub, Session *session, double now_ms);

void room_count_heads(Room *room, const Limits *limits);
