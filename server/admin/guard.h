/* Checks the operator's token, and slows whoever guesses at it. */
#pragma once

#include "server/net/address.h"
#include "server/party/digest.h"

enum {
    FREE_GUESSES = 5,
    GUESS_INTERVAL_MS = 5000, /* and then one in this time */
    MAX_GUESSERS = 1024,      /* any more share one allowance */
};

typedef struct Guesser {
    Address household;
    double forgiven_ms; /* when all its free guesses are back */
} Guesser;

/* Start from all zeroes, and guard_set_token. */
typedef struct TokenGuard {
    Digest token;
    Guesser guessers[MAX_GUESSERS];
    Guesser others;
} TokenGuard;

typedef enum TokenVerdict {
    TOKEN_RIGHT,
    TOKEN_MISSING,
    TOKEN_WRONG,
    TOKEN_UNHEARD, /* too many wrong ones came before it, so it was not looked at */
} TokenVerdict;

void guard_set_token(TokenGuard *guard, const char *token);
/* `authorization` is the header's value, or "". */
TokenVerdict guard_check(TokenGuard *guard, Address address, const char *authorization,
                         double now_ms);
