/* The `browser` of a join, by which a party knows a guest who comes back. */
#pragma once

#include "clients/native/address.h"

typedef struct Identity {
    char text[48];
} Identity;

/* A keyed hash of a secret that is kept among the user's settings. It differs by server, so that
 * none can pose as the user at another, and by name, so that two people can play from one account.
 * Where nothing can be kept, it lasts as long as the program. */
Identity identity_of(const WebAddress *server, const char *name);
