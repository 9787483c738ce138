/* A whole party as bytes, for checkpoints. They hold no secret, only digests. */
#pragma once

#include "server/party/state.h"

enum {
    PARTY_FORMAT = 1,
    /* A restored party waits so long for the guests that it had, and less if they are all back. */
    SETTLING_TICKS = 8 * TICKS_PER_SECOND,
};

/* Adds them to `bytes`. */
void party_save(const Party *party, Buffer *bytes);
/* Every guest is away in it. NULL, with `fault` set, if the bytes are not those of a party that can
 * be played with these worlds; else free() it. */
Party *party_load(Bytes bytes, const World *const *worlds, const char **fault);
