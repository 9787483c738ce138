/* What a party keeps in place of a secret, so that its checkpoint lets nobody in. */
#pragma once

#include "server/base/archive.h"

/* All zeroes is none, which nothing matches. */
typedef struct Digest {
    uint8_t bytes[32];
} Digest;

/* None for an empty secret. */
Digest digest_of(const char *salt, const char *secret);
bool digest_is_set(const Digest *digest);
/* Takes the same time wherever they differ. */
bool digest_matches(const Digest *a, const Digest *b);
void digest_archive(Digest *digest, Archive *archive);
