#pragma once

#include "server/net/request.h"
#include "server/net/response.h"

/* Fills in the request's `head`, for a response of `status`. */
void response_head_write(HttpRequest *request, const HttpResponse *response, int status);
