/* What whoever opens a room, of either kind, decides about its guests' names and teams. */
#pragma once

#include <cJSON.h>

#include "common/text.h"
#include "proto/protocol.h"
#include "server/base/archive.h"

typedef struct GuestOptions {
    bool nicknames; /* the server names every guest, and takes no name from anyone */
    bool choose_teams;
    char team_names[MAX_TEAMS][TEAM_NAME_SIZE]; /* "" for a team that goes by its colour */
} GuestOptions;

/* Changes those that `json` names, which may be NULL. False, with a sentence added to `fault`, if
 * one is wrong; then `options` is half changed. */
bool guest_options_read(const cJSON *json, GuestOptions *options, Text *fault);
/* Adds those that are not at their defaults, as guest_options_read takes them. */
void guest_options_write(const GuestOptions *options, cJSON *object);
/* Adds only `team_names`, if any team has one. */
void guest_options_write_team_names(const GuestOptions *options, cJSON *object);
void guest_options_archive(GuestOptions *options, Archive *archive);
