/* Serves the page. */
#pragma once

#include "server/net/http.h"
#include "server/site/page_files.h"

/* It answers for every path, so add it first. */
void page_add_route(Routes *routes);
