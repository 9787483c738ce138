/* A stay in a room: what the parts of the room's screen share. */
#pragma once

#include "clients/core/wording/captions.h"
#include "clients/native/net_client.h"
#include "clients/sdl/invitation.h"

typedef enum Overlay {
    OVERLAY_NONE,
    OVERLAY_MENU,
    OVERLAY_INVITATION,
    OVERLAY_HELP,
} Overlay;

typedef struct Visit {
    AppContext *app;
    WebAddress address;
    NetClient remote;
    Invite invitation;
    Overlay overlay;
    bool gave_password;
    const Frame *frame;     /* the room's, which each client_advance brings up to date */
    const PartyInfo *party; /* the frame's */
    Captions captions;      /* of the frame */
} Visit;

/* `new_room` opens the room if it is new, unless it has no world. The visit must not move. */
void visit_begin(Visit *visit, AppContext *app, const WebAddress *address, const NewRoom *new_room);
void visit_end(Visit *visit);
/* Starts over with a new connection. `new_room` may be NULL. */
void visit_connect(Visit *visit, const NewRoom *new_room);

/* Whether it only watches, and could ask to play. */
bool visit_is_watching(const Visit *visit);
/* Why the link is not live. */
Sentence visit_explain(const Visit *visit);
void visit_open_replay(const Visit *visit, const char *id);
