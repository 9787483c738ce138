/* The link that brings others into a room, and its QR code. */
#pragma once

#include <qrencode.h>

#include "clients/native/download.h"
#include "clients/sdl/app_context.h"

typedef struct Invite {
    WebAddress address;
    QRcode *code; /* NULL if the link works only on this computer */
    Download server_facts;
} Invite;

/* For a server on this computer, asks it for an address that others can reach. */
void invitation_start(Invite *invitation, EventLoop *network, const WebAddress *room);
void invitation_update(Invite *invitation);
void invitation_clear(Invite *invitation);

void invitation_paint_code(const Invite *invitation, AppContext *app, Box square);
/* False once the user has closed it. */
bool invitation_show_dialog(const Invite *invitation, AppContext *app);
