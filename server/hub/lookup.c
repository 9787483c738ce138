#include "server/hub/lookup.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/hub/replies.h"

enum {
    MAX_HELD_MESSAGES = 16,
};

typedef struct Lookup {
    char name[ROOM_NAME_SIZE];
    ListNode waiters;
    uint64_t fence;
} Lookup;

typedef struct Held {
    struct Held *next;
    bool is_text;
    size_t size;
    uint8_t data[];
} Held;

static void refuse_for_now(Hub *hub, Session *session)
{
    reply_error(hub, session, REFUSAL_UNAVAILABLE, "unavailable",
                "That room cannot be reached or opened just now. Try again in a moment.");
}

bool lookup_hold(Hub *hub, Session *session, Bytes message, bool is_text)
{
    if (list_is_empty(&session->waiter))
        return false;
    Held **end = &session->held;
    for (int count = 1; *end != NULL; end = &(*end)->next, count++) {
        if (count == MAX_HELD_MESSAGES) {
            refuse_for_now(hub, session);
            return true;
        }
    }
    *end = allocate(sizeof **end + message.size);
    (*end)->is_text = is_text;
    (*end)->size = message.size;
    if (message.size > 0)
        memcpy((*end)->data, message.data, message.size);
    return true;
}

bool lookup_begin(Hub *hub, Session *session, Bytes join)
{
    const char *name = session->room_name;
    if (hub->directory.look_up == NULL || hub->settling != NULL ||
        name_map_find(&hub->rooms_by_name, name) != NULL)
        return false;
    Lookup *lookup = name_map_find(&hub->lookups, name);
    if (lookup == NULL) {
        lookup = allocate(sizeof *lookup);
        text_copy(lookup->name, sizeof lookup->name, name);
        list_init(&lookup->waiters);
        name_map_add(&hub->lookups, lookup);
        hub->directory.look_up(hub->directory.context, name);
    }
    list_append(&lookup->waiters, &session->waiter);
    return lookup_hold(hub, session, join, true);
}

static Held *drop_first(Held *held)
{
    Held *next = held->next;
    free(held);
    return next;
}

void lookup_abandon(Session *session)
{
    list_remove(&session->waiter);
    while (session->held != NULL)
        session->held = drop_first(session->held);
}

static void go_on(Hub *hub, Session *session, Handler *handle, double now_ms)
{
    Held *held = session->held;
    session->held = NULL;
    list_remove(&session->waiter);
    for (; held != NULL; held = drop_first(held))
        handle(hub, session, (Bytes){held->data, held->size}, held->is_text, now_ms);
}

void lookup_settle(Hub *hub, const char *name, bool here, uint64_t fence, Handler *handle,
                   double now_ms)
{
    Lookup *lookup = name_map_find(&hub->lookups, name);
    if (lookup == NULL)
        return;
    lookup->fence = fence;
    hub->settling = lookup;
    while (!list_is_empty(&lookup->waiters)) {
        Session *session = LIST_ITEM(lookup->waiters.next, Session, waiter);
        if (here) {
            go_on(hub, session, handle, now_ms);
        } else {
            lookup_abandon(session);
            refuse_for_now(hub, session);
        }
    }
    hub->settling = NULL;
    name_map_remove(&hub->lookups, lookup);
    free(lookup);
}

uint64_t lookup_fence(const Hub *hub)
{
    return hub->settling != NULL ? hub->settling->fence : 0;
}

void lookup_forget_all(Hub *hub)
{
    tdestroy(hub->lookups.root, free);
    hub->lookups.root = NULL;
}
