/* One client's connection, and whether it is still there. */
#pragma once

#include "server/hub/definitions.h"

Session *session_open(Hub *hub, const SessionDef *def, double now_ms);
void session_free(Session *session);

/* As it was opened, but `inside` says whether it is in its room now. */
SessionDef session_def(const Session *session);
/* Where the router keeps its own data for the session. */
void **session_route(Session *session);
Viewer *session_viewer(const Session *session);
/* False for a proxy that only watches, whom its mirror can serve alone. */
bool session_needs_its_owner(const Session *session);

/* Counts the refusal, and sends the error. */
void session_refuse(Session *session, Refusal reason, const char *code, const char *sentence);

/* Makes it a member of the room of its name, which must be there. */
void session_enter(Session *session);
/* Takes it out of its room, if it is in one, and does not tell the room. */
void session_dismiss(Session *session, double now_ms);
/* The same, for a link that is gone: its guest is away, and keeps their place. */
void session_drop_out(Session *session, double now_ms);
/* The same, and has the transport close it. */
void session_close(Session *session, CloseCode code, const char *reason, double now_ms);
/* What a close frame with that code says, when a room or its owner has chosen the code. */
const char *close_code_reason(CloseCode code);

/* Pings or closes it, if the time for that has come, and says whether it did. */
bool session_watch(Session *session, double now_ms);
