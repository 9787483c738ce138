/*
 * Lua that opens every lease script, and keeps processes of different cluster versions apart. A
 * process that it refuses gets no lease and learns of no owner, so it neither runs nor mirrors a
 * room. The first process of a later version takes the cluster over once the others have stopped.
 *
 * Version 1 had no such check, and kept its processes as a sorted set in carom:processes. That key
 * now holds the version, so version 1's scripts fail on it before they write anything.
 */
#pragma once

#include "server/cluster/envelope.h"

#define DIGITS_OF(number) #number
#define NUMBER_AS_TEXT(number) DIGITS_OF(number)

// clang-format off
/* Version 1 kept some rooms' leases, and their owners' sets of rooms, under carom:reserved:. The
 * sets move at once, and each lease when it is next read. */
#define MIGRATION_LUA \
    "local function migrate_processes() " \
    "  redis.call('ZUNIONSTORE', 'carom:alive', 1, 'carom:processes') " \
    "  for _, owner in ipairs(redis.call('SMEMBERS', 'carom:reserved:owners')) do " \
    "    local reserved = 'carom:reserved:rooms:' .. owner " \
    "    redis.call('SUNIONSTORE', rooms_key(owner), rooms_key(owner), reserved) " \
    "    redis.call('DEL', reserved) " \
    "    if owner ~= '' then redis.call('ZADD', 'carom:alive', 'NX', 0, owner) end " \
    "  end " \
    "  redis.call('DEL', 'carom:reserved:owners') " \
    "end " \
    "local function migrate_lease(room) " \
    "  if redis.call('TYPE', lease_key(room)).ok ~= 'string' then return end " \
    "  redis.call('DEL', lease_key(room)) " \
    "  local reserved = 'carom:reserved:lease:' .. room " \
    "  if redis.call('EXISTS', reserved) == 1 then redis.call('RENAME', reserved, lease_key(room)) end " \
    "end "

#define VERSION_CHECK_LUA MIGRATION_LUA \
    "local ours, theirs = " NUMBER_AS_TEXT(CLUSTER_VERSION) ", 1 " \
    "if redis.call('TYPE', 'carom:processes').ok == 'string' then " \
    "  theirs = tonumber(redis.call('GET', 'carom:processes')) " \
    "end " \
    "if theirs ~= ours then " \
    "  local processes = theirs == 1 and 'carom:processes' or 'carom:alive' " \
    "  if theirs > ours or redis.call('ZCOUNT', processes, '(' .. whole(now), '+inf') > 0 then " \
    "    return redis.error_reply('VERSION ' .. theirs .. ' in Redis, and ' .. ours .. ' here') " \
    "  end " \
    "  if theirs == 1 then migrate_processes() end " \
    "  redis.call('SET', 'carom:processes', ours) " \
    "end "
// clang-format on
