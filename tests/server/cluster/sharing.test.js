// A cluster in good health acts as one server.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built, ROOT } from '../../support/folders.js';
import { freePort } from '../../support/ports.js';
import { runProcess } from '../../support/process.js';
import { CAROM, startServer } from '../../support/server.js';
import { connect, join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { download, shortGame } from '../storage/games.js';
import { getJson, idOf, startCluster, waitForLobby } from './cluster.js';

const PASSWORD = 'open sesame@1';
const BOARD = { world: 'breakout' };
const LEVELS = `${ROOT}/tests/server/storage/levels`;
const inputOf = ({ state }, player) => state.players.find((one) => one.player === player)?.input;

/** A batch as docs/binary-stream.md has it, which asks for three ticks in a message and pings. */
function batchOf(firstTick, targets, pingId) {
  const bytes = Buffer.alloc(8 + 25 * targets.length);
  bytes.set([2, 1, 3, targets.length]);
  bytes.writeUInt32LE(pingId, 4);
  for (const [index, target] of targets.entries()) {
    const input = bytes.subarray(8 + 25 * index);
    input.set([1, 4]);
    input.writeInt32LE(256 * target, 4);
    input.writeBigUInt64LE(BigInt(firstTick + index), 16);
  }
  return bytes;
}

test('a cluster', async (t) => {
  const cluster = await startCluster(t, {
    binary: built('carom-sanitize'),
    redis: { password: PASSWORD },
    args: ['--log-level', 'debug', '--lease', 4, '--seat-grace', 0, '--levels', LEVELS],
  });
  const { nodes, haproxy, redis } = cluster;
  const gauge = (name) => Promise.all(nodes.map(async (node) => (await node.metrics())[name]));
  async function empty(clients) {
    await Promise.all(clients.map((client) => client.close()));
    await waitFor(async () => (await redis.command('KEYS', 'carom:rooms:*')) === '', 'no rooms');
  }

  await t.test('shares a board among players and spectators on every process', async () => {
    const players = [];
    for (const node of nodes) players.push(await join(node.wsUrl('board'), BOARD));
    const watchers = await Promise.all(
      nodes.map((node) => join(node.wsUrl('board'), { role: 'spectator', rate: 60 })),
    );
    assert.deepEqual(
      players.map(({ welcome }) => welcome.player),
      [0, 1, 2],
    );
    for (const [index, player] of players.entries())
      player.send({ type: 'input', target: index + 2 });
    const steered = (snapshot) => players.every((_, i) => inputOf(snapshot, i)?.target === i + 2);
    const { tick: from } = await players[0].next('snapshot', steered);
    const clients = [...players, ...watchers];
    const shared = await waitFor(() => {
      const states = clients.map(
        (client) => new Map(client.all('snapshot').map((s) => [s.tick, s])),
      );
      const ticks = [...states[0].keys()].filter((n) => n >= from && states.every((s) => s.has(n)));
      return ticks.length >= 30 && ticks.map((tick) => states.map((byTick) => byTick.get(tick)));
    });
    for (const [first, ...rest] of shared) for (const other of rest) assert.deepEqual(other, first);

    await watchers[2].next('roster', (roster) => roster.spectators === 3 && roster.free === 13);
    await waitForLobby(cluster, ['board']);
    assert.deepEqual(await gauge('carom_rooms'), [1, 0, 0]);
    assert.deepEqual(await gauge('carom_players'), [1, 1, 1]);
    await empty(clients);
    await waitForLobby(cluster, []);
  });

  await t.test('takes a batch through a tunnel, and sends batches from the mirror', async () => {
    const ada = await join(nodes[0].wsUrl('batch'), BOARD);
    const bo = await join(nodes[1].wsUrl('batch'), {}, { protocol: 'carom.v1.bin' });
    assert.equal(bo.welcome.crowd, 9);
    await bo.next('binary');
    const tick = (await waitFor(() => ada.latest('snapshot'), 'a snapshot')).tick + 90;
    bo.send(batchOf(tick, [2, 3, 4], 77));
    await bo.next('pong', ({ id }) => id === 77);
    const [messages, ticks] = [bo.all('binary').length, ada.all('snapshot').length];
    for (const [index, target] of [2, 3, 4].entries()) {
      const snapshot = await ada.next('snapshot', (one) => one.tick === tick + index);
      assert.equal(inputOf(snapshot, bo.welcome.player).target, target);
    }
    await waitFor(() => bo.all('binary').length >= messages + 40, 'forty more messages');
    assert.ok(ada.all('snapshot').length - ticks > 2 * 40);
    await empty([ada, bo]);
  });

  await t.test('keeps the rules for seats on a process that is not the owner', async () => {
    const ada = await join(nodes[0].wsUrl('duo'), { ...BOARD, options: { seats: 2 } });
    const bo = await join(nodes[1].wsUrl('duo'));
    const cy = await connect(nodes[2].wsUrl('duo'));
    for (const fields of [{}, { world: 'circles', role: 'spectator' }, { role: 'spectator' }]) {
      cy.send({ type: 'join', ...fields });
      await waitFor(() => cy.latest('welcome') || cy.all('error').length > (fields.world ? 1 : 0));
    }
    assert.deepEqual(
      cy.all('error').map(({ code }) => code),
      ['room_full', 'wrong_world'],
    );
    await waitFor(async () => (await gauge('carom_cluster_tunnels')).join() === '0,1,0');

    const again = await join(nodes[2].wsUrl('duo'), { token: bo.welcome.token });
    assert.equal((await bo.waitForClose()).code, 4000);
    again.send({ type: 'ping', id: 7 });
    assert.equal((await again.next('pong')).id, 7);
    again.send({ type: 'leave' });
    await cy.next('roster', ({ free }) => free === 1);
    cy.send({ type: 'join', name: 'Cy' });
    await ada.next('roster', ({ players }) => players[1]?.name === 'Cy');
    await empty([ada, cy, again]);
  });

  await t.test('publishes a feed only while it is wanted, and mends a gap in it', async () => {
    const publishes = async () =>
      (await redis.command('INFO', 'commandstats')).match(/cmdstat_publish:calls=(\d+)/)[1];
    const ada = await join(nodes[0].wsUrl('feed'), BOARD);
    const before = await publishes();
    await ada.next('snapshot', ({ tick }) => tick > 20);
    assert.equal(await publishes(), before);

    const watcher = await join(nodes[1].wsUrl('feed'), { role: 'spectator', rate: 60 });
    await waitFor(async () => {
      await redis.command('CLIENT', 'KILL', 'TYPE', 'pubsub');
      const { tick: now } = ada.latest('snapshot');
      await watcher.next('snapshot', ({ tick }) => tick > now + 10);
      return (await gauge('carom_cluster_feed_gaps_total'))[1] > 0;
    });
    const last = watcher.latest('snapshot');
    assert.deepEqual(await ada.next('snapshot', ({ tick }) => tick === last.tick), last);
    await empty([ada, watcher]);
  });

  await t.test('puts 100 simultaneous first joins in one room', async () => {
    const clients = await Promise.all(
      Array.from({ length: 100 }, (_, index) => connect(nodes[index % 3].wsUrl('rush'))),
    );
    for (const [index, client] of clients.entries()) {
      client.send({ type: 'join', ...BOARD, rate: 2, role: index < 16 ? 'player' : 'spectator' });
    }
    const welcomes = await Promise.all(clients.map((client) => client.next('welcome')));
    assert.equal(new Set(welcomes.slice(0, 16).map(({ player }) => player)).size, 16);
    const snapshots = await Promise.all(clients.map((client) => client.next('snapshot')));
    assert.equal(new Set(snapshots.map(({ state }) => state.seed)).size, 1);
    assert.deepEqual((await gauge('carom_rooms')).sort(), [0, 0, 1]);
    await empty(clients);
  });

  await t.test('has HAProxy send players to the owner, and spread spectators', async () => {
    const clients = [];
    for (const room of ['one', 'ONE', 'two', 'two', 'three', 'three']) {
      clients.push(await join(haproxy.wsUrl(room), BOARD));
    }
    assert.deepEqual(await gauge('carom_cluster_tunnels'), [0, 0, 0]);
    for (let index = 0; index < 12; index++) {
      clients.push(await join(haproxy.wsUrl('one?watch'), { role: 'spectator' }));
    }
    assert.deepEqual(await gauge('carom_spectators'), [4, 4, 4]);
    assert.equal((await fetch(`${haproxy.url}/metrics`)).status, 404);
    assert.equal((await getJson(`${haproxy.url}/api/server`)).local_only, false);
    await empty(clients);
  });

  await t.test('passes on the address of a client, and not what it says of itself', async () => {
    const options = { localAddress: '127.0.0.9', headers: { 'x-forwarded-for': '192.0.2.1' } };
    const client = await connect(haproxy.wsUrl('origin'), options);
    client.send('x'.repeat(5000));
    await client.waitForClose();
    const said = () => nodes.flatMap(({ logs }) => logs).join('\n');
    await waitFor(() => /127\.0\.0\.9 sent a message past/.test(said()), said);
    assert.doesNotMatch(said(), /192\.0\.2\.1/);
  });

  await t.test('tells everyone of a replay, which every process lists and serves', async () => {
    const first = await join(nodes[0].wsUrl('won'), { ...shortGame(), role: 'spectator' });
    const watcher = await join(nodes[1].wsUrl('won'), { role: 'spectator' });
    const ada = await join(nodes[2].wsUrl('won'), { name: 'Ada', rate: 10 });
    ada.send({ type: 'input', launch: true });
    const { replay } = await ada.next('result');
    for (const client of [first, watcher])
      assert.equal((await client.next('result')).replay, replay);
    const { file } = await download(nodes[0], replay);
    for (const node of nodes) {
      const copy = await download(node, replay);
      assert.equal(copy.response.status, 200);
      assert.deepEqual(copy.file, file);
      const { boards } = await getJson(`${node.url}/api/scores`);
      assert.equal(boards[0].scores[0].replay, replay);
    }
    await empty([first, watcher, ada]);
  });

  await t.test('gives a mirror the outcome once its result is stored', async () => {
    const first = await join(nodes[0].wsUrl('final'), { ...shortGame(), role: 'spectator' });
    const ada = await join(nodes[1].wsUrl('final'));
    ada.send({ type: 'input', launch: true });
    const outcome = await ada.next('outcome');
    assert.equal(await redis.command('EXISTS', `carom:replay:${outcome.replay}`), '1');
    await empty([first, ada]);
  });

  await t.test('frees a lease that its holder never heard of', async () => {
    await redis.command('HSET', 'carom:lease:stuck', 'owner', idOf(nodes[0]), 'fence', 1);
    await empty([await join(nodes[1].wsUrl('stuck'), BOARD)]);
  });

  await t.test('closes a silent player whose mirror missed the loss of the seat', async () => {
    const ada = await join(nodes[0].wsUrl('deaf'), BOARD);
    const bo = await join(nodes[1].wsUrl('deaf'));
    nodes[1].process.kill('SIGSTOP');
    await redis.command('CLIENT', 'KILL', 'TYPE', 'pubsub');
    const again = await join(nodes[0].wsUrl('deaf'), { token: bo.welcome.token });
    await again.next('snapshot', ({ tick }) => tick > again.welcome.tick + 10);
    nodes[1].process.kill('SIGCONT');
    assert.equal((await bo.waitForClose()).code, 1012);
    await empty([ada, again]);
  });

  await t.test('leaves nothing in Redis of a room that has ended, or never was', async () => {
    await empty([await join(nodes[0].wsUrl('brief'), BOARD)]);
    assert.equal(await redis.command('KEYS', '*brief*'), '');
    const client = await connect(nodes[0].wsUrl('nowhere'));
    client.send({ type: 'join' });
    assert.equal((await client.next('error')).code, 'no_such_room');
    await empty([client]);
    assert.equal(await redis.command('KEYS', '*nowhere*'), '');
  });

  await t.test('never logs the password', async () => {
    const wrong = await startServer({ args: ['--redis', redis.url.replace('sesame', 'barley')] });
    await wrong.waitForLog(/cut off from the cluster.*(password|WRONGPASS)/i);
    assert.equal((await fetch(`${wrong.url}/healthz`)).status, 503);
    await wrong.stop();
    const bad = await runProcess(CAROM, ['--redis', 'redis://:sesame@host:port']);
    assert.equal(bad.code, 2);
    const said = [...nodes, wrong].flatMap(({ logs, output }) => [...logs, ...output]);
    assert.doesNotMatch([...said, bad.stderr].join('\n'), /sesame|barley/);
  });
});

test('a process whose Redis is not there says so, and stops cleanly', async () => {
  const port = await freePort();
  const server = await startServer({
    args: ['--redis', `redis://127.0.0.1:${port}`, '--lease', 1],
  });
  await server.waitForLog(new RegExp(`cut off from the cluster.*${port}`));
  await server.stop();
});
