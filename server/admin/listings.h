/* All that the store holds, listed or not, for the operator: a page at a time, newest first. */
#pragma once

#include "server/admin/admin.h"

void listings_send_results(Admin *admin, HttpRequest *request);
void listings_send_parties(Admin *admin, HttpRequest *request);
