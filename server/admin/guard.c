#include "server/admin/guard.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define SCHEME "Bearer "
#define SALT "admin"

void guard_set_token(TokenGuard *guard, const char *token)
{
    guard->token = digest_of(SALT, token);
    guard->is_unguessable = strlen(token) >= UNGUESSABLE_TOKEN_LENGTH;
}

static Guesser *find_session(TokenGuard *guard, const char *session)
{
    Digest secret = digest_of(SALT, session);
    for (size_t i = 0; i < MAX_OPERATOR_SESSIONS; i++) {
        if (digest_matches(&secret, &guard->sessions[i].secret))
            return &guard->sessions[i].guesser;
    }
    return NULL;
}

bool guard_sign_in(TokenGuard *guard, const char *session)
{
    if (strlen(session) < MIN_SESSION_LENGTH || find_session(guard, session) != NULL)
        return false;
    guard->sessions[guard->sign_ins++ % MAX_OPERATOR_SESSIONS] =
        (OperatorSession){.secret = digest_of(SALT, session)};
    return true;
}

static Guesser *find_guesser(TokenGuard *guard, Address household, double now_ms)
{
    Guesser *vacant = &guard->others;
    for (Guesser *guesser = guard->guessers; guesser < guard->guessers + MAX_GUESSERS; guesser++) {
        if (guesser->forgiven_ms <= now_ms)
            vacant = guesser;
        else if (address_equal(guesser->household, household))
            return guesser;
    }
    vacant->household = household;
    return vacant;
}

/* A request with no token is no guess: any site can have a browser send one, and must not be able
 * to lock the operator out by that. */
TokenVerdict guard_check(TokenGuard *guard, Address address, const char *authorization,
                         const char *session, double now_ms)
{
    if (strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return TOKEN_MISSING;
    Guesser *guesser = find_session(guard, session);
    if (guesser == NULL)
        guesser = find_guesser(guard, address_household(address), now_ms);
    bool is_heard = guesser->forgiven_ms - now_ms <= (FREE_GUESSES - 1.0) * GUESS_INTERVAL_MS;
    Digest given = digest_of(SALT, authorization + strlen(SCHEME));
    if ((is_heard || guard->is_unguessable) && digest_matches(&given, &guard->token))
        return TOKEN_RIGHT;
    if (!is_heard)
        return TOKEN_UNHEARD;
    guesser->forgiven_ms = fmax(guesser->forgiven_ms, now_ms) + GUESS_INTERVAL_MS;
    return TOKEN_WRONG;
}
