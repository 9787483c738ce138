#include "server/base/digest.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/allocate.h"

Digest digest_of(const char *salt, const char *secret)
{
    Digest digest = {0};
    if (secret[0] != '\0' && HMAC(EVP_sha256(), salt, (int)strlen(salt), (const uint8_t *)secret,
                                  strlen(secret), digest.bytes, NULL) == NULL)
        out_of_memory();
    return digest;
}

bool digest_is_set(const Digest *digest)
{
    return !memory_equal(digest, &(Digest){0}, sizeof *digest);
}

bool digest_matches(const Digest *a, const Digest *b)
{
    return CRYPTO_memcmp(a, b, sizeof *a) == 0 && digest_is_set(a);
}

void digest_archive(Digest *digest, Archive *archive)
{
    bool set = digest_is_set(digest);
    archive_flag(archive, &set);
    if (set)
        archive_bytes(archive, digest->bytes, sizeof digest->bytes);
}
