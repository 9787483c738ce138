/* An evening in an open room, and what must hold in it. */
#pragma once

#include "tests/server/room/check/evening.h"

extern const Script OPEN_ROOM_SCRIPT;
