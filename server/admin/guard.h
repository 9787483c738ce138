/*
 * Checks the operator's token, and slows whoever guesses at it.
 *
 * A guesser may share the operator's address, and must not lock the operator out. So a client may
 * name a session, which is a secret of its own making. Once that has come with the right token, its
 * guesses are counted by themselves. A token too long to be guessed is always heard.
 */
#pragma once

#include "server/base/digest.h"
#include "server/net/address.h"

enum {
    FREE_GUESSES = 5,
    GUESS_INTERVAL_MS = 5000,   /* and then one in this time */
    MAX_GUESSERS = 1024,        /* any more share one allowance */
    MAX_OPERATOR_SESSIONS = 64, /* the oldest gives way */
    MIN_SESSION_LENGTH = 16,
    UNGUESSABLE_TOKEN_LENGTH = 32,
};

typedef struct Guesser {
    Address household;
    double forgiven_ms; /* when all its free guesses are back */
} Guesser;

typedef struct OperatorSession {
    Digest secret;
    Guesser guesser;
} OperatorSession;

/* Start from all zeroes, and guard_set_token. */
typedef struct TokenGuard {
    Digest token;
    bool is_unguessable;
    Guesser guessers[MAX_GUESSERS];
    Guesser others;
    OperatorSession sessions[MAX_OPERATOR_SESSIONS];
    size_t sign_ins;
} TokenGuard;

typedef enum TokenVerdict {
    TOKEN_RIGHT,
    TOKEN_MISSING,
    TOKEN_WRONG,
    TOKEN_UNHEARD, /* too many wrong ones came before it */
} TokenVerdict;

void guard_set_token(TokenGuard *guard, const char *token);
/* `authorization` is the header's value. It and `session` may be "". */
TokenVerdict guard_check(TokenGuard *guard, Address address, const char *authorization,
                         const char *session, double now_ms);
/* For a session that came with the right token. False if it is known already, or too short. */
bool guard_sign_in(TokenGuard *guard, const char *session);
