#include "server/room/access.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"
#include "server/base/folding.h"

enum {
    MAX_HOST_KEYS = 1 + 128, /* past these, the oldest promotion lapses */
    /* Twice the longest password. Folding sorts a run of accents in quadratic time. */
    MAX_GUESS_BYTES = 512,
};

void access_make_token(const Room *room, char token[TOKEN_SIZE])
{
    uint8_t bits[TOKEN_SIZE / 2];
    room->environment->random(room->environment->context, bits, sizeof bits);
    for (size_t i = 0; i < 2 * sizeof bits; i++)
        token[i] = "0123456789abcdef"[bits[i / 2] >> (i % 2 ? 0 : 4) & 15];
    token[TOKEN_SIZE - 1] = '\0';
}

Digest access_digest(const Room *room, const char *secret)
{
    return digest_of(room->access.salt, secret != NULL ? secret : "");
}

/* One of nothing but spaces is taken as it is, lest it leave the door open. */
static Digest password_digest(const Room *room, const char *password)
{
    char *folded = fold_password(password);
    Digest digest = access_digest(room, folded[0] != '\0' ? folded : password);
    free(folded);
    return digest;
}

void access_set_password(Room *room, const char *password)
{
    room->access.password = password_digest(room, password);
}

bool access_is_password(const Room *room, const char *guess)
{
    if (guess == NULL || strlen(guess) > MAX_GUESS_BYTES)
        return false;
    /* Release 1.1.0 stored the digest of a password as it was typed. */
    Digest folded = password_digest(room, guess), typed = access_digest(room, guess);
    return digest_matches(&folded, &room->access.password) ||
           digest_matches(&typed, &room->access.password);
}

void access_make_id(const Room *room, const char *label, char id[PARTY_ID_SIZE])
{
    Digest digest = access_digest(room, label);
    for (size_t i = 0; i < PARTY_ID_SIZE / 2; i++)
        snprintf(id + 2 * i, 3, "%02x", digest.bytes[i]);
}

Digest access_token_digest(const Room *room, const char *token)
{
    if (!room->access.unsalted_tokens || token == NULL || token[0] == '\0')
        return access_digest(room, token);
    Digest digest;
    SHA256((const uint8_t *)token, strlen(token), digest.bytes);
    return digest;
}

HostKey *access_key_of(const Access *access, uint32_t guest)
{
    for (uint32_t i = 0; i < access->host_count && guest != 0; i++) {
        if (access->hosts[i].guest == guest)
            return &access->hosts[i];
    }
    return NULL;
}

void access_remove_host(Access *access, uint32_t guest)
{
    const HostKey *key = access_key_of(access, guest);
    size_t index = key != NULL ? (size_t)(key - access->hosts) : 0;
    if (key != NULL)
        ARRAY_REMOVE(access->hosts, access->host_count, index);
}

void access_keep_host(Access *access, HostKey key)
{
    access_remove_host(access, key.guest);
    if (access->host_count == MAX_HOST_KEYS)
        ARRAY_REMOVE(access->hosts, access->host_count, 1);
    access->hosts = reallocate(access->hosts, (access->host_count + 1) * sizeof key);
    access->hosts[access->host_count++] = key;
}

void access_add_host(Room *room, uint32_t guest, char token[TOKEN_SIZE])
{
    access_make_token(room, token);
    access_keep_host(&room->access, (HostKey){access_digest(room, token), guest});
}

void access_archive(Access *access, Archive *archive)
{
    archive_text(archive, access->salt, sizeof access->salt);
    archive_flag(archive, &access->unsalted_tokens);
    digest_archive(&access->password, archive);
    archive_flag(archive, &access->locked);
    archive_number(archive, &access->host_count, MAX_HOST_KEYS);
    if (archive_is_loading(archive))
        access->hosts = allocate((access->host_count + 1) * sizeof(HostKey));
    for (uint32_t i = 0; i < access->host_count; i++) {
        digest_archive(&access->hosts[i].token, archive);
        archive_number(archive, &access->hosts[i].guest, INT32_MAX);
    }
}
