/* The level sets that rooms are playing. Rooms that play the same one share a copy. */
#pragma once

#include "common/memory.h"
#include "server/base/list.h"

/* Gives a copy that lasts until it is released. Nothing gives nothing. */
Bytes contents_hold(ListNode *contents, Bytes content);
void contents_release(Bytes held);
