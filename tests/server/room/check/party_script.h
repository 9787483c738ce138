/* An evening in a party: what its hosts command, and what each command that is obeyed excuses. */
#pragma once

#include "tests/server/room/check/evening.h"

extern const Script PARTY_SCRIPT;
