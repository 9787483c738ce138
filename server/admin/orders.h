/*
 * An operator's orders, which every process of a cluster carries out on its own rooms:
 *
 *     {"act":"rooms","find":TEXT}                     gives "rooms" and "total"
 *     {"act":"close","room":NAME}                     gives "done", and a party's "series"
 *     {"act":"delete","id":ID}                        gives "done" if that party was open
 *     {"act":"remove","room":NAME,"guest":N,"name":…} gives "done"
 *     {"act":"bans","bans":[…]}                       replaces the list
 *     {"act":"sign_in","session":SECRET}              see guard_sign_in
 */
#pragma once

#include "server/admin/admin.h"

/* Carries one out here, and returns the answer. `context` is an Admin, so that Peers can call it.
 */
cJSON *orders_obey(void *context, const cJSON *order);

/* Takes over `order`, and has it carried out everywhere. `done` may be called at once. */
void orders_give(Admin *admin, cJSON *order, PeersCallback *done, void *context);
