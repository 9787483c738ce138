// Offers a server on loopback more newcomers than its core can carry, and measures what a room that
// was there first still gets. It fails if a figure misses its target.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProcess } from '../../../support/process.js';
import { CAROM, whenListening } from '../../../support/server.js';
import { join } from '../../../support/socket.js';
import { PATIENCE_MS, waitFor } from '../../../support/wait.js';

const KINDS = ['rooms', 'bots', 'spectators', 'mix'];
const [only, seconds = '120'] = process.argv.slice(2);
if (only && !KINDS.includes(only)) throw new Error(`The kind must be one of ${KINDS.join(', ')}.`);

/** @param {number[]} samples @param {number} share */
const percentile = (samples, share) =>
  [...samples].sort((a, b) => a - b)[Math.ceil(share * samples.length) - 1];

/** @param {() => Promise<unknown>} act @param {number} gapMs @param {number} untilMs */
async function timeRepeatedly(act, gapMs, untilMs) {
  const times = [];
  while (performance.now() < untilMs) {
    const startMs = performance.now();
    await act();
    times.push(performance.now() - startMs);
    await sleep(gapMs);
  }
  return times;
}

/** Plays, and resolves to the room's tick in the next pong. @param {any} player */
function playAndPing(player) {
  player.messages.length = 0;
  player.send({ type: 'input', target: (performance.now() / 100) % 14 });
  player.send({ type: 'ping' });
  return new Promise((resolve, reject) => {
    const look = () => {
      const pong = player.latest('pong');
      if (!pong && !player.closed) return;
      player.socket.off('message', look).off('close', look);
      if (pong) resolve(pong.now);
      else reject(new Error('The first player was dropped.'));
    };
    player.socket.on('message', look).on('close', look);
  });
}

/** @param {any} server */
async function isAtEase(server) {
  const metrics = await server.metrics();
  const strides = ['idle_stride', 'spectator_stretch', 'player_stride'];
  return (
    !metrics.carom_overload_refusing &&
    strides.every((name) => metrics[`carom_overload_${name}`] === 1)
  );
}

/** @param {string} kind */
async function measure(kind) {
  const server = await whenListening(
    startProcess('taskset', ['--cpu-list', 0, CAROM, '--port', 0]),
  );
  const opening = { world: 'breakout', options: { mode: 'arcade', bots: 3 } };
  const first = await join(server.wsUrl('first'), opening, { protocol: 'carom.v1.bin' });
  const health = async () => (await fetch(`${server.url}/healthz`)).text();
  await health();
  const flood = fork(new URL('flood.js', import.meta.url), [String(server.port), kind]);
  await once(flood, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) });

  const startTick = await playAndPing(first);
  const startMs = performance.now();
  const untilMs = startMs + 1000 * Number(seconds);
  const [trips, answers] = await Promise.all([
    timeRepeatedly(() => playAndPing(first), 50, untilMs),
    timeRepeatedly(health, 250, untilMs),
  ]);
  const ticks = (await playAndPing(first)) - startTick;
  const endMs = performance.now();
  const metrics = await server.metrics();
  flood.send('report');
  const [counts] = await once(flood, 'message');
  await waitFor(() => isAtEase(server), 'the server to recover');
  const recoverySeconds = (performance.now() - endMs) / 1000;
  await server.stop();
  return {
    ...counts,
    ticksPerSecond: (1000 * ticks) / (endMs - startMs),
    tripP99Ms: percentile(trips, 0.99),
    healthMaxMs: percentile(answers, 1),
    recoverySeconds,
    cpuPercent: (1e5 * metrics.process_cpu_seconds_total) / (endMs - startMs),
  };
}

for (const kind of only ? [only] : KINDS) {
  const figures = await measure(kind);
  const targets = {
    'twice the load was offered': figures.refused >= figures.admitted,
    'each newcomer is answered': figures.failed === 0,
    'no player is dropped': figures.dropped === 0,
    '59.5 ticks a second': figures.ticksPerSecond >= 59.5,
    'a p99 round trip under 50 ms': figures.tripP99Ms < 50,
    '/healthz within 100 ms': figures.healthMaxMs < 100,
    'recovery within 10 s': figures.recoverySeconds < 10,
  };
  const missed = Object.entries(targets).flatMap(([name, met]) => (met ? [] : [name]));
  const shown = Object.entries(figures).map(([name, value]) => `${name} ${+value.toFixed(1)}`);
  console.log(
    `${kind}: ${shown.join(', ')}${missed.length ? `\n  MISSED: ${missed.join('; ')}` : ''}`,
  );
  if (missed.length) process.exitCode = 1;
}
