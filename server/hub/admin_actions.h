/* What an operator can see of a hub's rooms, and do to them. server/admin decides when. */
#pragma once

#include <cJSON.h>

#include "common/sentence.h"
#include "server/hub/definitions.h"

#define ROOM_CLOSED_BY_OPERATOR N_("The server's operator has closed this room.")

enum {
    MAX_DESCRIBED_ROOMS = 100,
};

void hub_set_moderator(Hub *hub, const Moderator *moderator);

/* Adds to the array `rooms` the newest that this process simulates, each with its guests. Only
 * those count that have `find` in their name or title, or in a guest's name or address. Returns how
 * many there are, added or not. */
uint32_t hub_describe_rooms(const Hub *hub, const char *find, cJSON *rooms);

/* Sends everyone away, and ends the game without a result. A party's results are deleted, from
 * every run. False if it is not known here. */
bool hub_close_room(Hub *hub, const char *room, double now_ms);

/* `guest` is as hub_describe_rooms gave it. Since the room may be another by now, nobody is
 * removed whose name is not `name`, unless that is NULL. False if nobody was. */
bool hub_remove_guest(Hub *hub, const char *room, uint32_t guest, const char *name, double now_ms);

/* Has the party whose results have this id end and forget them. False if it is not here. */
bool hub_delete_results(Hub *hub, const char *id);

/* Sends away everyone whom the moderator bars by now. */
void hub_enforce_bans(Hub *hub, double now_ms);
