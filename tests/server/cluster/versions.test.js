// Processes of different cluster versions on one Redis. tests/server/storage has an older one's real keys.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startRedis } from '../../support/redis.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { refusal } from '../room/party/guests.js';

const BOARD = { world: 'breakout', rate: 5 };
const FAR_FUTURE_MS = 4e12;

async function assertRefused(t, redis, versions) {
  const keys = async () => (await redis.command('KEYS', '*')).split('\n').sort();
  const before = await keys();
  const server = await startServer({ args: ['--redis', redis.url, '--lease', 1] });
  t.after(() => server.stop().finally(() => redis.stop()));
  await server.waitForLog(/another version: stop every process of the older Carom/);
  await server.waitForLog(versions);
  const health = await fetch(`${server.url}/healthz`);
  assert.equal(health.status, 503);
  assert.match(await health.text(), /another version/);
  assert.equal((await refusal(server.wsUrl('hall'), BOARD)).code, 'unavailable');
  assert.deepEqual(await keys(), before);
  return server;
}

test('a process waits until those of version 1 have stopped, and then shuts them out', async (t) => {
  const redis = await startRedis();
  await redis.command('ZADD', 'carom:processes', FAR_FUTURE_MS, 'old');
  await redis.command('SET', 'carom:lease:hall', 'reserved');
  await redis.command('HSET', 'carom:reserved:lease:hall', 'owner', 'old', 'fence', 7);
  const server = await assertRefused(t, redis, /VERSION 1 in Redis/);

  await redis.command('ZADD', 'carom:processes', 0, 'old');
  await waitFor(async () => (await fetch(`${server.url}/healthz?strict`)).ok, 'it to join');
  await join(server.wsUrl('hall'), BOARD);
  // Version 1 asks this before it takes a lease.
  assert.match(await redis.command('ZSCORE', 'carom:processes', 'old'), /WRONGTYPE/);
});

test('a process keeps off a Redis that a later version has used', async (t) => {
  const redis = await startRedis();
  await redis.command('SET', 'carom:processes', 99);
  await assertRefused(t, redis, /VERSION 99 in Redis/);
});
