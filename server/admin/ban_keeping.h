/* Keeps the bans the same in the store and in every process, and holds the hub's clients to them.
 */
#pragma once

#include "server/admin/admin.h"

/* Reads them from the store, and tries again for as long as that fails. */
void ban_keeping_refresh(Admin *admin);

/* Call it after a change to `admin->bans`. Unless `whole`, a process or the store has missed it. */
void ban_keeping_share(Admin *admin, void (*done)(void *context, bool whole), void *context);

/* A Moderator's `bar`, for an Admin. */
const char *ban_keeping_bar(void *context, const char *address, const char *room);
