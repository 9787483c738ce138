/* Sends the `party` message: the crowd's as the room's notice, and each guest and host their own.
 */
#pragma once

#include "server/hub/party/state.h"

void herald_tick(Room *room);
