/*
 * Who is sent what of a room, and when. An audience has a feed and a roster for each of the room's
 * tables, and one notice. A mirror is an audience with no room, which relay.h fills. In each tick:
 *
 *     audience_count_votes(audience);
 *     ... room_step ...
 *     audience_publish(audience);
 *     ... room_finish_ended_games ...
 *     audience_send_notices(audience, false);    notices.h
 *     broadcast_to_players(audience, now_ms);    broadcast.h
 */
#pragma once

#include "proto/history.h"
#include "server/audience/definitions.h"

Audience *audience_create(Broadcaster *broadcaster);
/* Its viewers have been dismissed, or will never be used again. */
void audience_destroy(Audience *audience);
/* Gives a new audience or a mirror the room that it follows from now on. */
void audience_follow(Audience *audience, Room *room);

RoomTraits audience_traits(const Audience *audience);
/* NULL in a mirror of a world that this build lacks. */
const World *audience_world(const Audience *audience);
/* Its stream for the first table, at the room's tick. NULL in a mirror that has none yet. */
const History *audience_history(const Audience *audience);

/* Those on other processes count in the roster too. */
void audience_set_remote_spectators(Audience *audience, uint32_t spectators);
uint32_t audience_spectators(const Audience *audience);

/* Hands the room its votes, and opens the ballot that it asks for. */
void audience_count_votes(Audience *audience);

typedef struct Publication {
    Bytes records; /* as feed_publish gives them */
    bool roster_changed;
} Publication;

/* Adds each table's tick to its feed, and tells of the first table's. */
Publication audience_publish(Audience *audience);
/* As table_final_record, for the first table, but never nothing. It lasts until the next tick. */
Bytes audience_final_record(const Audience *audience, int64_t tick, bool keyframe, uint8_t *buffer);

/* Delivers a JSON message to everyone. Said again, it reaches only those who have joined since, so
 * that one client's coming and going costs no crowd a send each. */
void audience_announce(Audience *audience, Bytes message);

/* As room_prefetch, for what the next step will touch, and for what the next sends will. */
void audience_prefetch_step(const Audience *audience, int depth);
void audience_prefetch_sends(const Audience *audience, int depth);
