/* What each route under /api/admin/ does, for a request that is known to be the operator's. */
#pragma once

#include "server/admin/admin.h"

void acts_list_rooms(Admin *admin, HttpRequest *request);
void acts_close_room(Admin *admin, HttpRequest *request);
void acts_remove_guest(Admin *admin, HttpRequest *request);

void acts_list_bans(Admin *admin, HttpRequest *request);
void acts_ban(Admin *admin, HttpRequest *request);
void acts_unban(Admin *admin, HttpRequest *request);

void acts_delete_result(Admin *admin, HttpRequest *request);
void acts_send_backup(Admin *admin, HttpRequest *request);
