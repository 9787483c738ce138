/* The arguments of Redis commands, and the values in their replies. */
#pragma once

#include "common/memory.h"

#include <hiredis/hiredis.h>

static inline Bytes redis_text(const char *text)
{
    return bytes_of_string(text);
}

/* A number as an argument, which lasts to the end of the enclosing block. */
#define REDIS_NUMBER(value) redis_number((char[24]){0}, value)
Bytes redis_number(char digits[24], uint64_t value);

/* A string reply's bytes; nothing for any other reply. */
Bytes redis_reply_bytes(const redisReply *reply);
/* An integer reply, or a string of digits; 0 for any other reply. */
uint64_t redis_reply_number(const redisReply *reply);
