/*
 * Lua that the store's scripts and the cluster's share: where a room's lease is.
 *
 * A process of Carom 1.0 would take over any room, and spoil one that it does not understand. So
 * such a room is reserved: its lease moves to other keys, and the old key becomes a string. The old
 * scripts read that key as a hash before they write anything, and so fail.
 */
#pragma once

// clang-format off
#define LEASE_KEYS_LUA \
    "local function is_reserved(room) " \
    "  return redis.call('TYPE', 'carom:lease:' .. room).ok == 'string' " \
    "end " \
    "local function lease_key(room) " \
    "  return (is_reserved(room) and 'carom:reserved:lease:' or 'carom:lease:') .. room " \
    "end " \
    "local function rooms_key(room, process) " \
    "  return (is_reserved(room) and 'carom:reserved:rooms:' or 'carom:rooms:') .. process " \
    "end " \
    "local function add_to_rooms(room, process) " \
    "  redis.call('SADD', rooms_key(room, process), room) " \
    "  if is_reserved(room) then redis.call('SADD', 'carom:reserved:owners', process) end " \
    "end " \
    "local function reserve(room) " \
    "  if is_reserved(room) then return end " \
    "  local key = 'carom:lease:' .. room " \
    "  local owner = redis.call('HGET', key, 'owner') " \
    "  if owner then " \
    "    redis.call('SREM', rooms_key(room, owner), room) " \
    "    redis.call('RENAME', key, 'carom:reserved:lease:' .. room) " \
    "  end " \
    "  redis.call('SET', key, 'reserved') " \
    "  if owner then add_to_rooms(room, owner) end " \
    "end "
// clang-format on
