/* Puts a server together, and runs it from its start to its stop. */
#pragma once

#include "server/settings.h"

/* Serves until SIGINT or SIGTERM. False if it could not start, or could not save everything, for
 * which it has logged the cause. */
bool server_run(const Settings *settings);
