/* The `party` message. docs/parties.md has its keys. These are as in a Policy. */
#pragma once

#include "server/room/party/state.h"

enum {
    MAX_LEADERS = 10, /* of the guests, whom anyone but a host is told of */
};

char *party_message(Room *room, bool for_host, bool replaces);
void party_describe_table(const Room *room, uint32_t table, cJSON *keys);
cJSON *party_describe_to_guest(Room *room, const Guest *guest);
