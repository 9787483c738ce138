// What may befall a cluster. Each checks what must hold however slow the machine is, and returns
// its times for failover.check.js to judge.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { startCluster, waitForLobby } from './cluster.js';
import { followBall, Visitor } from './visitor.js';

const BOARD = { world: 'breakout', options: { seed: 1 } };
const scores = ({ state }) => state.players.map(({ score }) => score);
const hasScored = (snapshot) => scores(snapshot).some((score) => score > 0);

function assertKeptSeat(visitor) {
  const seats = visitor.stays.map(({ welcome }) => `${welcome.player} ${welcome.token}`);
  assert.equal(new Set(seats).size, 1);
  const ticks = visitor.snapshots.map(({ tick }) => tick);
  const backwards = ticks.findIndex((tick, index) => tick <= ticks[index - 1]);
  assert.equal(backwards, -1, `Tick ${ticks[backwards]} came after ${ticks[backwards - 1]}`);
}

async function seatTwo(cluster, options) {
  const players = [];
  for (const name of ['Ada', 'Bo']) {
    const url = cluster.haproxy.wsUrl('board');
    players.push(
      new Visitor(cluster, url, { ...BOARD, name }, { onSnapshot: followBall, ...options }),
    );
    await players.at(-1).next();
  }
  return players;
}

/** Resolves once a checkpoint has been stored that was taken after this call. */
async function checkpointed(cluster, room) {
  const read = () =>
    cluster.redis.command('--no-raw', 'HGET', `carom:checkpoint:${room}`, 'checkpoint');
  for (let changes = 0; changes < 2; changes++) {
    const before = await read();
    await waitFor(async () => (await read()) !== before, 'a checkpoint', { intervalMs: 100 });
  }
}

export async function killOwner(t, { afterMs = 0 } = {}) {
  const cluster = await startCluster(t);
  const [ada, bo] = await seatTwo(cluster);
  const [owner, other] = await cluster.ownerFirst('board');
  const watcher = new Visitor(cluster, other.wsUrl('board'), { role: 'spectator' });
  const scored = await ada.next(hasScored);
  await checkpointed(cluster, 'board');
  await sleep(afterMs);

  const killedAt = performance.now();
  await owner.kill('SIGKILL');
  await waitFor(() => [ada, bo].every((one) => one.stays.length > 1 && one.newest), 'the seats');
  const [before, after] = [ada.stays[0].snapshots.at(-1), ada.stays[1].snapshots[0]];
  const back = Math.max(after.at, bo.stays[1].snapshots[0].at);
  for (const player of [ada, bo]) assertKeptSeat(player);
  assert.ok(scores(after).every((score, index) => score >= scores(scored)[index]));
  await watcher.next(({ tick }) => tick > after.tick);
  assert.equal(watcher.stays.length, 1, 'A spectator on a mirror need not even reconnect');

  // On a slow machine these may have passed already.
  const seen = (test) =>
    waitFor(() => ada.stays[1].snapshots.find(test), `a snapshot that passes ${test}`);
  const countdown = await seen(({ state }) => state.phase !== scored.state.phase);
  const playing = await seen(
    ({ tick, state }) => tick > countdown.tick && state.phase === scored.state.phase,
  );
  assert.deepEqual(
    ada.roster.players.map(({ name }) => name),
    ['Ada', 'Bo'],
  );
  return {
    backMs: back - killedAt,
    playingMs: playing.at - killedAt,
    lostMs: ((before.state.tick - after.state.tick + 1) * 1000) / 60,
    phase: countdown.state.phase,
  };
}

export async function rollingRestart(t, { rooms }) {
  const cluster = await startCluster(t);
  const names = Array.from({ length: rooms }, (_, index) => `room-${index}`);
  // Here bots do the scoring; the boards are too large for them to reach the next game.
  const fields = { world: 'breakout', rate: 4, options: { bots: 3 } };
  const players = names.map((name) => new Visitor(cluster, cluster.haproxy.wsUrl(name), fields));
  await Promise.all(players.map((player) => player.next(hasScored)));

  for (const node of [...cluster.nodes]) {
    await node.stop();
    await cluster.replace(node);
    await Promise.all(players.map((player) => player.next()));
  }
  await waitForLobby(cluster, names);
  for (const player of players) {
    assertKeptSeat(player);
    assert.ok(player.stays.length > 1, 'Every process was restarted, so everyone moved');
    assert.deepEqual(
      player.errors.filter((code) => code !== 'unavailable'),
      [],
    );
    player.snapshots.reduce((earlier, later) => {
      assert.ok(later.state.tick > earlier.state.tick, 'The game went back in time');
      assert.ok(scores(later).every((score, index) => score >= (scores(earlier)[index] ?? 0)));
      return later;
    });
  }
  const pauses = players.flatMap(({ snapshots }) =>
    snapshots.slice(1).map(({ at }, index) => at - snapshots[index].at),
  );
  return { longestPauseMs: pauses.reduce((a, b) => Math.max(a, b)) };
}

export async function handOverAudience(t) {
  const cluster = await startCluster(t);
  const [owner, ...others] = cluster.nodes;
  const screen = await join(owner.wsUrl('show'), { ...BOARD, role: 'spectator' });
  const { state } = await screen.next('snapshot');
  await owner.stop();
  assert.equal((await screen.waitForClose()).code, 1012);

  // Nobody has asked for it, so it is shared out, and must then outlive its first ticks.
  await waitFor(async () => others.includes((await cluster.lease('show')).node), 'a new owner');
  await checkpointed(cluster, 'show');
  const back = await join(others[0].wsUrl('show'), { role: 'spectator' });
  const resumed = await back.next('snapshot');
  assert.equal(resumed.state.seed, state.seed);
  await back.close();
  await waitFor(
    async () => (await cluster.redis.command('EXISTS', 'carom:checkpoint:show')) === '0',
  );
  const keptFor = async () => Number(await cluster.redis.command('TTL', 'carom:lease:show'));
  await waitFor(async () => (await keptFor()) > 3600, 'the fence to be kept for its earlier owner');
}

/** Whoever is back first must not take the rooms of those whose leases happened to lapse first. */
export async function interruptEveryone(t) {
  const { nodes, redis } = await startCluster(t, { args: ['--lease', 2] });
  for (const node of nodes) node.process.kill('SIGSTOP');
  const fresh = () => redis.command('ZCOUNT', 'carom:alive', Date.now() + 900, '+inf');
  await waitFor(async () => (await fresh()) === '0', 'every lease to be half over');
  nodes[0].process.kill('SIGCONT');
  await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')) === '1', 'a grace');
}

export async function slowHandOver(t) {
  const { nodes, redis } = await startCluster(t);
  const ada = await join(nodes[0].wsUrl('board'), BOARD);
  redis.freeze();
  const stopped = nodes[0].stop();
  assert.equal((await ada.waitForClose()).code, 1012);
  // It waits only a second for Redis, so on a slow machine it may be gone already.
  const health = await fetch(`${nodes[0].url}/healthz`).catch(() => ({ status: 503 }));
  assert.equal(health.status, 503);
  await stopped;
  redis.thaw();
}

export async function freezeOwner(t) {
  const cluster = await startCluster(t);
  const [ada, bo] = await seatTwo(cluster, { patienceMs: 1500 });
  const [owner, ...others] = await cluster.ownerFirst('board');
  const loyal = new Visitor(cluster, owner.wsUrl('board'), { role: 'spectator', rate: 60 });
  const watchers = others.map(
    (node) => new Visitor(cluster, node.wsUrl('board'), { role: 'spectator', rate: 60 }),
  );
  await Promise.all([loyal, ...watchers].map((visitor) => visitor.next()));
  await checkpointed(cluster, 'board');
  const old = await cluster.lease('board');

  owner.process.kill('SIGSTOP');
  const lastOld = Math.max(...[ada, loyal, ...watchers].map(({ newest }) => newest.tick));
  const isNew = ({ tick }) => tick > lastOld + 500;
  await Promise.all([ada, bo, ...watchers].map((visitor) => visitor.next(isNew)));
  const successor = await cluster.lease('board');
  assert.ok(successor.fence > old.fence);
  owner.process.kill('SIGCONT');

  await loyal.next(isNew);
  assert.equal(loyal.stays[0].closeCode, 1012);
  assert.ok(!loyal.stays[0].snapshots.some(isNew));
  assert.equal((await owner.metrics()).carom_rooms, 0);
  await Promise.all(watchers.map((visitor) => visitor.next()));
  for (const visitor of [ada, bo, loyal, ...watchers]) assertKeptSeat(visitor);

  // Any tick of the old owner that slipped into a mirror would make its states differ.
  const truth = new Map(ada.snapshots.map(({ tick, state }) => [tick, state]));
  const shared = watchers
    .flatMap(({ snapshots }) => snapshots)
    .filter(({ tick }) => truth.has(tick));
  assert.ok(shared.some(isNew));
  for (const { tick, state } of shared) assert.deepEqual(state, truth.get(tick));
  const stored = await cluster.redis.command('HGET', 'carom:checkpoint:board', 'fence');
  assert.equal(Number(stored), successor.fence);
}

export async function stopRedis(t, { empty, awayMs = 0 }) {
  const cluster = await startCluster(t, { redis: { persistent: !empty } });
  const names = cluster.nodes.map((_, index) => `home-${index}`);
  const locals = cluster.nodes.map(
    (node, index) => new Visitor(cluster, node.wsUrl(names[index]), BOARD),
  );
  await Promise.all(locals.map((player) => player.next()));
  const guest = new Visitor(cluster, cluster.nodes[1].wsUrl(names[0]), {});
  await guest.next();
  await waitForLobby(cluster, names);
  const old = await cluster.lease(names[0]);

  await cluster.redis.stop();
  const newcomer = await connect(cluster.nodes[0].wsUrl('new'));
  newcomer.send({ type: 'join', ...BOARD });
  assert.equal((await newcomer.next('error')).code, 'unavailable');
  await waitFor(() => guest.errors.includes('unavailable'), 'the guest to be turned away');
  await sleep(awayMs);
  await Promise.all(locals.map((player) => player.next()));

  // The guest keeps asking for its room, and must not be given it in place of its owner.
  await cluster.redis.start({ empty });
  await guest.next();
  await waitForLobby(cluster, names);
  assert.deepEqual(await cluster.lease(names[0]), old);
  assertKeptSeat(guest);
  for (const player of locals) assert.equal(player.stays.length, 1);
  await checkpointed(cluster, names[0]);

  await new Visitor(cluster, cluster.haproxy.wsUrl('new'), BOARD).next();
  assert.ok((await cluster.lease('new')).fence > old.fence);
}
