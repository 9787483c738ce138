/* Each struct is prefetched one room earlier than the structs that it points to. */
#include "server/hub/prefetch.h"

#include "server/audience/audience.h"
#include "server/base/prefetch.h"
#include "server/room/room.h"

enum {
    ATTACHMENT_BYTES = 256, /* an observer is taken to keep what it needs each tick at its front */
    STEP_DEPTH = 4,
    SEND_DEPTH = 3,
};

/* Fills `ahead` with the rooms that follow, nearest first, and with NULL for a mirror. The room
 * after those is prefetched itself. */
static void look_ahead(const HubRoom *room, const HubRoom **ahead, int count)
{
    const ListNode *end = &room->hub->awake, *node = room->awake.next;
    for (int i = 0; i < count && node != end; i++) {
        const HubRoom *next = LIST_ITEM(node, HubRoom, awake);
        ahead[i] = next->room != NULL ? next : NULL;
        node = node->next;
    }
    if (node != end)
        prefetch(LIST_ITEM(node, HubRoom, awake), offsetof(HubRoom, node));
}

void prefetch_next_steps(const HubRoom *room)
{
    const HubRoom *ahead[STEP_DEPTH] = {0};
    look_ahead(room, ahead, STEP_DEPTH);
    for (int depth = 0; depth < STEP_DEPTH - 1; depth++) {
        if (ahead[STEP_DEPTH - 1 - depth] != NULL)
            room_prefetch(ahead[STEP_DEPTH - 1 - depth]->room, depth);
    }
    if (ahead[1] != NULL) {
        audience_prefetch_step(ahead[1]->audience, 0);
        for (size_t i = 0; i < MAX_OBSERVERS; i++) {
            if (ahead[1]->attachments[i] != NULL)
                prefetch(ahead[1]->attachments[i], ATTACHMENT_BYTES);
        }
    }
    if (ahead[0] != NULL)
        audience_prefetch_step(ahead[0]->audience, 1);
}

void prefetch_next_sends(const HubRoom *room)
{
    const HubRoom *ahead[SEND_DEPTH] = {0};
    look_ahead(room, ahead, SEND_DEPTH);
    for (int depth = 0; depth < SEND_DEPTH; depth++) {
        if (ahead[SEND_DEPTH - 1 - depth] != NULL)
            audience_prefetch_sends(ahead[SEND_DEPTH - 1 - depth]->audience, depth);
    }
}
