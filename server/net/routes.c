#include "server/net/routes.h"

#include <assert.h>
#include <string.h>

void http_route(Routes *routes, const char *path, HttpHandler *handler, void *context)
{
    assert(routes->count < COUNT_OF(routes->routes));
    routes->routes[routes->count++] = (Route){.path = path, .handler = handler, .context = context};
}

void http_private_route(Routes *routes, const char *path, HttpHandler *handler, void *context)
{
    http_route(routes, path, handler, context);
    routes->routes[routes->count - 1].is_private = true;
}

Route *http_find_route(Routes *routes, const char *path)
{
    for (size_t i = routes->count; i-- > 0;) {
        Route *route = &routes->routes[i];
        size_t fixed = strcspn(route->path, ":");
        if (strncmp(route->path, path, fixed) == 0 &&
            (route->path[fixed] == ':' || path[fixed] == '\0'))
            return route;
    }
    return NULL;
}
