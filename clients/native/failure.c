#include "clients/native/failure.h"

#include <openssl/x509.h>
#include <stdarg.h>
#include <stdio.h>

Sentence sentence_of(const char *format, ...)
{
    Sentence sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    return sentence;
}

bool failure_is_crowding(Failure failure)
{
    return failure.kind == FAILURE_STATUS && (failure.status == 429 || failure.status == 503);
}

static Sentence describe_status(Failure failure, const char *server)
{
    if (failure_is_crowding(failure))
        return sentence_of("The server at %s is too busy (HTTP %d). Try again in a moment.", server,
                           failure.status);
    if (failure.status / 100 == 3)
        return sentence_of(
            "The server at %s has moved (HTTP %d). Open the link in a browser, and copy "
            "where it leads.",
            server, failure.status);
    if (failure.status / 100 == 5)
        return sentence_of("The server at %s is out of order (HTTP %d). Try again later.", server,
                           failure.status);
    return sentence_of("There is no Carom server at %s (HTTP %d). Check the link.", server,
                       failure.status);
}

static Sentence describe_certificate(Failure failure, const char *server)
{
    bool is_unknown = failure.status == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT ||
                      failure.status == X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN ||
                      failure.status == X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY;
    return sentence_of("The certificate of %s is not trusted: %s. %s", server,
                       X509_verify_cert_error_string(failure.status),
                       is_unknown ? "If it is your own, set SSL_CERT_FILE to its file."
                                  : "Check the link, or tell the server's host.");
}

Sentence failure_describe(Failure failure, const WebAddress *address)
{
    UrlText lobby = address_lobby(address);
    const char *server = lobby.text;
    switch (failure.kind) {
    case FAILURE_NONE: break;
    case FAILURE_NO_HOST:
        return sentence_of("Cannot find a machine called %s. Check the link and your network.",
                           address->host);
    case FAILURE_NO_ANSWER:
        return sentence_of("No server answers at %s. Check the link, or start one with 'carom'.",
                           server);
    case FAILURE_TIMEOUT:
        return sentence_of("The server at %s takes too long to answer. Check your network.",
                           server);
    case FAILURE_CERTIFICATE: return describe_certificate(failure, server);
    case FAILURE_TLS:
        return sentence_of("The server at %s does not speak TLS. Try the link with http://.",
                           server);
    case FAILURE_STATUS: return describe_status(failure, server);
    case FAILURE_NOT_CAROM:
        return sentence_of("What answers at %s is not a Carom server. Check the link%s.", server,
                           address->secure ? "" : ", or try it with https://");
    case FAILURE_TOO_BIG:
        return sentence_of("The server at %s sent more than a Carom server would. Check the link.",
                           server);
    }
    return (Sentence){""};
}
