#pragma once

#include "server/net/http.h"
#include "server/storage/store.h"

/* Answers with a backup that `carom restore` takes, a piece at a time; or says why there is none.
 */
void backup_download(Store *store, HttpRequest *request);
