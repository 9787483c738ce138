// `make cluster-bench`: what a room costs its owner when other processes serve its audience, and
// how much later a tick reaches a client by way of Redis.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { brief, spread } from '../../bench/report.js';
import { built } from '../../support/folders.js';
import { runProcess, startProcess } from '../../support/process.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { startCluster } from './cluster.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const MEASURE_MS = 5000;
const AUDIENCES = [100, 5000];
const ROOM = '0'; // the load generator's

const pin = (pid, core) => runProcess('taskset', ['--all-tasks', '--pid', '--cpu-list', core, pid]);
const cpuMs = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
const quantile = (values, share) => values.sort((a, b) => a - b)[Math.floor(values.length * share)];

function startAudience(node, spectators) {
  const flags = { port: node.port, pid: node.process.pid, players: 0, spectators };
  const words = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]);
  return startProcess(built('bench/load'), ['carom', ...words, '--measure-ms', 60_000]);
}

async function measureCpu(cluster, player, audience) {
  const [owner, ...mirrors] = cluster.nodes;
  const loads = mirrors.map((node) => startAudience(node, audience / mirrors.length));
  await waitFor(() => player.spectators === audience, `${audience} spectators`);
  await sleep(1000);
  const pids = [owner.process.pid, mirrors[0].process.pid, cluster.redisPid];
  const before = pids.map(cpuMs);
  await sleep(MEASURE_MS);
  const [ownerCpu, mirrorCpu, redisCpu] = pids.map(
    (pid, index) => (1000 * (cpuMs(pid) - before[index])) / MEASURE_MS,
  );
  assert.equal(player.spectators, audience);
  await Promise.all(loads.map((load) => load.kill()));
  await waitFor(() => player.spectators === 0, 'the audience to go');
  return { ownerCpu, mirrorCpu, redisCpu };
}

async function seat(node, fields) {
  const client = await join(node.wsUrl(ROOM), fields, { protocol: 'carom.v1.bin' });
  const player = { client, arrivals: [], spectators: 0, onPong: () => {} };
  client.socket.removeAllListeners('message').on('message', (data, binary) => {
    const message = binary ? { type: 'tick' } : JSON.parse(data);
    if (message.type === 'tick') player.arrivals.push(performance.now());
    if (message.type === 'roster') player.spectators = message.spectators;
    if (message.type === 'pong') player.onPong();
  });
  return player;
}

async function roundTrip(player) {
  const start = performance.now();
  await new Promise((resolve) => {
    player.onPong = resolve;
    player.client.send({ type: 'ping' });
  });
  return performance.now() - start;
}

async function measureHop(near, far) {
  const trips = { near: [], far: [] };
  [near.arrivals, far.arrivals] = [[], []];
  for (let index = 0; index < 300; index++) {
    trips.near.push(await roundTrip(near));
    trips.far.push(await roundTrip(far));
    await sleep(15);
  }
  // Each tick is one message, and the hop is far shorter than a tick.
  const delays = far.arrivals
    .slice(1)
    .map((at) => at - near.arrivals.findLast((sent) => sent <= at + 1));
  return [
    `A tick arrives later by ${brief(quantile(delays, 0.5))} ms, p99 ${brief(quantile(delays, 0.99))} ms`,
    `A player's round trip takes ${brief(quantile(trips.far, 0.5))} ms through a mirror, ` +
      `and ${brief(quantile(trips.near, 0.5))} ms at the owner`,
  ];
}

const endings = [];
const cluster = await startCluster({ after: (ending) => endings.push(ending) });
try {
  const [owner, ...mirrors] = cluster.nodes;
  cluster.redisPid = (await cluster.redis.command('INFO', 'server')).match(/process_id:(\d+)/)[1];
  const player = await seat(owner, { world: 'breakout', options: { bots: 3, seed: 1 } });
  const far = await seat(mirrors[0]);
  const hop = await measureHop(player, far);
  far.client.send({ type: 'leave' });
  await far.client.close();

  // The owner has a core to itself. The load generators inherit this process's.
  await pin(owner.process.pid, 0);
  const others = [process.pid, cluster.redisPid, ...mirrors.map((node) => node.process.pid)];
  for (const pid of others) await pin(pid, 1);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const round = {};
    for (const size of AUDIENCES) round[size] = await measureCpu(cluster, player, size);
    rounds.push(round);
  }

  const figure = (read) => {
    const { median, least, most } = spread(rounds, read);
    return `${brief(median)} (${brief(least)} to ${brief(most)})`;
  };
  console.log('| Spectators | Owner, ms of CPU a second | Each of two mirrors | Redis |');
  for (const size of AUDIENCES) {
    const cells = ['ownerCpu', 'mirrorCpu', 'redisCpu'].map((name) => figure((r) => r[size][name]));
    console.log(`| ${[size, ...cells].join(' | ')} |`);
  }
  const [few, many] = AUDIENCES;
  console.log(
    `The owner's CPU grows by a factor of ${figure((r) => r[many].ownerCpu / r[few].ownerCpu)}`,
  );
  console.log(hop.join('\n'));
  await player.client.close();
} finally {
  for (const ending of endings) await ending();
}
