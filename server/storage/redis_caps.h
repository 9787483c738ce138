/* Lua that keeps the store within its caps, by the rule in store.h. It follows RESULTS_LUA. */
#pragma once

#include "server/storage/redis_results.h"

// clang-format off
#define CAPS_LUA \
    /* `pool` has a `name`, the caps `count` and `bytes`, and functions to ask and change it. */ \
    "local function victim_of(pool, by_count, writer)\n" \
    "  local shares = 'carom:shares:' .. (by_count and '' or 'bytes:') .. pool.name\n" \
    "  local owner, held = unpack(call('ZREVRANGE', shares, 0, 0, 'WITHSCORES'))\n" \
    "  local oldest, written = pool.oldest()\n" \
    "  held = tonumber(held)\n" \
    "  if not owner or (by_count and held == 1) then return oldest end\n" \
    "  local fair = math.floor((by_count and pool.count or pool.bytes) / FAIR_SHARES)\n" \
    "  if oldest and held <= fair and (tonumber(written) or 0) + DAY_S < now then return oldest end\n" \
    "  if tonumber(call('ZSCORE', shares, writer)) == held then owner = writer end\n" \
    "  local member = call('ZRANGE', 'carom:held:' .. pool.name .. ':' .. owner, 0, 0)[1]\n" \
    "  if not member then\n" \
    "    call('ZREM', shares, owner)\n" \
    "    return\n" \
    "  end\n" \
    "  local bytes, id = string.match(member, '(%d+):(.*)')\n" \
    "  release(pool.name, owner, member, bytes)\n" \
    "  return id\n" \
    "end\n" \
    "local function trim(pool, writer)\n" \
    "  for _ = 1, MAX_TAKEN do\n" \
    "    local by_count = pool.size() > pool.count\n" \
    "    local bytes = tonumber(call('GET', 'carom:' .. pool.name .. ':bytes')) or 0\n" \
    "    if not by_count and bytes <= pool.bytes then return end\n" \
    "    local victim = victim_of(pool, by_count, writer)\n" \
    "    if victim then pool.delete(victim) end\n" \
    "  end\n" \
    "end\n" \
    \
    "local function trim_replays(count, bytes, writer)\n" \
    "  trim({name = 'replays', count = count, bytes = bytes,\n" \
    "    size = function() return call('LLEN', 'carom:replays') end,\n" \
    "    oldest = function()\n" \
    "      local id = call('LINDEX', 'carom:replays', 0)\n" \
    "      if id then return id, call('ZSCORE', 'carom:written:results', id) end\n" \
    "      call('DEL', 'carom:replays:bytes')\n" \
    "    end,\n" \
    "    delete = function(id)\n" \
    "      local result = load_result(id)\n" \
    "      delete_replay(id, call('EXISTS', 'carom:replay:' .. id) == 1 and result)\n" \
    "      if result then delete_if_unreachable(result) end\n" \
    "    end}, writer)\n" \
    "end\n" \
    "local function trim_parties(count, bytes, writer)\n" \
    "  trim({name = 'parties', count = count, bytes = bytes, delete = delete_party,\n" \
    "    size = function() return call('ZCARD', 'carom:parties') end,\n" \
    "    oldest = function()\n" \
    "      local id = call('ZRANGE', 'carom:parties', 0, 0)[1]\n" \
    "      if id then return id, call('HGET', 'carom:party:' .. id, 'changed') end\n" \
    "    end}, writer)\n" \
    "end\n" \
    \
    /* Scores are stored negated, so the last member of a set is its worst. */ \
    "local function worst_of_greediest(board, most)\n" \
    "  local pool, worst = 'board:' .. board, nil\n" \
    "  local top = call('ZREVRANGE', 'carom:shares:' .. pool, 0, FAIR_SHARES, 'WITHSCORES')\n" \
    "  for i = 1, #top, 2 do\n" \
    "    if top[i + 1] ~= top[2] or tonumber(top[2]) <= math.max(most / FAIR_SHARES, 1) then break end\n" \
    "    local last = call('ZRANGE', 'carom:held:' .. pool .. ':' .. top[i], -1, -1, 'WITHSCORES')\n" \
    "    local own = {owner = top[i], member = last[1], score = tonumber(last[2])}\n" \
    "    if own.member and (not worst or own.score > worst.score\n" \
    "      or (own.score == worst.score and own.member > worst.member)) then worst = own end\n" \
    "  end\n" \
    "  if worst then release(pool, worst.owner, worst.member) end\n" \
    "  return worst and worst.member\n" \
    "end\n" \
    "local function trim_board(board, most)\n" \
    "  local key = 'carom:board:' .. board\n" \
    "  for _ = 1, math.min(call('ZCARD', key) - most, MAX_TAKEN) do\n" \
    "    local member = worst_of_greediest(board, most) or call('ZRANGE', key, -1, -1)[1]\n" \
    "    move_result(string.sub(member, 17), '" BOARD_NONE "')\n" \
    "  end\n" \
    "end\n"
// clang-format on
