#include "server/storage/redis_scripts.h"

#include "server/storage/store.h"

_Static_assert(STORE_OK == 0 && STORE_FENCED == 2 && STORE_MISMATCH == 3, "as the script has them");
_Static_assert(RESULTS_PER_SWEEP == 64 && REPLAYS_PER_SWEEP == 16 && SCORES_PER_SLICE == 100,
               "likewise");

// clang-format off
const char WRITE_ROOM_SCRIPT[] =
    "local room, fence, checkpoint, game, offset, chunk, has_content, content,\n"
    "  id, board, score, json, replaces, party, party_json, party_csv,\n"
    "  max_count, max_bytes, max_parties, max_results = unpack(ARGV)\n"
    "local call, OK, FENCED, MISMATCH = redis.call, 0, 2, 3\n"
    "local key, recording = 'carom:checkpoint:' .. room, 'carom:recording:' .. room\n"

    "local stored_fence, stored_game = unpack(call('HMGET', key, 'fence', 'game'))\n"
    "local lease = call('HGET', 'carom:lease:' .. room, 'fence')\n"
    "if tonumber(fence) < math.max(tonumber(stored_fence) or 0, tonumber(lease) or 0) then\n"
    "  return {FENCED, 0}\n"
    "end\n"
    "local same_game = stored_game == game\n"
    "local size = same_game and call('STRLEN', recording) or 0\n"
    "local repeated = id ~= '' and call('EXISTS', 'carom:results:' .. id) == 1\n"
    "local continues = tonumber(offset) == size and (same_game or has_content == '1')\n"
    "if game ~= '' and not repeated and not continues then return {MISMATCH, size} end\n"

    "local function is_board(name) return name and name ~= '' and name ~= '" BOARD_NONE "' end\n"
    "local function take_off_board(name, member)\n"
    "  call('ZREM', 'carom:board:' .. name, member)\n"
    "  if call('EXISTS', 'carom:board:' .. name) == 0 then call('ZREM', 'carom:boards', name) end\n"
    "end\n"

    /* A result that Carom 1.0 stored does not say which member of its board it is. */
    "local function forget_if_past_cap(result, member)\n"
    "  if max_results == '0' or call('EXISTS', 'carom:replay:' .. result) == 1 then return end\n"
    "  local found = call('HMGET', 'carom:results:' .. result, 'board', 'member')\n"
    "  if is_board(found[1]) then\n"
    "    member = member or found[2]\n"
    "    local rank = member and call('ZRANK', 'carom:board:' .. found[1], member)\n"
    "    if not rank or rank < tonumber(max_results) then return end\n"
    "    take_off_board(found[1], member)\n"
    "  end\n"
    "  call('DEL', 'carom:results:' .. result)\n"
    "end\n"

    "local function trim_replays()\n"
    "  for _ = 1, 16 do\n"
    "    if call('LLEN', 'carom:replays') <= tonumber(max_count)\n"
    "      and call('INCRBY', 'carom:replays:bytes', 0) <= tonumber(max_bytes) then return end\n"
    "    local oldest = call('LPOP', 'carom:replays')\n"
    "    if not oldest then return call('DEL', 'carom:replays:bytes') end\n"
    "    call('DECRBY', 'carom:replays:bytes', call('STRLEN', 'carom:replay:' .. oldest))\n"
    "    call('DEL', 'carom:replay:' .. oldest)\n"
    "    call('ZREM', 'carom:replays:listed', oldest)\n"
    "    forget_if_past_cap(oldest)\n"
    "  end\n"
    "end\n"

    "local function replace_result()\n"
    "  local found = call('HMGET', 'carom:results:' .. replaces, 'board', 'member')\n"
    "  if not is_board(found[1]) or not found[2] then return end\n"
    "  take_off_board(found[1], found[2])\n"
    "  call('HSET', 'carom:results:' .. replaces, 'board', '" BOARD_NONE "')\n"
    "  forget_if_past_cap(replaces)\n"
    "end\n"

    "local function add_result()\n"
    "  local number = call('INCR', 'carom:results')\n"
    /* Members of equal score sort by their text, so the earlier result comes first. */
    "  local member = string.format('%016d', number) .. id\n"
    "  call('HSET', 'carom:results:' .. id, 'board', board, 'score', score, 'json', json,\n"
    "    'member', member)\n"
    "  if replaces ~= '' then replace_result() end\n"
    "  if is_board(board) then\n"
    "    call('ZADD', 'carom:board:' .. board, '-' .. score, member)\n"
    "    call('ZADD', 'carom:boards', 0, board)\n"
    "  end\n"
    "  local bytes = call('STRLEN', recording)\n"
    "  if bytes > 0 and bytes <= tonumber(max_bytes) then\n"
    "    call('RENAME', recording, 'carom:replay:' .. id)\n"
    "    call('RPUSH', 'carom:replays', id)\n"
    "    call('INCRBY', 'carom:replays:bytes', bytes)\n"
    "    if board ~= '' then call('ZADD', 'carom:replays:listed', number, id) end\n"
    "  end\n"
    "  trim_replays()\n"
    "  if max_results == '0' then return end\n"
    "  forget_if_past_cap(id)\n"
    "  local past = call('ZRANGE', 'carom:board:' .. board, max_results, max_results + 63)\n"
    "  for _, each in ipairs(past) do forget_if_past_cap(string.sub(each, 17), each) end\n"
    "end\n"

    "local function keep_party()\n"
    "  call('HSET', 'carom:party:' .. party, 'json', party_json, 'csv', party_csv)\n"
    "  call('ZADD', 'carom:parties', call('INCR', 'carom:parties:number'), party)\n"
    "  for _ = 1, math.min(call('ZCARD', 'carom:parties') - max_parties, 16) do\n"
    "    call('DEL', 'carom:party:' .. call('ZPOPMIN', 'carom:parties')[1])\n"
    "  end\n"
    "end\n"

    /* A Redis that is out of memory refuses a script only at its first write, if that adds. */
    "if checkpoint ~= '' then\n"
    "  call('HSET', key, 'fence', fence, 'game', game, 'checkpoint', checkpoint)\n"
    "  if has_content == '1' then call('HSET', key, 'content', content) end\n"
    "  call('ZADD', 'carom:checkpoints', 0, room)\n"
    "else\n"
    "  call('DEL', key)\n"
    "  call('ZREM', 'carom:checkpoints', room)\n"
    "end\n"
    "if not same_game then call('DEL', recording) end\n"
    "if chunk ~= '' then call('APPEND', recording, chunk) end\n"
    "if id ~= '' and not repeated then add_result() end\n"
    "if id ~= '' or checkpoint == '' then call('DEL', recording) end\n"
    "if party ~= '' then keep_party() end\n"
    "return {OK, 0}\n";

/* A result that Carom 1.0 stored is found on its board among those of its score. */
const char ERASE_SCRIPT[] =
    "local id, call = ARGV[1], redis.call\n"
    "local board, score, member = unpack(call('HMGET', 'carom:results:' .. id, 'board', 'score', 'member'))\n"
    "if board then\n"
    "  local key = 'carom:board:' .. board\n"
    "  for _, each in ipairs(member and {member} or call('ZRANGEBYSCORE', key, '-' .. score, '-' .. score)) do\n"
    "    if string.sub(each, 17) == id then call('ZREM', key, each) end\n"
    "  end\n"
    "  if call('EXISTS', key) == 0 then call('ZREM', 'carom:boards', board) end\n"
    "end\n"
    "if call('LREM', 'carom:replays', -1, id) == 1 then\n"
    "  call('DECRBY', 'carom:replays:bytes', call('STRLEN', 'carom:replay:' .. id))\n"
    "end\n"
    "call('DEL', 'carom:replay:' .. id)\n"
    "call('ZREM', 'carom:replays:listed', id)\n"
    "call('ZREM', 'carom:parties', id)\n"
    "return call('DEL', 'carom:results:' .. id, 'carom:party:' .. id)\n";

const char READ_ROOMS_SCRIPT[] =
    "local whole, name = unpack(ARGV)\n"
    "local names = name and {name} or redis.call('ZRANGE', 'carom:checkpoints', 0, -1)\n"
    "local fields = whole == '1' and {'fence', 'checkpoint', 'content'} or {'fence'}\n"
    "local rooms = {}\n"
    "for _, room in ipairs(names) do\n"
    "  local found = redis.call('HMGET', 'carom:checkpoint:' .. room, unpack(fields))\n"
    "  if found[1] then\n"
    "    table.insert(rooms, {room, found[1], found[2] or '', found[3] or ''})\n"
    "  end\n"
    "end\n"
    "return rooms\n";

#define RESULT_ROWS                                                                          \
    "local offset, limit, rows = tonumber(ARGV[1]), tonumber(ARGV[2]), {0}\n"                \
    "if limit == 0 then offset, limit = 2, -1 end\n" /* a range to -1 would be everything */ \
    "local last = offset + limit - 1\n"                                                      \
    "local function add_row(id)\n"                                                           \
    "  local found = redis.call('HMGET', 'carom:results:' .. id, 'board', 'score', 'json')\n"\
    "  local has_replay = redis.call('EXISTS', 'carom:replay:' .. id)\n"                     \
    "  if found[1] then table.insert(rows, {id, found[1], found[2], found[3], has_replay}) end\n" \
    "end\n"

const char READ_SCORES_SCRIPT[] = RESULT_ROWS
    "local done, prefix = ARGV[3], ARGV[4]\n"
    "local boards = redis.call('ZRANGEBYLEX', 'carom:boards', '(' .. done, '+', 'LIMIT', 0, 101)\n"
    "for place, board in ipairs(boards) do\n"
    "  if string.sub(board, 1, #prefix) ~= prefix then break end\n"
    "  if #rows > 100 or place > 100 then\n"
    "    rows[1] = done\n"
    "    break\n"
    "  end\n"
    "  for _, member in ipairs(redis.call('ZRANGE', 'carom:board:' .. board, offset, last)) do\n"
    "    add_row(string.sub(member, 17))\n"
    "  end\n"
    "  done = board\n"
    "end\n"
    "return rows\n";

const char READ_REPLAYS_SCRIPT[] = RESULT_ROWS
    "rows[1] = redis.call('ZCARD', 'carom:replays:listed')\n"
    "for _, id in ipairs(redis.call('ZREVRANGE', 'carom:replays:listed', offset, last)) do\n"
    "  add_row(id)\n"
    "end\n"
    "return rows\n";
// clang-format on
