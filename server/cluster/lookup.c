#include "server/cluster/lookup.h"

#include "common/sentence.h"
#include "server/base/allocate.h"
#include "server/hub/dispatch.h"

enum {
    MAX_HELD_MESSAGES = 16,
};

typedef struct Lookup {
    char name[ROOM_NAME_SIZE];
    ListNode waiters;
    uint64_t fence;
} Lookup;

static void refuse_for_now(Session *session)
{
    session_refuse(session, REFUSAL_UNAVAILABLE, "unavailable",
                   N_("That room cannot be reached or opened just now. Try again in a moment."));
}

bool lookup_hold(Session *session, Bytes message, bool is_text)
{
    SessionRoute *route = *session_route(session);
    if (route == NULL || list_is_empty(&route->waiter))
        return false;
    if (route->held_count == MAX_HELD_MESSAGES) {
        refuse_for_now(session);
        return true;
    }
    Archive held = {.saved = &route->held};
    archive_flag(&held, &is_text);
    archive_span(&held, &message);
    route->held_count++;
    return true;
}

bool lookup_begin(Directory *directory, Session *session, Bytes join)
{
    const char *name = session_def(session).room;
    if (directory->settling != NULL || hub_serves(directory->hub, name))
        return false;
    Lookup *lookup = name_map_find(&directory->lookups, name);
    if (lookup == NULL) {
        lookup = allocate(sizeof *lookup);
        text_copy(lookup->name, sizeof lookup->name, name);
        list_init(&lookup->waiters);
        name_map_add(&directory->lookups, lookup);
        directory->def.look_up(directory->def.context, name);
    }
    list_append(&lookup->waiters, &route_of(directory, session)->waiter);
    return lookup_hold(session, join, true);
}

/* Any of the messages may close the session, which frees its route. */
static void go_on(SessionRoute *route, Verdict verdict, double now_ms)
{
    Session *session = route->session;
    Buffer messages = route->held;
    route->held = (Buffer){0};
    route->held_count = 0;
    list_remove(&route->waiter);
    if (verdict != VERDICT_HERE)
        refuse_for_now(session);
    for (Archive held = {.rest = buffer_bytes(&messages)};
         verdict == VERDICT_HERE && held.rest.size > 0;) {
        bool is_text = false;
        Bytes message = {0};
        archive_flag(&held, &is_text);
        archive_span(&held, &message);
        dispatch_message(session, message, is_text, now_ms);
    }
    buffer_free(&messages);
}

void lookup_settle(Directory *directory, const char *name, Verdict verdict, uint64_t fence,
                   double now_ms)
{
    Lookup *lookup = name_map_find(&directory->lookups, name);
    if (lookup == NULL)
        return;
    lookup->fence = fence;
    directory->settling = lookup;
    while (!list_is_empty(&lookup->waiters))
        go_on(LIST_ITEM(lookup->waiters.next, SessionRoute, waiter), verdict, now_ms);
    directory->settling = NULL;
    name_map_remove(&directory->lookups, lookup);
    free(lookup);
}

uint64_t lookup_fence(void *directory)
{
    const Lookup *settling = ((Directory *)directory)->settling;
    return settling != NULL ? settling->fence : 0;
}
