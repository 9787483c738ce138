/* Who may come into a party and as whom, and how they go. */
#pragma once

#include "server/party/state.h"

/* What a join brings. A string that it left out is empty. */
typedef struct Knock {
    bool spectator;
    const char *name; /* tidy */
    uint32_t name_characters;
    const char *token, *host_token, *password, *browser;
    const char *fresh_token; /* a random one, in case a new one is needed */

    /* What its connection is already. */
    bool inside, host;
    uint32_t guest;
} Knock;

typedef struct Admission {
    Denial denial;
    uint32_t guest; /* 0 for a spectator */
    bool host;
    bool took_fresh_token;
} Admission;

extern const Denial KICKED;

/* A denial changes nothing. If the connection was another guest, that one has left. */
Admission door_admit(Party *party, const Knock *knock);

/* The guest's connection is gone. These two do nothing for a number that is no guest's. */
void door_drop(Party *party, uint32_t number);
/* The guest means to go, so no heat is kept for them. */
void door_leave(Party *party, uint32_t number);

void door_kick(Party *party, Guest *guest);
bool door_knows_host(const Party *party, const char *host_token);
