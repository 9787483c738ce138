#include "server/cluster/leases.h"

#include "common/text.h"
#include "server/base/allocate.h"
#include "server/cluster/version.h"

/*
 * carom:processes      the cluster's version
 * carom:alive          sorted set: each process, scored by when its leases lapse
 * carom:rooms:PROCESS  set: the rooms that it holds; with no name, those that none holds
 * carom:lease:ROOM     hash: owner, fence, and `taken` if an earlier owner never let go
 * carom:fence          the last fence given out
 * carom:grace          is there while no lease may be given out
 * carom:unsure         set: processes that have lost a lease without lapsing
 * carom:lobby          hash: each process's listing
 */

// clang-format off
/* If no process has beaten for half a lease, Redis has been away or has lost its data. Then rooms
 * may have owners that it does not know of or takes for dead, and they get one lease's time to
 * say so. */
#define PRELUDE \
    "local me, lease_ms = ARGV[1], tonumber(ARGV[2]) " \
    "local clock = redis.call('TIME') " \
    "local now = clock[1] * 1000 + math.floor(clock[2] / 1000) " \
    "local function whole(number) return string.format('%.0f', number) end " \
    "local function lease_key(room) return 'carom:lease:' .. room end " \
    "local function rooms_key(process) return 'carom:rooms:' .. process end " \
    VERSION_CHECK_LUA \
    "local function alive(process) " \
    "  return process and tonumber(redis.call('ZSCORE', 'carom:alive', process) or 0) > now " \
    "end " \
    "local function living() " \
    "  return redis.call('ZRANGEBYSCORE', 'carom:alive', '(' .. whole(now), '+inf') " \
    "end " \
    "local function in_grace() " \
    "  if redis.call('ZCOUNT', 'carom:alive', whole(now + lease_ms / 2), '+inf') == 0 then " \
    "    redis.call('SET', 'carom:grace', 1, 'PX', lease_ms) " \
    "  end " \
    "  return redis.call('EXISTS', 'carom:grace') == 1 " \
    "end " \
    "local function lease_of(room) " \
    "  migrate_lease(room) " \
    "  local lease = redis.call('HMGET', lease_key(room), 'owner', 'fence') " \
    "  return lease[1], tonumber(lease[2]) " \
    "end " \
    "local function assign(room, from, to, fence) " \
    "  redis.call('SREM', rooms_key(from or ''), room) " \
    "  redis.call('SADD', rooms_key(to), room) " \
    "  redis.call('HSET', lease_key(room), 'owner', to, 'fence', whole(fence)) " \
    "  redis.call('PERSIST', lease_key(room)) " \
    "  if from and from ~= '' and from ~= me then " \
    "    redis.call('HSET', lease_key(room), 'taken', 1) " \
    "  end " \
    "end " \
    "local function last_fence() return tonumber(redis.call('GET', 'carom:fence') or 0) end "

/* A dead process's rooms are not shared out at once, so that each can go to the process that its
 * clients reconnect to. */
static const char BEAT[] = PRELUDE
    "local waiting = in_grace() "
    "local lapsed = redis.call('SREM', 'carom:unsure', me) == 1 or not alive(me) "
    "redis.call('ZADD', 'carom:alive', whole(now + lease_ms), me) "
    "local orphans = {} "
    "if not waiting then "
    "  orphans = redis.call('SRANDMEMBER', rooms_key(''), 64) "
    "  local long_ago = whole(now - lease_ms / 2) "
    "  for _, dead in ipairs(redis.call('ZRANGEBYSCORE', 'carom:alive', 0, long_ago)) do "
    "    local rooms = redis.call('SRANDMEMBER', rooms_key(dead), 64) "
    "    if #rooms > 0 then orphans = rooms break end "
    "    redis.call('ZREM', 'carom:alive', dead) "
    "    redis.call('HDEL', 'carom:lobby', dead) "
    "    redis.call('SREM', 'carom:unsure', dead) "
    "  end "
    "end "
    "local processes, listings = living(), {} "
    "if not ARGV[3] then return {lapsed and 1 or 0, #processes, orphans} end "
    "redis.call('HSET', 'carom:lobby', me, ARGV[3]) "
    "for _, other in ipairs(processes) do "
    "  if other ~= me then table.insert(listings, redis.call('HGET', 'carom:lobby', other) or '') end "
    "end "
    "return {lapsed and 1 or 0, #processes, orphans, listings}";

/* A fence is at least the time in microseconds, and above any that the claimant has seen. So
 * fences still grow when Redis comes back empty. */
static const char CLAIM[] = PRELUDE
    "local room = ARGV[3] "
    "local owner, fence = lease_of(room) "
    "if owner ~= me and alive(owner) then return {2, owner, whole(fence)} end "
    "if not alive(me) or in_grace() then return {1, '', 0} end "
    "local highest = math.max(last_fence(), fence or 0, tonumber(ARGV[4])) "
    "local granted = math.max(highest + 1, clock[1] * 1000000 + clock[2]) "
    "redis.call('SET', 'carom:fence', whole(granted)) "
    "assign(room, owner, me, granted) "
    "return {3, me, whole(granted)}";

static const char RECLAIM[] = PRELUDE
    "local lost, highest = {}, last_fence() "
    "for i = 3, #ARGV, 2 do "
    "  local room, mine = ARGV[i], tonumber(ARGV[i + 1]) "
    "  local owner, fence = lease_of(room) "
    "  if fence and fence > mine then "
    "    table.insert(lost, room) "
    "    table.insert(lost, ARGV[i + 1]) "
    "  else "
    "    if owner ~= me and alive(owner) then redis.call('SADD', 'carom:unsure', owner) end "
    "    assign(room, owner, me, mine) "
    "    highest = math.max(highest, mine) "
    "  end "
    "end "
    "redis.call('SET', 'carom:fence', whole(highest)) "
    "return lost";

/* An earlier owner may only be frozen. The fence is then kept, so that it learns that it has lost
 * the room. */
static const char RELEASE[] = PRELUDE
    "local room, how = ARGV[3], tonumber(ARGV[5]) "
    "local owner, fence = lease_of(room) "
    "if owner ~= me or fence ~= tonumber(ARGV[4]) then return 0 end "
    "assign(room, me, '', fence) "
    "if how == 1 then return 1 end "
    "redis.call('SREM', rooms_key(''), room) "
    "local taken = redis.call('HEXISTS', lease_key(room), 'taken') == 1 "
    "return redis.call('EXPIRE', lease_key(room), taken and 24 * 60 * 60 or 0)";

static const char RETIRE[] = PRELUDE
    "return redis.call('ZADD', 'carom:alive', 'XX', whole(now), me)";
// clang-format on

_Static_assert(CLAIM_TOO_SOON == 1 && CLAIM_GRANTED == 3 && RELEASE_ORPHAN == 1,
               "the scripts use these numbers");

#define SCRIPT(cluster, script)                                                         \
    redis_text("EVAL"), redis_text(script), redis_text("0"), redis_text((cluster)->id), \
        REDIS_NUMBER((uint64_t)(cluster)->lease_ms)

void leases_beat(Cluster *cluster, const char *listing, RedisCallback *done)
{
    Bytes arguments[] = {SCRIPT(cluster, BEAT), redis_text(listing != NULL ? listing : "")};
    redis_send(cluster->commands, arguments, COUNT_OF(arguments) - (listing == NULL), done,
               cluster);
}

void leases_claim(Cluster *cluster, const char *room, RedisCallback *done, void *context)
{
    REDIS_SEND(cluster->commands, done, context, SCRIPT(cluster, CLAIM), redis_text(room),
               REDIS_NUMBER(cluster->highest_fence));
}

Claim leases_read_claim(Cluster *cluster, const redisReply *reply)
{
    if (reply == NULL || reply->type != REDIS_REPLY_ARRAY || reply->elements != 3)
        return (Claim){.kind = CLAIM_FAILED};
    Claim claim = {.kind = (ClaimKind)redis_reply_number(reply->element[0]),
                   .fence = redis_reply_number(reply->element[2])};
    Text owner = TEXT_IN(claim.owner);
    text_add_bytes(&owner, redis_reply_bytes(reply->element[1]));
    if (claim.fence > cluster->highest_fence)
        cluster->highest_fence = claim.fence;
    return claim;
}

void leases_reclaim(Cluster *cluster, const Lease *leases, size_t count, RedisCallback *done)
{
    Bytes opening[] = {SCRIPT(cluster, RECLAIM)};
    Bytes *arguments = allocate(sizeof opening + 2 * count * sizeof *arguments);
    char(*digits)[24] = allocate(count * sizeof *digits);
    memcpy(arguments, opening, sizeof opening);
    size_t used = COUNT_OF(opening);
    for (size_t i = 0; i < count; i++) {
        arguments[used++] = redis_text(leases[i].room);
        arguments[used++] = redis_number(digits[i], leases[i].fence);
    }
    redis_send(cluster->commands, arguments, used, done, cluster);
    free(arguments);
    free(digits);
}

void leases_release(Cluster *cluster, Lease lease, Release how)
{
    REDIS_SEND(cluster->commands, NULL, NULL, SCRIPT(cluster, RELEASE), redis_text(lease.room),
               REDIS_NUMBER(lease.fence), REDIS_NUMBER(how));
}

void leases_retire(Cluster *cluster, RedisCallback *done)
{
    REDIS_SEND(cluster->commands, done, cluster, SCRIPT(cluster, RETIRE));
}
