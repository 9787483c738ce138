/*
 * What a hub needs to be one of several. A room is simulated by one process, its owner. Any other
 * that has clients for it keeps a mirror: a room with a feed and no game.
 *
 * A mirror serves snapshots and rosters to all of its clients, and its spectators never leave it.
 * What a player sends goes through a tunnel to a proxy session at the owner, and what that session
 * is told comes back the same way. So the rules for seats are in one place, and run in one.
 */
#pragma once

#include "server/hub/observer.h"

/* Before there are rooms. */
void hub_set_directory(Hub *hub, const Directory *directory);

typedef enum Verdict {
    VERDICT_HERE,    /* the room has been restored or mirrored, or may be opened with the fence */
    VERDICT_UNKNOWN, /* the others cannot be asked */
} Verdict;

/* Goes on with the joins that waited for `name`. The directory's callbacks may be called. */
void hub_settle(Hub *hub, const char *name, Verdict verdict, uint64_t fence, double now_ms);

/* Has a room's clients reconnect, and forgets it without ending its game. */
void hub_evict(Hub *hub, Room *room, double now_ms);

/* Replaces the rooms that other processes list. */
void hub_list_remote_rooms(Hub *hub, const RoomSummary *rooms, size_t count);
/* False for an unlisted room or a mirror. */
bool room_summary(const Room *room, RoomSummary *summary);

/* The owner's side. */

/* A session that gets no snapshots and no rosters, through a transport of its own. */
Session *hub_open_proxy(Hub *hub, const SessionDef *def, const Transport *transport, double now_ms);
/* False for one that only watches, and whom a mirror can serve alone. */
bool session_needs_tunnel(const Session *session);
/* Clients of its mirrors keep a room alive, and their spectators count in its roster. */
void room_set_remote_audience(Room *room, uint32_t mirrors, uint32_t spectators);
/* Tells of every room_announce, which no proxy gets. */
void room_listen(Room *room, void (*listener)(void *context, Bytes message), void *context);
/* The roster message. `version` changes when it does. */
Bytes room_roster(const Room *room, uint32_t *version);
/* What else a mirror must know: the party, the outcome, the tallies. Nothing if there has been no
 * change since `version`, which it updates; 0 gets it in any case. Valid until the next call. */
Bytes room_news(Room *room, uint32_t *version);
/* What room_take_report gave at a mirror. */
void room_receive_report(Room *room, Bytes report);
/* A table and a keyframe, valid until the next call on the hub. */
Bytes room_opening(Hub *hub, Room *room);

/* The mirror's side. */

/* It has no clients, so follow it with room_relay and hub_settle. hub_restore turns a mirror into
 * the room itself, and keeps its spectators. */
Room *hub_open_mirror(Hub *hub, const char *name, void *mirror, double now_ms);
/* False if the records are damaged, or are deltas where a table and a keyframe are needed. */
bool room_relay(Hub *hub, Room *room, Bytes records, double now_ms);
void room_relay_roster(Room *room, Bytes text, uint32_t seats);
/* Before the records of the same tick. Nothing changes nothing. */
void room_relay_news(Room *room, Bytes news);
/* Its clients' cheers and votes since the last call; nothing if there were none. */
Bytes room_take_report(Room *room);
/* For the SessionDef of its proxy. */
bool session_is_binary(const Session *session);
uint32_t room_local_spectators(const Room *room);
/* Has the mirror's players reconnect, for the owner has lost their proxies. */
void room_cut_tunnels(Hub *hub, Room *room, double now_ms);

/* What the owner told a tunnel's proxy. CLOSE_NORMAL closes only the tunnel. */
void hub_tunnel_delivered(Hub *hub, Session *session, Bytes message);
void hub_tunnel_closed(Hub *hub, Session *session, CloseCode code, double now_ms);
