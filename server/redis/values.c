#include "server/redis/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

Bytes redis_number(char digits[24], uint64_t value)
{
    snprintf(digits, 24, "%" PRIu64, value);
    return bytes_of_string(digits);
}

Bytes redis_reply_bytes(const redisReply *reply)
{
    if (reply == NULL || reply->type != REDIS_REPLY_STRING)
        return (Bytes){0};
    return (Bytes){(const uint8_t *)reply->str, reply->len};
}

uint64_t redis_reply_number(const redisReply *reply)
{
    if (reply != NULL && reply->type == REDIS_REPLY_INTEGER)
        return (uint64_t)reply->integer;
    return reply != NULL && reply->type == REDIS_REPLY_STRING ? strtoull(reply->str, NULL, 10) : 0;
}
