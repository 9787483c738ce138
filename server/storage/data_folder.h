/* The folder that holds a server's database: where it is by default, and who may write it. */
#pragma once

#include "common/text.h"
#include "server/net/options.h"

/*
 * The folder of the server at that address, in the user's XDG state folder and under this program's
 * name. It depends on nothing else, so servers that run side by side each find their own again, in
 * whatever order they start. free() it. NULL if the user has no home.
 */
char *data_folder_default(const NetworkOptions *network);

/* Makes it if it is missing, with its parents. Returns 0 or an errno. */
int data_folder_make(char *path);

/* Whether this process may write `path`, or make it if it is missing. If not, `problem` names the
 * owner and the cure. A full disk does not count, for that passes. */
bool data_folder_may_write(const char *path, Text problem);
