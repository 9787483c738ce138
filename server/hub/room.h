/* A room joins a game, or the mirror of one, to the feed that its sessions are served from. */
#pragma once

#include "server/game/game.h"
#include "server/hub/session.h"

enum {
    MAX_OBSERVERS = 2,
};

typedef struct Roster {
    char *text;
    size_t size;
    uint32_t version;
    uint32_t spectators, free; /* as it gives them */
    int64_t tick;              /* of the room, when it was made */
} Roster;

struct Room {
    char name[ROOM_NAME_SIZE];
    ListNode node;
    Game *game;   /* NULL in a mirror */
    void *mirror; /* the directory's, in a mirror */
    Feed feed;
    Roster roster;
    Census census;
    uint32_t seats;
    uint32_t phase; /* spreads the rooms over the ticks when players are not served in each */

    ListNode members, players; /* a proxy is not among the players, who get snapshots */
    Session *seated[MAX_PLAYERS];
    uint32_t spectators;
    ListNode tunnels; /* a mirror's sessions that have one, members or not yet */
    uint32_t mirrors, remote_spectators;
    int64_t kept_until_tick; /* a restored room waits so long for the first to come back to it */
    Buffer announcement;     /* the newest */
    struct Opener *opener;
    void *attachments[MAX_OBSERVERS];
    void (*listener)(void *context, Bytes message);
    void *listener_context;
};

/* Whether this session's address may open one more. */
bool room_may_be_opened_by(const Hub *hub, const Session *session);
/* It has neither a game nor a mirror yet. `opener` may be NULL. */
Room *room_open(Hub *hub, const char *name, const Session *opener, double now_ms);
void room_start_game(Hub *hub, Room *room, RoomImage image, uint32_t seed, double now_ms);
/* Does nothing for NULL. */
void room_close_if_deserted(Hub *hub, Room *room);
void room_free(Hub *hub, Room *room);

/* Steps its game, and adds the tick to its feed. */
void room_tick(Hub *hub, Room *room, double now_ms);
/* How many ticks its feed should keep. */
uint32_t room_backlog_ticks(const Room *room);

/* Its stream begins anew for this session. */
void room_admit(Hub *hub, Room *room, Session *session, Role role, uint32_t rate);
/* Leaves the seat as it is. Does nothing for a session that is in no room. */
void room_dismiss(Hub *hub, Session *session, double now_ms);

void room_take_census(Room *room, const Limits *limits);
uint32_t room_spectators(const Room *room);
const char *room_world(const Room *room);
const char *room_mode(const Room *room);
/* Its tick, and the fraction that has passed of the next. */
double room_clock(const Hub *hub, const Room *room, double now_ms);

static inline uint32_t idle_seconds(const Limits *limits)
{
    return (uint32_t)(limits->idle_timeout_ms / 1000);
}
