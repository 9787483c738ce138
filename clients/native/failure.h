/* Why a connection could not be made or kept, in words that say what to do about it. */
#pragma once

#include "clients/native/address.h"

typedef enum FailureKind {
    FAILURE_NONE,
    FAILURE_NO_HOST,
    FAILURE_NO_ANSWER,
    FAILURE_TIMEOUT,
    FAILURE_CERTIFICATE,
    FAILURE_TLS,
    FAILURE_STATUS,
    FAILURE_NOT_CAROM,
    FAILURE_TOO_BIG,
} FailureKind;

typedef struct Failure {
    FailureKind kind;
    int status; /* HTTP's for FAILURE_STATUS, and OpenSSL's for FAILURE_CERTIFICATE */
} Failure;

typedef struct Sentence {
    char text[URL_SIZE + 256];
} Sentence;

/* What does not fit is cut off. */
__attribute__((format(printf, 1, 2))) Sentence sentence_of(const char *format, ...);

/* Empty for FAILURE_NONE. */
Sentence failure_describe(Failure failure, const WebAddress *address);

/* Whether a Carom server is there, and only turns newcomers away for the moment. */
bool failure_is_crowding(Failure failure);
