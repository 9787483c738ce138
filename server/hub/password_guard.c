#include "server/hub/password_guard.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "server/base/allocate.h"
#include "server/base/list.h"
#include "server/base/name_map.h"

enum {
    REMEMBERED_MISTAKES = 32,
};

typedef struct GuesserKey {
    char text[128];
} GuesserKey;

typedef struct PasswordGuesser {
    GuesserKey key;
    ListNode node;
    double forgiven_ms; /* when its whole burst is back */
    uint64_t mistakes[REMEMBERED_MISTAKES];
    uint32_t mistake_count;
} PasswordGuesser;

struct PasswordGuard {
    NameMap by_key;
    ListNode guessers;
    size_t count;
};

PasswordGuard *password_guard_create(void)
{
    PasswordGuard *guard = allocate(sizeof *guard);
    list_init(&guard->guessers);
    return guard;
}

static void forget(PasswordGuard *guard, PasswordGuesser *guesser)
{
    name_map_remove(&guard->by_key, guesser);
    list_remove(&guesser->node);
    guard->count--;
    free(guesser);
}

void password_guard_destroy(PasswordGuard *guard)
{
    LIST_EACH (node, &guard->guessers)
        forget(guard, LIST_ITEM(node, PasswordGuesser, node));
    free(guard);
}

static GuesserKey key_of(const char *room, const char *address)
{
    GuesserKey key;
    snprintf(key.text, sizeof key.text, "%s %s", room, address);
    return key;
}

/* Forgetting the oldest instead would let a guesser clear its count by failing in other rooms. */
static void make_space(PasswordGuard *guard, double now_ms)
{
    PasswordGuesser *mildest = NULL;
    LIST_EACH (node, &guard->guessers) {
        PasswordGuesser *guesser = LIST_ITEM(node, PasswordGuesser, node);
        if (mildest == NULL || guesser->forgiven_ms < mildest->forgiven_ms)
            mildest = guesser;
    }
    if (mildest != NULL &&
        (mildest->forgiven_ms <= now_ms || guard->count == MAX_PASSWORD_GUESSERS))
        forget(guard, mildest);
}

static PasswordGuesser *add_guesser(PasswordGuard *guard, const GuesserKey *key, double now_ms)
{
    make_space(guard, now_ms);
    PasswordGuesser *guesser = allocate(sizeof *guesser);
    *guesser = (PasswordGuesser){.key = *key, .forgiven_ms = now_ms};
    list_init(&guesser->node);
    list_append(&guard->guessers, &guesser->node);
    name_map_add(&guard->by_key, guesser);
    guard->count++;
    return guesser;
}

/* FNV-1a. With 64 bits, no two likely passwords share a hash and so pass as one guess. */
static uint64_t hash_of(const char *password)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *password != '\0'; password++)
        hash = (hash ^ (uint8_t)*password) * 0x100000001b3;
    return hash;
}

double password_guard_wait_ms(const PasswordGuard *guard, const char *room, const char *address,
                              double now_ms)
{
    const PasswordGuesser *guesser = name_map_find(&guard->by_key, key_of(room, address).text);
    double credit_ms = (PASSWORD_GUESS_BURST - 1.0) * PASSWORD_GUESS_INTERVAL_MS;
    return guesser != NULL ? fmax(guesser->forgiven_ms - credit_ms - now_ms, 0) : 0;
}

void password_guard_note_wrong(PasswordGuard *guard, const char *room, const char *address,
                               const char *password, double now_ms)
{
    GuesserKey key = key_of(room, address);
    PasswordGuesser *guesser = name_map_find(&guard->by_key, key.text);
    if (guesser == NULL)
        guesser = add_guesser(guard, &key, now_ms);
    uint64_t hash = hash_of(password);
    for (size_t i = 0; i < REMEMBERED_MISTAKES; i++) {
        if (guesser->mistakes[i] == hash)
            return;
    }
    guesser->mistakes[guesser->mistake_count++ % REMEMBERED_MISTAKES] = hash;
    guesser->forgiven_ms = fmax(guesser->forgiven_ms, now_ms) + PASSWORD_GUESS_INTERVAL_MS;
}
