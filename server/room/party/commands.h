/* A host's commands. docs/parties.md lists them. */
#pragma once

#include "server/room/party/state.h"

/* These two are as in a Policy. */
Denial party_obey(Room *room, const cJSON *message);
bool party_delete_results(Room *room, const char *id);

/* Changes the options that `json` names, which may be NULL. A denial changes nothing. */
Denial party_configure(Room *room, const cJSON *json);
