/* One client's connection, and whether it is still there. */
#pragma once

#include "server/hub/parts.h"

Session *session_open(Hub *hub, const SessionDef *def, double now_ms);

/* Does nothing for a session that has none. */
void session_close_tunnel(Hub *hub, Session *session);
/* Takes it out of its room, keeping its seat. */
void session_drop_out(Hub *hub, Session *session, double now_ms);
/* The same, and has the transport close it. */
void session_close(Hub *hub, Session *session, CloseCode code, const char *reason, double now_ms);

/* Pings or closes it, if the time for that has come, and says whether it did. */
bool session_watch(Hub *hub, Session *session, double now_ms);

void session_free(Session *session);
