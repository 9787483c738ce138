/*
 * Lua that the store's scripts share: finding, moving and deleting results and parties.
 * docs/storage.md lists the keys.
 *
 * An earlier release keeps none of the indexes, and may write here until an upgrade is over.
 * So whatever has no `owner` is indexed when it is first loaded, and an index may name what is
 * gone.
 */
#pragma once

#include "server/storage/store.h"

_Static_assert(FAIR_SHARES == 8 && DAY_S == 86400 && MAX_TAKEN == 64 && MAX_ERASED == 100000,
               "as the Lua has them");

// clang-format off

/* Who holds how much of a pool: 'replays', 'parties', or a board. */
#define SHARES_LUA \
    "local function hold(pool, owner, member, order, bytes)\n" \
    "  call('ZADD', 'carom:held:' .. pool .. ':' .. owner, order, member)\n" \
    "  call('ZINCRBY', 'carom:shares:' .. pool, 1, owner)\n" \
    "  if not bytes then return end\n" \
    "  call('ZINCRBY', 'carom:shares:bytes:' .. pool, bytes, owner)\n" \
    "  if pool == 'parties' then call('INCRBY', 'carom:parties:bytes', bytes) end\n" \
    "end\n" \
    "local function release(pool, owner, member, bytes)\n" \
    "  if call('ZREM', 'carom:held:' .. pool .. ':' .. owner, member) == 0 then return end\n" \
    "  if pool == 'parties' then call('DECRBY', 'carom:parties:bytes', bytes) end\n" \
    "  if tonumber(call('ZINCRBY', 'carom:shares:' .. pool, -1, owner)) <= 0 then\n" \
    "    call('ZREM', 'carom:shares:' .. pool, owner)\n" \
    "    call('ZREM', 'carom:shares:bytes:' .. pool, owner)\n" \
    "  elseif bytes then\n" \
    "    call('ZINCRBY', 'carom:shares:bytes:' .. pool, '-' .. bytes, owner)\n" \
    "  end\n" \
    "end\n" \
    /* Each item of no known owner counts as another's, or a flood could take half of them. */ \
    "local function holder(item) return item.owner ~= '' and item.owner or item.id end\n" \
    "local function hold_item(pool, item, order)\n" \
    "  hold(pool, holder(item), item.size .. ':' .. item.id, order, item.size)\n" \
    "end\n" \
    "local function release_item(pool, item)\n" \
    "  release(pool, holder(item), item.size .. ':' .. item.id, item.size)\n" \
    "end\n"

#define RESULTS_LUA \
    "local call, FAIR_SHARES, DAY_S, MAX_TAKEN, MAX_ERASED = redis.call, 8, 86400, 64, 100000\n" \
    "local clock = call('TIME')\n" \
    "local now = clock[1] + clock[2] / 1e6\n" \
    SHARES_LUA \
    \
    "local function is_board(name) return name ~= '' and name ~= '" BOARD_NONE "' end\n" \
    "local function is_erased(id) return id ~= '' and call('ZSCORE', 'carom:erased', id) end\n" \
    "local function load(key, id, ...)\n" \
    "  local item, names = {id = id, key = key .. id}, {...}\n" \
    "  for i, value in ipairs(call('HMGET', item.key, ...)) do item[names[i]] = value end\n" \
    "  return item\n" \
    "end\n" \
    \
    /* An ISO time as seconds since 1970. Its year is counted from March. */ \
    "local function seconds_of(text)\n" \
    "  local y, m, d, h, min, s = string.match(text, '(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)')\n" \
    "  if not y then return now end\n" \
    "  y, m = tonumber(m) < 3 and y - 1 or y, (m + 9) % 12\n" \
    "  local leaps = math.floor(y / 4) - math.floor(y / 100) + math.floor(y / 400)\n" \
    "  local days = 365 * y + leaps + math.floor((153 * m + 2) / 5) + d - 719469\n" \
    "  return ((days * 24 + h) * 60 + min) * 60 + s\n" \
    "end\n" \
    \
    "local function index_result(result, written)\n" \
    "  call('HSET', result.key, 'member', result.member, 'owner', result.owner, 'size', result.size)\n" \
    "  call('ZADD', 'carom:written:results', written, result.id)\n" \
    "  local number = tonumber(string.sub(result.member, 1, 16))\n" \
    "  if result.size > 0 then hold_item('replays', result, number) end\n" \
    "  if is_board(result.board) then\n" \
    "    hold('board:' .. result.board, result.owner, result.member, '-' .. result.score)\n" \
    "  end\n" \
    "end\n" \
    "local function load_result(id)\n" \
    "  local result = load('carom:results:', id, 'board', 'score', 'member', 'owner', 'size',\n" \
    "    'party', 'series')\n" \
    "  if not result.board then return end\n" \
    "  if result.owner then return result end\n" \
    /* Carom 1.0 did not say which member of its board a result is. */ \
    "  local score = '-' .. result.score\n" \
    "  for _, member in ipairs(result.member and {}\n" \
    "    or call('ZRANGEBYSCORE', 'carom:board:' .. result.board, score, score)) do\n" \
    "    if string.sub(member, 17) == id then result.member = member end\n" \
    "  end\n" \
    "  result.member = result.member or string.rep('0', 16) .. id\n" \
    "  result.owner, result.size = '', call('STRLEN', 'carom:replay:' .. id)\n" \
    "  local finished = string.match(call('HGET', result.key, 'json'), '\"finished\":\"(.-)\"')\n" \
    "  index_result(result, seconds_of(finished or ''))\n" \
    "  return result\n" \
    "end\n" \
    \
    "local function link_heat(result, party, series)\n" \
    "  call('HSET', result.key, 'party', party, 'series', series)\n" \
    "  call('SADD', 'carom:heats:' .. party, result.id)\n" \
    "  if series == '' then return end\n" \
    "  call('SADD', 'carom:runs:' .. series, party)\n" \
    "  if result.board ~= '' then call('SADD', 'carom:listed:' .. series, result.id) end\n" \
    "end\n" \
    "local function unlink_if_empty(party, series)\n" \
    "  if call('EXISTS', 'carom:party:' .. party, 'carom:heats:' .. party) == 0 then\n" \
    "    call('SREM', 'carom:runs:' .. series, party)\n" \
    "  end\n" \
    "end\n" \
    \
    "local function take_off_board(result)\n" \
    "  if not is_board(result.board) then return end\n" \
    "  local key = 'carom:board:' .. result.board\n" \
    "  call('ZREM', key, result.member)\n" \
    "  release('board:' .. result.board, result.owner, result.member)\n" \
    "  if call('EXISTS', key) == 0 then call('ZREM', 'carom:boards', result.board) end\n" \
    "end\n" \
    "local function delete_replay(id, result)\n" \
    "  local key = 'carom:replay:' .. id\n" \
    "  if (not result or call('EXISTS', key) == 1) and call('LREM', 'carom:replays', 1, id) == 1 then\n" \
    "    call('DECRBY', 'carom:replays:bytes', call('STRLEN', key))\n" \
    "  end\n" \
    "  call('DEL', key)\n" \
    "  call('ZREM', 'carom:replays:listed', id)\n" \
    "  if result then release_item('replays', result) end\n" \
    "end\n" \
    "local function delete_result(id)\n" \
    "  local result = load_result(id)\n" \
    "  call('ZREM', 'carom:written:results', id)\n" \
    "  if not result then return 0 end\n" \
    "  take_off_board(result)\n" \
    "  delete_replay(id, result)\n" \
    "  call('DEL', result.key)\n" \
    "  if result.party then\n" \
    "    call('SREM', 'carom:heats:' .. result.party, id)\n" \
    "    call('SREM', 'carom:listed:' .. result.series, id)\n" \
    "    unlink_if_empty(result.party, result.series)\n" \
    "  end\n" \
    "  return 1\n" \
    "end\n" \
    "local function delete_if_unreachable(result)\n" \
    "  if not is_board(result.board) and call('EXISTS', 'carom:replay:' .. result.id) == 0 then\n" \
    "    delete_result(result.id)\n" \
    "  end\n" \
    "end\n" \
    "local function move_result(id, board)\n" \
    "  local result = load_result(id)\n" \
    "  if not result or result.board == '' then return end\n" \
    "  take_off_board(result)\n" \
    "  result.board = board\n" \
    "  call('HSET', result.key, 'board', board)\n" \
    "  if board == '' then call('ZREM', 'carom:replays:listed', id) end\n" \
    "  delete_if_unreachable(result)\n" \
    "end\n" \
    \
    /* Of an earlier release, only the standings name the heats. Gives the time of the first. */ \
    "local function link_heats_of(party, series)\n" \
    "  local first\n" \
    "  for id in string.gmatch(call('HGET', party.key, 'json'), '\"replay\":\"(%x+)\"') do\n" \
    "    local result = load_result(id)\n" \
    "    if result then\n" \
    "      link_heat(result, party.id, series)\n" \
    "      local written = tonumber(call('ZSCORE', 'carom:written:results', id)) or now\n" \
    "      first = math.min(first or written, written)\n" \
    "    end\n" \
    "  end\n" \
    "  return first or now\n" \
    "end\n" \
    "local function index_party(party, order, written)\n" \
    "  party.size = call('HSTRLEN', party.key, 'json') + call('HSTRLEN', party.key, 'csv')\n" \
    "  call('HSET', party.key, 'owner', party.owner, 'series', party.series, 'size', party.size,\n" \
    "    'changed', written)\n" \
    "  call('ZADD', 'carom:written:parties', 'NX', written, party.id)\n" \
    "  hold_item('parties', party, order)\n" \
    "end\n" \
    "local function load_party(id)\n" \
    "  if call('HEXISTS', 'carom:party:' .. id, 'json') == 0 then return end\n" \
    "  local party = load('carom:party:', id, 'owner', 'series', 'size')\n" \
    "  if not party.owner then\n" \
    "    party.owner, party.series = '', ''\n" \
    "    index_party(party, 0, link_heats_of(party, ''))\n" \
    "  end\n" \
    "  return party\n" \
    "end\n" \
    "local function delete_party(id)\n" \
    "  local party = load_party(id)\n" \
    "  call('ZREM', 'carom:parties', id)\n" \
    "  call('ZREM', 'carom:written:parties', id)\n" \
    "  if not party then return 0 end\n" \
    "  release_item('parties', party)\n" \
    "  call('DEL', party.key)\n" \
    "  unlink_if_empty(id, party.series)\n" \
    "  return 1\n" \
    "end\n" \
    \
    "local function erase(id)\n" \
    "  local count = 0\n" \
    "  for _, run in ipairs(call('SMEMBERS', 'carom:runs:' .. id)) do count = count + erase(run) end\n" \
    "  local party = load_party(id)\n" \
    "  if party then link_heats_of(party, party.series) end\n" \
    "  for _, heat in ipairs(call('SMEMBERS', 'carom:heats:' .. id)) do\n" \
    "    count = count + delete_result(heat)\n" \
    "  end\n" \
    "  count = count + delete_result(id) + delete_party(id)\n" \
    "  call('DEL', 'carom:heats:' .. id, 'carom:runs:' .. id, 'carom:listed:' .. id)\n" \
    "  call('ZADD', 'carom:erased', now, id)\n" \
    "  call('ZREMRANGEBYRANK', 'carom:erased', 0, -1 - MAX_ERASED)\n" \
    "  return count\n" \
    "end\n"
// clang-format on
