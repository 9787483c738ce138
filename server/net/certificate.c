#include "server/net/certificate.h"

#include "server/base/log.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>

static FILE *open_file(const char *flag, const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        log_error("cannot read %s %s: %s; check the path, and that this user may read it", flag,
                  path, strerror(errno));
    return file;
}

static X509 *read_certificate(const char *path)
{
    FILE *file = open_file("--tls-cert", path);
    if (file == NULL)
        return NULL;
    X509 *certificate = PEM_read_X509(file, NULL, NULL, NULL);
    fclose(file);
    if (certificate == NULL)
        log_error("--tls-cert %s holds no certificate; give a PEM file with \"BEGIN CERTIFICATE\" "
                  "in it, such as fullchain.pem",
                  path);
    return certificate;
}

/* Without this, OpenSSL would wait for a passphrase on the terminal. */
static int note_passphrase(char *buffer, int size, int writing, void *needs_passphrase)
{
    (void)buffer, (void)size, (void)writing;
    *(bool *)needs_passphrase = true;
    return -1;
}

static EVP_PKEY *read_key(const char *path)
{
    FILE *file = open_file("--tls-key", path);
    if (file == NULL)
        return NULL;
    bool needs_passphrase = false;
    EVP_PKEY *key = PEM_read_PrivateKey(file, NULL, note_passphrase, &needs_passphrase);
    fclose(file);
    if (key == NULL && needs_passphrase)
        log_error("--tls-key %s has a passphrase; remove it with `openssl pkey`", path);
    else if (key == NULL)
        log_error("--tls-key %s holds no private key; give a PEM file with \"PRIVATE KEY\" in it, "
                  "such as privkey.pem",
                  path);
    return key;
}

bool certificate_check(const char *certificate_path, const char *key_path)
{
    X509 *certificate = read_certificate(certificate_path);
    EVP_PKEY *key = certificate != NULL ? read_key(key_path) : NULL;
    bool matching = key != NULL && X509_check_private_key(certificate, key) == 1;
    if (key != NULL && !matching)
        log_error("--tls-key %s is not the key of --tls-cert %s; give a pair that belongs "
                  "together, with the server's own certificate first in its file",
                  key_path, certificate_path);
    if (matching && X509_cmp_current_time(X509_get0_notAfter(certificate)) < 0)
        log_warn("--tls-cert %s has expired, so browsers will refuse it; renew it and send SIGHUP",
                 certificate_path);
    EVP_PKEY_free(key);
    X509_free(certificate);
    ERR_clear_error();
    return matching;
}
