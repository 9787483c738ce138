#include "server/admin/guard.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define SCHEME "Bearer "
#define SALT "admin"

void guard_set_token(TokenGuard *guard, const char *token)
{
    guard->token = digest_of(SALT, token);
}

static Guesser *find_guesser(TokenGuard *guard, Address household, double now_ms)
{
    Guesser *vacant = &guard->others;
    for (Guesser *guesser = guard->guessers; guesser < guard->guessers + MAX_GUESSERS; guesser++) {
        if (guesser->forgiven_ms <= now_ms)
            vacant = guesser;
        else if (memory_equal(&guesser->household, &household, sizeof household))
            return guesser;
    }
    vacant->household = household;
    return vacant;
}

/* A request with no token is no guess: any site can have a browser send one, and must not be able
 * to lock the operator out by that. */
TokenVerdict guard_check(TokenGuard *guard, Address address, const char *authorization,
                         double now_ms)
{
    if (strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return TOKEN_MISSING;
    Guesser *guesser = find_guesser(guard, address_household(address), now_ms);
    if (guesser->forgiven_ms - now_ms > (FREE_GUESSES - 1.0) * GUESS_INTERVAL_MS)
        return TOKEN_UNHEARD;
    Digest given = digest_of(SALT, authorization + strlen(SCHEME));
    if (digest_matches(&given, &guard->token))
        return TOKEN_RIGHT;
    guesser->forgiven_ms = fmax(guesser->forgiven_ms, now_ms) + GUESS_INTERVAL_MS;
    return TOKEN_WRONG;
}
