// A Redis that is there but refuses, and a process that alone cannot reach it.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { startRedis } from '../../support/redis.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { refusal } from '../room/party/guests.js';
import { startCluster } from './cluster.js';
import { Visitor } from './visitor.js';

const BOARD = { world: 'breakout', rate: 5 };

async function health(server, query = '') {
  const response = await fetch(`${server.url}/healthz${query}`);
  return `${response.status} ${(await response.text()).trim()}`;
}

const isWell = (server) => waitFor(async () => (await health(server, '?strict')) === '200 ok');

async function startAlone(t, prepare = (redis) => redis.url) {
  const redis = await startRedis();
  const server = await startServer({ args: ['--redis', await prepare(redis), '--lease', 1] });
  t.after(() => server.stop().finally(() => redis.stop()));
  return { redis, server };
}

describe('the log, the metrics and /healthz', { concurrency: 3 }, () => {
  test('say that Redis is full, even where there is no room to save', async (t) => {
    const { redis, server } = await startAlone(t);
    await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')) === '0');
    await redis.command('CONFIG', 'SET', 'maxmemory', 1);
    await server.waitForLog(/no room can be opened.*maxmemory/);
    assert.equal((await refusal(server.wsUrl('new'), BOARD)).code, 'unavailable');
    assert.match(await health(server), /^200 ok, but Redis is full/);
    assert.match(await health(server, '?strict'), /^503 Redis is full/);
    assert.equal((await server.metrics()).carom_cluster_failing, 1);

    await redis.command('CONFIG', 'SET', 'maxmemory', 0);
    await isWell(server);
    await join(server.wsUrl('new'), BOARD);
    assert.equal((await server.metrics()).carom_cluster_failing, 0);
  });

  test('say that the user has no channels', async (t) => {
    const { redis, server } = await startAlone(t, async (redis) => {
      await redis.command('ACL', 'SETUSER', 'game', 'on', '>pw', '~*', '+@all', 'resetchannels');
      return redis.url.replace('//', '//game:pw@');
    });
    await server.waitForLog(/no channels: allow it &carom:\*/);
    assert.match(await health(server), /^503 .*no channels/);
    assert.equal((await server.metrics()).carom_cluster_failing, 1);
    await redis.command('ACL', 'SETUSER', 'game', '&carom:*');
    await isWell(server);
    await join(server.wsUrl('new'), BOARD);
  });

  test('let HAProxy pass over one process that is cut off, and over none if all are', async (t) => {
    const cluster = await startCluster(t);
    const { redis, nodes, haproxy } = cluster;
    const isCutOff = (node) =>
      waitFor(async () => (await health(node, '?strict')).startsWith('503'));
    const names = Array.from({ length: 9 }, (_, n) => `room-${n}`);
    const said = (words) => haproxy.output.filter((line) => words.test(line)).length;

    const players = names.map((name) => new Visitor(cluster, haproxy.wsUrl(name), BOARD));
    await Promise.all(players.map((player) => player.next()));
    redis.freeze();
    await Promise.all(nodes.map(isCutOff));
    await waitFor(() => said(/ everyone.* has no server/));
    for (const [n, { stay }] of players.entries()) {
      players[n].stop();
      await join(haproxy.wsUrl(names[n]), { token: stay.welcome.token, rate: 1 });
    }
    redis.thaw();
    await Promise.all(nodes.map(isWell));

    await redis.command('ACL', 'SETUSER', 'third', 'on', '>pw', '~*', '&*', '+@all');
    await nodes[2].stop();
    await cluster.replace(nodes[2], ['--redis', redis.url.replace('//', '//third:pw@')]);
    await waitFor(() => said(/ everyone\/carom3 is UP/) > said(/ everyone\/carom3 is DOWN/) - 1);
    const downs = said(/ everyone\/carom3 is DOWN/);
    await redis.command('ACL', 'DELUSER', 'third');
    await waitFor(() => said(/ everyone\/carom3 is DOWN/) > downs);
    assert.match(await health(nodes[2]), /^200 ok, but Redis cannot be reached/);
    for (const name of names) await join(haproxy.wsUrl(`new-${name}`), { ...BOARD, rate: 1 });
  });
});
