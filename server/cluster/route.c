#include "server/cluster/route.h"

#include "server/base/allocate.h"

SessionRoute *route_of(Directory *directory, Session *session)
{
    SessionRoute *route = *session_route(session);
    if (route != NULL)
        return route;
    *session_route(session) = route = allocate(sizeof *route);
    route->session = session;
    list_init(&route->waiter);
    list_init(&route->tunneller);
    list_init(&route->node);
    list_append(&directory->routes, &route->node);
    return route;
}
