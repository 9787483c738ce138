// A Redis that would drop results, or has lost them.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runProcess } from '../../support/process.js';
import { startRedis } from '../../support/redis.js';
import { CAROM, startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  addGuests,
  command,
  openParty,
  pastCountdown,
  RING,
  untimed,
} from '../room/party/guests.js';

const strict = (server) => fetch(`${server.url}/healthz?strict`);

async function setPolicy(redis, policy, maxmemory = '100mb') {
  await redis.command('CONFIG', 'SET', 'maxmemory', maxmemory);
  await redis.command('CONFIG', 'SET', 'maxmemory-policy', policy);
}

/** The URL of a user who may do everything but this, as on a hosted service. */
async function without(redis, name) {
  await redis.command('ACL', 'SETUSER', 'game', 'on', '>pw', '~*', '&*', '+@all', `-${name}`);
  return redis.url.replace('//', '//game:pw@');
}

async function serve(t, redis, url = redis.url) {
  const server = await startServer({ args: ['--redis', url, '--lease', 1] });
  t.after(() => server.stop().finally(() => redis.stop()));
  return server;
}

/** Resolves to the key and the address of its results, once Redis has the final ones. */
async function finishParty(server, redis) {
  const host = await openParty(server.wsUrl('friday'), { rounds: untimed(RING), auto: false });
  await addGuests(server.wsUrl('friday'), 2);
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await pastCountdown(host);
  const { results_id } = await command(host, 'end', {}, ({ phase }) => phase === 'finished');
  const key = `carom:party:${results_id}`;
  await waitFor(async () => (await redis.command('HGET', key, 'json')).includes('"finished":true'));
  return { key, url: `${server.url}/api/parties/${results_id}` };
}

const LOSSES = {
  async 'comes back empty'(redis) {
    await redis.stop('SIGKILL');
    await redis.start({ empty: true });
  },
  'is flushed': (redis) => redis.command('FLUSHALL'),
  async 'has evicted them, and is then mended'(redis, server, key) {
    await setPolicy(redis, 'allkeys-lru');
    await server.waitForLog(/maxmemory-policy/);
    await redis.command('DEL', key);
    await setPolicy(redis, 'noeviction');
  },
};

describe('Redis', { concurrency: 4 }, () => {
  test('that may evict any key is refused at the start, even without CONFIG', async (t) => {
    const redis = await startRedis();
    t.after(() => redis.stop());
    const args = ['--port', 0, '--redis', await without(redis, 'config')];
    for (const policy of ['allkeys-lru', 'allkeys-lfu', 'allkeys-random']) {
      await setPolicy(redis, policy);
      const { code, stdout, stderr } = await runProcess(CAROM, args);
      assert.deepEqual({ code, stdout }, { code: 1, stdout: '' }, stderr);
      assert.match(stderr, /set its maxmemory-policy to noeviction/);
    }
  });

  test('that begins to evict fails the strict check until it is mended, and play goes on', async (t) => {
    const redis = await startRedis();
    await setPolicy(redis, 'allkeys-lru', 0); // which evicts nothing, having no limit
    const server = await serve(t, redis);
    await waitFor(async () => (await strict(server)).ok);
    await setPolicy(redis, 'allkeys-lru');
    await server.waitForLog(/maxmemory-policy to noeviction/);
    const response = await strict(server);
    assert.equal(response.status, 503);
    assert.match(await response.text(), /drops results/);
    assert.equal((await server.metrics()).carom_cluster_evicting, 1);
    await join(server.wsUrl('on'), { world: 'breakout', rate: 1 });
    await setPolicy(redis, 'volatile-lru');
    await waitFor(async () => (await strict(server)).ok);
  });

  test('that refuses INFO is used all the same', async (t) => {
    const redis = await startRedis();
    const server = await serve(t, redis, await without(redis, 'info'));
    await server.waitForLog(/cannot check .*maxmemory-policy/);
    await join(server.wsUrl('on'), { world: 'breakout', rate: 1 });
    assert.equal((await strict(server)).status, 200);
  });

  for (const [what, lose] of Object.entries(LOSSES)) {
    test(`gets a finished party's results again when it ${what}`, async (t) => {
      const redis = await startRedis();
      const server = await serve(t, redis);
      const { key, url } = await finishParty(server, redis);
      const before = await (await fetch(url)).json();
      await lose(redis, server, key);
      await waitFor(async () => (await redis.command('EXISTS', key)) === '1', 'the results');
      assert.deepEqual(await (await fetch(url)).json(), before);
    });
  }
});
