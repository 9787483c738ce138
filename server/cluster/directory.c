#include "server/cluster/directory.h"

#include "server/base/allocate.h"

static bool diverts(void *context, Session *session, const ClientMessage *message, Bytes bytes,
                    bool is_text, double now_ms)
{
    if (lookup_hold(session, bytes, is_text))
        return true;
    if (message->fault != NULL)
        return false;
    return (message->type == MESSAGE_JOIN && lookup_begin(context, session, bytes)) ||
           mirror_forward(context, session, message, bytes, is_text, now_ms);
}

static void free_route(SessionRoute *route)
{
    list_remove(&route->node);
    buffer_free(&route->held);
    free(route);
}

static void dropped(Session *session, double now_ms)
{
    SessionRoute *route = *session_route(session);
    mirror_close_tunnel(session, now_ms);
    list_remove(&route->waiter);
    free_route(route);
    *session_route(session) = NULL;
}

Directory *directory_create(Hub *hub, const DirectoryDef *def)
{
    Directory *directory = allocate(sizeof *directory);
    directory->def = *def;
    directory->hub = hub;
    list_init(&directory->routes);
    list_init(&directory->mirrors);
    hub_set_router(hub, &(Router){directory, diverts, dropped, mirror_close, lookup_fence});
    return directory;
}

void directory_destroy(Directory *directory)
{
    LIST_EACH (node, &directory->routes)
        free_route(LIST_ITEM(node, SessionRoute, node));
    LIST_EACH (node, &directory->mirrors)
        free(LIST_ITEM(node, Mirror, node));
    tdestroy(directory->lookups.root, free);
    free(directory);
}
