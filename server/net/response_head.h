#pragma once

#include "server/net/http.h"
#include "server/net/request.h"

/* Fills in the request's `head`, for a response of `status`. */
void response_head_write(HttpRequest *request, const HttpResponse *response, int status);
