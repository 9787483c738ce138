/*
 * The server without its I/O: every room and every session of one process. It takes messages and
 * the time, and hands messages back through a Transport.
 *
 *     Hub *hub = hub_create(&def);
 *     Session *session = hub_open(hub, &(SessionDef){.link = socket, .room = "lobby"}, now_ms);
 *     hub_receive(hub, session, message, is_text, now_ms);
 *     ...
 *     if (now_ms >= hub_deadline(hub))
 *         hub_update(hub, now_ms);
 *     while (hub_serve(hub, clock_ms()))
 *         ... read the sockets, and go back to hub_update when it is due ...
 *
 * Times are milliseconds on a clock that never goes back. No callback may call into the hub,
 * unless it says so.
 */
#pragma once

#include "server/hub/definitions.h"

Hub *hub_create(const HubDef *def);
/* Frees every room and session, and calls neither the transport nor an observer. */
void hub_destroy(Hub *hub);

/* Folds capitals. False if `text` is no room name. */
bool room_name_read(const char *text, char name[ROOM_NAME_SIZE]);

Session *hub_open(Hub *hub, const SessionDef *def, double now_ms);
/* One whole message. It need not end in NUL. */
void hub_receive(Hub *hub, Session *session, Bytes message, bool is_text, double now_ms);
void hub_heard(Session *session, double now_ms);
/* Frees the session. Call it once for each, whichever side closed. */
void hub_closed(Hub *hub, Session *session, double now_ms);

/* When hub_update is next due: infinity while there are no rooms and no sessions. Any call may
 * bring it forward. */
double hub_deadline(const Hub *hub);
/* Does what is due, which is one tick at most, and sends the players their snapshots. True if
 * the rooms ticked. Always follow it with hub_serve, whose time tells how long the tick took. */
bool hub_update(Hub *hub, double now_ms);
/* The same, for a caller who is still reading the sockets. It times no session out, since its
 * messages may be waiting unread. */
bool hub_catch_up(Hub *hub, double now_ms);
/* Sends to a few dozen of the spectators whose turn has come. False when it has no more to do
 * before the next update. */
bool hub_serve(Hub *hub, double now_ms);

/* Closes every session and refuses new ones. The rooms stay as they are, and tick no more. */
void hub_stop(Hub *hub, CloseCode code);

HubStats hub_stats(const Hub *hub);
/* What guards its rooms' calls into their worlds. */
Guard *hub_guard(const Hub *hub);

/* The body of /api/rooms, valid until the next call on this hub. */
Bytes hub_lobby_json(Hub *hub, LobbyQuery query);
