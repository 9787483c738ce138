/*
 * Slows the guessing of a room's password from one address.
 *
 *     if (password_guard_wait_ms(guard, room, address, now_ms) > 0)
 *         ... refuse it unseen, or else the answer would tell a right guess from a wrong one ...
 *     else if (... the password is wrong ...)
 *         password_guard_note_wrong(guard, room, address, password, now_ms);
 *
 * An address may get many passwords wrong at once, because a whole class may share it. After that
 * it gets one try every few seconds. `address` is compared as text, so give an IPv6 one as its /64.
 */
#pragma once

enum {
    PASSWORD_GUESS_BURST = 100,
    PASSWORD_GUESS_INTERVAL_MS = 5000,
    /* Pairs of room and address. Past this, the one with the fewest guesses is forgotten. */
    MAX_PASSWORD_GUESSERS = 4096,
};

typedef struct PasswordGuard PasswordGuard;

PasswordGuard *password_guard_create(void);
void password_guard_destroy(PasswordGuard *guard);

/* How long until that address may try a password in that room. 0 if it may now. */
double password_guard_wait_ms(const PasswordGuard *guard, const char *room, const char *address,
                              double now_ms);
/* A recent mistake that is made again counts only once, since it tells a guesser nothing new. */
void password_guard_note_wrong(PasswordGuard *guard, const char *room, const char *address,
                               const char *password, double now_ms);
