/* Enforces the hub's Moderator. A check that returns false has sent the error. */
#pragma once

#include "server/hub/state.h"

/* Why this session may not be here, or NULL. */
const char *moderation_bar(const Session *session);
/* Tells it why, and closes it so that its client does not come back by itself. */
void moderation_turn_out(Session *session, const char *sentence, double now_ms);

bool moderation_admits(Session *session, const JoinMessage *join, double now_ms);
/* For the join that opens a room: the room's name and its title. */
bool moderation_allows_room(Session *session, const JoinMessage *join);
/* For a host's command: any name or title that it gives. */
bool moderation_allows_command(Session *session, const cJSON *message);
