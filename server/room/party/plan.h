/* Planning a party: which games it plays if its host has named none, and how they fit its time. */
#pragma once

#include "server/room/party/options.h"

enum {
    DEFAULT_PARTY_SECONDS = 600,
    PODIUM_SECONDS = 15, /* that `minutes` leaves for it */
};

/* About how long the party takes, from its first intro to the end of its last result. */
uint32_t plan_total_seconds(const PartyOptions *options);

/*
 * With `minutes`, makes the party and its podium end within them: a plan that nobody chose fills
 * them, and a chosen one is only ever shortened. False if even the shortest rounds take too long.
 * Without, a plan that nobody chose lasts about DEFAULT_PARTY_SECONDS.
 *
 * The size of the crowd is not needed. All tables play at once, and a final takes a round's place.
 */
bool plan_fit(PartyOptions *options, const World *const *worlds);

/* The `plan` and `total_seconds` of a party that has only its minutes set. NULL if none fits them.
 */
cJSON *plan_preview(uint32_t minutes, const World *const *worlds);
