#include "server/storage/redis_scripts.h"

#include "server/storage/redis_caps.h"

_Static_assert(STORE_OK == 0 && STORE_FENCED == 2 && STORE_MISMATCH == 3, "as the script has them");
_Static_assert(OWNER_DIGITS == 6 && SCORES_PER_SLICE == 100, "likewise");

// clang-format off
#define ROOM_LUA \
    "local room, fence, checkpoint, game, offset, chunk, has_content, content,\n" \
    "  opener, secret, id = unpack(ARGV)\n" \
    "local call, OK, FENCED, MISMATCH = redis.call, 0, 2, 3\n" \
    "local key, recording = 'carom:checkpoint:' .. room, 'carom:recording:' .. room\n" \
    \
    "local stored_fence, stored_game, owner = unpack(call('HMGET', key, 'fence', 'game', 'owner'))\n" \
    "local lease = call('HGET', 'carom:lease:' .. room, 'fence')\n" \
    "if tonumber(fence) < math.max(tonumber(stored_fence) or 0, tonumber(lease) or 0) then\n" \
    "  return {FENCED, 0}\n" \
    "end\n" \
    "local same_game = stored_game == game\n" \
    "local size = same_game and call('STRLEN', recording) or 0\n" \
    "local repeated = id ~= '' and call('EXISTS', 'carom:results:' .. id) == 1\n" \
    "local continues = tonumber(offset) == size and (same_game or has_content == '1')\n" \
    "if game ~= '' and not repeated and not continues then return {MISMATCH, size} end\n" \
    \
    /* A restored room does not know who opened it. One that an earlier release opened goes by name. */ \
    "local function find_owner()\n" \
    "  if owner and opener == '' then return owner end\n" \
    "  call('HSETNX', 'carom:notes', 'secret', redis.sha1hex(secret))\n" \
    "  local keyed = call('HGET', 'carom:notes', 'secret') .. (opener ~= '' and opener or room)\n" \
    "  return string.sub(redis.sha1hex(keyed), 1, 6)\n" \
    "end\n" \
    \
    /* A Redis that is out of memory refuses a script only at its first write, if that adds. */ \
    "if checkpoint ~= '' then\n" \
    "  call('HSET', key, 'fence', fence, 'game', game, 'checkpoint', checkpoint)\n" \
    "  if has_content == '1' then call('HSET', key, 'content', content, 'owner', find_owner()) end\n" \
    "  call('HDEL', key, 'crashed')\n" \
    "  call('ZADD', 'carom:checkpoints', 0, room)\n" \
    "else\n" \
    "  call('DEL', key)\n" \
    "  call('ZREM', 'carom:checkpoints', room)\n" \
    "end\n" \
    "if not same_game then call('DEL', recording) end\n" \
    "if chunk ~= '' then call('APPEND', recording, chunk) end\n"

const char WRITE_ROOM_SCRIPT[] = ROOM_LUA
    "if checkpoint == '' then call('DEL', recording) end\n"
    "return {OK, 0}\n";

const char WRITE_RESULTS_SCRIPT[] = ROOM_LUA RESULTS_LUA CAPS_LUA
    "local board, score, json, replaces, heat_party, heat_series, party_id, party_json, series,\n"
    "  renames, erases, unlists = unpack(ARGV, 12)\n"
    "local function cap(place) return tonumber(ARGV[23 + place]) end\n"
    "local max_replays, max_replay_bytes, max_results = cap(1), cap(2), cap(5)\n"
    "local max_parties, max_party_bytes = cap(3), cap(4)\n"
    /* The sweep compares the counters with this, to notice the writes of an earlier release. */
    "local function next_number(counter)\n"
    "  call('INCR', 'carom:indexed')\n"
    "  return call('INCR', counter)\n"
    "end\n"

    "local function add_result()\n"
    "  local number = next_number('carom:results')\n"
    "  local result = {id = id, key = 'carom:results:' .. id, board = board, score = score,\n"
    "    owner = find_owner(), size = call('STRLEN', recording)}\n"
    /* Members of equal score sort by their text, so the earlier result comes first. */
    "  result.member = string.format('%016d', number) .. id\n"
    "  call('HSET', result.key, 'board', board, 'score', score, 'json', json)\n"
    "  if replaces ~= '' then move_result(replaces, '" BOARD_NONE "') end\n"
    "  if is_board(board) then\n"
    "    call('ZADD', 'carom:board:' .. board, '-' .. score, result.member)\n"
    "    call('ZADD', 'carom:boards', 0, board)\n"
    "  end\n"
    "  if result.size > max_replay_bytes then result.size = 0 end\n"
    "  if result.size > 0 then\n"
    "    call('RENAME', recording, 'carom:replay:' .. id)\n"
    "    call('RPUSH', 'carom:replays', id)\n"
    "    call('INCRBY', 'carom:replays:bytes', result.size)\n"
    "    if board ~= '' then call('ZADD', 'carom:replays:listed', number, id) end\n"
    "  end\n"
    "  index_result(result, now)\n"
    "  if heat_party ~= '' then link_heat(result, heat_party, heat_series) end\n"
    "  delete_if_unreachable(result)\n"
    "  trim_replays(max_replays, max_replay_bytes, result.owner)\n"
    "  if max_results > 0 and is_board(board) then trim_board(board, max_results) end\n"
    "end\n"

    "local function keep_party()\n"
    "  local before = load_party(party_id)\n"
    "  if before then release_item('parties', before) end\n"
    "  local number = next_number('carom:parties:number')\n"
    "  local party = {id = party_id, key = 'carom:party:' .. party_id, series = series,\n"
    "    owner = find_owner()}\n"
    "  call('HSET', party.key, 'json', party_json)\n"
    "  call('HDEL', party.key, 'csv')\n"
    "  call('ZADD', 'carom:parties', number, party_id)\n"
    "  call('SADD', 'carom:runs:' .. series, party_id)\n"
    "  index_party(party, number, now)\n"
    "  if not before or before.series ~= series then link_heats_of(party, series) end\n"
    "  trim_parties(max_parties, max_party_bytes, party.owner)\n"
    "end\n"

    /* The text is edited, for cjson would reorder its keys. Once its quotes and backslashes are
     * escaped by number, a string ends at the next quote. */
    "local function rename_in(item, names)\n"
    "  local before = string.gsub(call('HGET', item, 'json') or '', '\\\\[\\\\\"]',\n"
    "    function(escape) return string.format('\\\\u%04x', string.byte(escape, 2)) end)\n"
    "  local after = string.gsub(before, '(\"guest\":(%d+),\"name\":)\"[^\"]*\"',\n"
    "    function(start, guest) return names[guest] and start .. names[guest] end)\n"
    "  if after == before then return end\n"
    "  call('HSET', item, 'json', after)\n"
    /* Earlier releases stored it. It is now made from the JSON when it is asked for. */
    "  call('HDEL', item, 'csv')\n"
    "end\n"
    "local function rename_under(id, names)\n"
    "  for _, run in ipairs(call('SMEMBERS', 'carom:runs:' .. id)) do rename_under(run, names) end\n"
    "  for _, heat in ipairs(call('SMEMBERS', 'carom:heats:' .. id)) do\n"
    "    rename_in('carom:results:' .. heat, names)\n"
    "  end\n"
    "  rename_in('carom:party:' .. id, names)\n"
    "end\n"
    "for id, list in pairs(renames ~= '' and cjson.decode(renames) or {}) do\n"
    "  local names = {}\n"
    "  for _, entry in ipairs(list) do names[tostring(entry.guest)] = cjson.encode(entry.name) end\n"
    "  rename_under(id, names)\n"
    "end\n"

    "if erases ~= '' then erase(erases) end\n"
    "if id ~= '' and not repeated\n"
    "  and not (is_erased(id) or is_erased(heat_party) or is_erased(heat_series)) then add_result() end\n"
    "if id ~= '' or checkpoint == '' then call('DEL', recording) end\n"
    "local erased = is_erased(party_id) or is_erased(series)\n"
    "if erased then erase(party_id) elseif party_id ~= '' then keep_party() end\n"
    "if unlists ~= '' then\n"
    "  local listed = 'carom:listed:' .. unlists\n"
    "  for _, heat in ipairs(call('SMEMBERS', listed)) do move_result(heat, '') end\n"
    "  call('DEL', listed)\n"
    "end\n"
    "return {OK, 0, erased and 1 or 0}\n";

const char ERASE_SCRIPT[] = RESULTS_LUA "return erase(ARGV[1])\n";

const char SWEEP_SCRIPT[] = RESULTS_LUA
    "local function expire(index, delete)\n"
    "  local due = call('ZRANGEBYSCORE', index, '-inf', now - ARGV[1], 'LIMIT', 0, MAX_TAKEN)\n"
    "  for _, id in ipairs(due) do delete(id) end\n"
    "  return #due\n"
    "end\n"

    "local function index_key(key)\n"
    "  local kind, id = string.match(key, '^carom:(%a+):(%x+)$')\n"
    "  local result = kind == 'results' and load_result(id)\n"
    "  if result then delete_if_unreachable(result) end\n"
    "  if kind == 'party' and load_party(id) and is_erased(id) then erase(id) end\n"
    "end\n"
    "local function counter(name) return tonumber(call('GET', 'carom:' .. name)) or 0 end\n"
    /* One pass over the keys finds what earlier releases had written when it began. */
    "local function index_older()\n"
    "  local older = counter('results') + counter('parties:number') - counter('indexed')\n"
    "  local done, goal, cursor = unpack(call('HMGET', 'carom:indexing', 'done', 'goal', 'cursor'))\n"
    "  if not cursor and older == (tonumber(done) or 0) then return 0 end\n"
    "  local found = call('SCAN', cursor or 0, 'MATCH', 'carom:*', 'COUNT', 256)\n"
    "  call('HSET', 'carom:indexing', 'goal', goal or older, 'cursor', found[1])\n"
    "  for _, key in ipairs(found[2]) do index_key(key) end\n"
    "  if found[1] == '0' then\n"
    "    call('HSET', 'carom:indexing', 'done', goal or older)\n"
    "    call('HDEL', 'carom:indexing', 'goal', 'cursor')\n"
    "  end\n"
    "  return 1\n"
    "end\n"

    "local count = index_older()\n"
    "if ARGV[1] == '0' then return count end\n"
    "count = count + expire('carom:written:parties', erase)\n"
    "return count + expire('carom:written:results', delete_result)\n";

const char NOTE_CRASH_SCRIPT[] =
    "local key = 'carom:checkpoint:' .. ARGV[1] "
    "if redis.call('EXISTS', key) == 0 then return end "
    "redis.call('HINCRBY', key, 'crashes', 1) "
    "redis.call('HSET', key, 'crashed', 1)";

const char READ_ROOMS_SCRIPT[] =
    "local whole, name = unpack(ARGV)\n"
    "local names = name and {name} or redis.call('ZRANGE', 'carom:checkpoints', 0, -1)\n"
    "local fields = whole == '1' and {'fence', 'checkpoint', 'content', 'crashed', 'crashes'}\n"
    "  or {'fence'}\n"
    "local rooms = {}\n"
    "for _, room in ipairs(names) do\n"
    "  local found = redis.call('HMGET', 'carom:checkpoint:' .. room, unpack(fields))\n"
    "  if found[1] then\n"
    "    table.insert(rooms, {room, found[1], found[2] or '', found[3] or '',\n"
    "      found[4] and found[5] or '0'})\n"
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

const char READ_ALL_RESULTS_SCRIPT[] = RESULT_ROWS
    "local ids = redis.call('ZREVRANGE', 'carom:written:results', offset, last)\n"
    "if #ids == limit then rows[1] = last + 1 end\n"
    "for _, id in ipairs(ids) do add_row(id) end\n"
    "return rows\n";

const char READ_ALL_PARTIES_SCRIPT[] = RESULT_ROWS
    "local ids = redis.call('ZREVRANGE', 'carom:parties', offset, last)\n"
    "if #ids == limit then rows[1] = last + 1 end\n"
    "for _, id in ipairs(ids) do\n"
    "  local json = redis.call('HGET', 'carom:party:' .. id, 'json')\n"
    "  local written = tonumber(redis.call('ZSCORE', 'carom:written:parties', id)) or 0\n"
    "  if json then table.insert(rows, {id, json, written}) end\n"
    "end\n"
    "return rows\n";

const char READ_PARTY_SCRIPT[] =
    "if redis.call('ZSCORE', 'carom:erased', ARGV[1]) then return {1} end\n"
    "return {0, redis.call('HGET', 'carom:party:' .. ARGV[1], 'json')}\n";

const char READ_REPLAY_SCRIPT[] =
    "return {redis.call('GET', 'carom:replay:' .. ARGV[1]),\n"
    "  redis.call('HGET', 'carom:results:' .. ARGV[1], 'json')}\n";
// clang-format on
