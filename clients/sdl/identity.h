/* The `browser` of a join, by which a party knows a guest who comes back. */
#pragma once

typedef struct Identity {
    char text[48];
} Identity;

/* A secret that is kept among the user's settings, and differs by name, so that two people can
 * play from one account. Where nothing can be kept, it lasts as long as the program. */
Identity identity_of(const char *name);
