/* The server's JSON messages, but for snapshots. */
#pragma once

#include <cJSON.h>

#include "server/hub/parts.h"

cJSON *reply_of_type(const char *type);
/* Sends it reliably, and deletes it. */
void reply_send(Session *session, cJSON *message);

/* `reason` says why it comes unasked, or is NULL. */
void reply_welcome(const Hub *hub, Session *session, const char *reason);
void reply_error(const Hub *hub, Session *session, Refusal reason, const char *code,
                 const char *message);

/* The caller frees it. */
char *reply_roster(const Room *room);
