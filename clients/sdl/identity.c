#include "clients/sdl/identity.h"

#include <SDL.h>
#include <limits.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

#include "clients/native/net_client.h"
#include "clients/native/program.h"

enum {
    SECRET_LENGTH = 32,
};

static bool load(char *secret, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    secret[fread(secret, 1, SECRET_LENGTH, file)] = '\0';
    fclose(file);
    return strspn(secret, "0123456789abcdef") == SECRET_LENGTH;
}

static void load_or_invent(char *secret)
{
    char path[PATH_MAX] = "";
    char *folder = SDL_GetPrefPath("", "carom");
    if (folder)
        snprintf(path, sizeof path, "%sidentity", folder);
    SDL_free(folder);
    if (load(secret, path))
        return;
    for (size_t i = 0; i < SECRET_LENGTH; i += 8)
        snprintf(secret + i, 8 + 1, "%08x", (unsigned)random_seed());
    FILE *file = fopen(path, "w");
    if (file) {
        fprintf(file, "%s\n", secret);
        fclose(file);
    }
}

Identity identity_of(const WebAddress *server, const char *name)
{
    static char secret[SECRET_LENGTH + 1];
    if (!*secret)
        load_or_invent(secret);
    char whom[URL_SIZE + NAME_SIZE];
    snprintf(whom, sizeof whom, "%s\n%s", address_lobby(server).text, name);
    uint8_t digest[SHA256_DIGEST_LENGTH];
    must_have(HMAC(EVP_sha256(), secret, SECRET_LENGTH, (const uint8_t *)whom, strlen(whom), digest,
                   NULL));
    Identity identity;
    for (size_t i = 0; i < SECRET_LENGTH / 2; i++)
        snprintf(identity.text + 2 * i, 2 + 1, "%02x", digest[i]);
    return identity;
}
