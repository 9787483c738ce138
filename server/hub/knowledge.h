/* What a client can take part in. */
#pragma once

#include "server/hub/parts.h"

Knowledge knowledge_of(const JoinMessage *join);

/* A client that takes JSON can be in any world. One that takes binary must know it, unless it
 * states nothing and only `watches`. `world` is NULL for one that this build lacks. */
bool session_can_play(const Session *session, const World *world, bool watches);
/* The same, and says so to a session that cannot. */
bool session_check_world(Hub *hub, Session *session, const World *world, bool watches);
