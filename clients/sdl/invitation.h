/* The link that brings others into a room, and its QR code. */
#pragma once

#include <qrencode.h>

#include "clients/native/download.h"
#include "clients/sdl/desk.h"

typedef struct Invitation {
    Address address;
    QRcode *code; /* NULL if the link works only on this computer */
    Download server_facts;
} Invitation;

/* For a server on this computer, asks it for an address that others can reach. */
void invitation_start(Invitation *invitation, Network *network, const Address *room);
void invitation_update(Invitation *invitation);
void invitation_clear(Invitation *invitation);

void invitation_paint_code(const Invitation *invitation, Desk *desk, Box square);
/* False once the user has closed it. */
bool invitation_show_dialog(const Invitation *invitation, Desk *desk);
