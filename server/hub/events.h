/* Acts on what the hub's rooms tell it: for their connections, and for the observers. */
#pragma once

#include "server/hub/state.h"

extern const RoomListener HUB_ROOM_LISTENER;

/* Follows any call that may have changed a room's guests or hosts. It makes a spectator of each
 * host whose token no longer holds, and sends the welcomes that are owed. */
void events_follow_command(HubRoom *room);
