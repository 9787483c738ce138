/* Serves the page. */
#pragma once

#include "server/net/http.h"
#include "server/site/page_files.h"

/* "" is the lobby. A name that no file has is answered as a wrong path. */
void page_send_file(HttpRequest *request, const char *name);

/* It answers for every path, so add it first. */
void page_add_route(Routes *routes);
