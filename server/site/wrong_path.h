/* What a path gets that is no route and no file: /NAME is a room's short address, and anything else
 * a page that leads back. */
#pragma once

#include "server/net/http.h"

void wrong_path_answer(HttpRequest *request, const char *path);
/* The style sheets of such pages, which may not be written into them. */
void wrong_path_add_route(Routes *routes);
