/* What a directory keeps: for itself, for a mirror, and for a session whose room is not here. */
#pragma once

#include "server/base/name_map.h"
#include "server/hub/routing.h"

typedef struct DirectoryDef {
    void *context;
    /* Someone wants a room that is not here. Answer later, with lookup_settle. */
    void (*look_up)(void *context, const char *name);

    /* `remote` is what mirror_open was given. The mirror is freed after this. */
    void (*mirror_closed)(void *remote);
    /* Returns the `tunnel` that the next two take. */
    void *(*open_tunnel)(void *remote, Session *session);
    void (*send_to_owner)(void *tunnel, Bytes message, bool is_text);
    void (*close_tunnel)(void *tunnel);
} DirectoryDef;

typedef struct Directory {
    DirectoryDef def;
    Hub *hub;
    NameMap lookups;
    const struct Lookup *settling; /* the one whose joins are being answered */
    ListNode routes, mirrors;
} Directory;

typedef struct Mirror {
    char name[ROOM_NAME_SIZE];
    Directory *directory;
    ListNode node;
    void *remote;
    Audience *audience;
    ListNode tunnels; /* the routes that have one, of members or not yet */
    uint32_t tunnel_count;
} Mirror;

typedef struct SessionRoute {
    ListNode node;
    Session *session;
    ListNode waiter; /* among those who wait for a lookup */
    Buffer held;     /* what it has sent meanwhile */
    uint32_t held_count;
    Mirror *mirror; /* while it has a tunnel */
    void *tunnel;
    ListNode tunneller;
} SessionRoute;

/* The session's, which is made if it has none. */
SessionRoute *route_of(Directory *directory, Session *session);
