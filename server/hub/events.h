/* Acts on what the hub's rooms tell it: for their connections, and for the observers. */
#pragma once

#include "server/hub/state.h"

extern const RoomListener HUB_ROOM_LISTENER;

/* Call it after any change to a room's guests or hosts. It demotes each host whose token has been
 * revoked, and sends the welcomes that are owed. */
void events_follow_command(HubRoom *room);
