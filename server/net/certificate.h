/* Finds out what is wrong with a certificate and its key, which libwebsockets would not say. */
#pragma once

#include <stdbool.h>

/* Logs an error that says what to do if they cannot be served, and a warning if they have expired.
 */
bool certificate_check(const char *certificate_path, const char *key_path);
