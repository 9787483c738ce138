// The kinds of work, which servers do each, and the figures that one run gives.

import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { BASELINE, load, startPinned } from './servers.js';

/** Of IPv4, and of TCP with timestamps. */
const PACKET_HEADER_BYTES = 52;

function figures({ steady, arrival, players, clients, lost, ...report }) {
  const seconds = steady.ms / 1000;
  const headers = PACKET_HEADER_BYTES * (steady.framesIn + steady.framesOut);
  const hallBytes = steady.bytesIn + steady.bytesOut + steady.screenBytes + headers;
  return {
    microseconds: (1000 * steady.cpuMs) / steady.ticks,
    cpuPercent: (100 * steady.cpuMs) / steady.ms,
    deliveredPercent: (100 * steady.ticks) / (60 * seconds * clients),
    ticksPerSecond: steady.playerTicks / players / seconds,
    playerRate: steady.playerMessages / players / seconds,
    pongRate: steady.pongs / players / seconds,
    spectatorRate: (steady.messages - steady.playerMessages) / (clients - players) / seconds,
    bytes: steady.bytes / steady.ticks,
    wakePercent: (100 * steady.sleeps) / steady.messages,
    inputRate: steady.inputs / players / seconds,
    onTimePercent: (100 * steady.inputsOnTime) / steady.checkedInputs,
    messagesUp: steady.framesOut / clients / seconds,
    messagesDown: steady.framesIn / clients / seconds,
    kilobytesUp: steady.bytesOut / clients / steady.ms,
    kilobytesDown: steady.bytesIn / clients / steady.ms,
    screenKilobytes: steady.screenBytes / steady.ms,
    hallMessages: (steady.framesIn + steady.framesOut) / seconds,
    hallMegabits: (8 * hallBytes) / steady.ms / 1000,
    tables: report.tables,
    residentMib: steady.residentKib / 1024,
    gapP99Ms: steady.gapP99Ms,
    behindMs: Math.max(steady.lagMaxMs, report.silenceMaxMs),
    faults: arrival.missedTicks + steady.missedTicks + lost,
    inPlayPercent: (100 * steady.statesInPlay) / steady.decodedStates,
    arrivalSeconds: arrival.ms / 1000,
    arrivalGapP99Ms: arrival.gapP99Ms,
    idleMib: report.idleKib / 1024,
    addedKib: steady.residentKib - report.idleKib,
    spectatorKib: (steady.residentKib - report.playersOnlyKib) / (clients - players),
  };
}

function loaded(title, servers, flags) {
  const run = async (server, timing) => figures(await load(server, { ...timing, ...flags }));
  return { title, servers, run };
}

let pairsRun = 0;

/** Two builds share the core at the same time, so the machine's drift cancels to about 1%. */
async function runBesideBaseline(server, timing) {
  const names = pairsRun++ % 2 === 0 ? [server, 'baseline'] : ['baseline', server];
  const reports = await Promise.all(names.map((name) => load(name, { ...timing, rooms: 125 })));
  const [own, other] = [server, 'baseline'].map((name) => figures(reports[names.indexOf(name)]));
  return { ...own, timesBaseline: own.microseconds / other.microseconds };
}

/** Nanoseconds on a core, and how often it was given one, over all of a process's threads. */
function scheduling(pid) {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) =>
    readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8').split(' '),
  );
  const sum = (column) => threads.reduce((total, thread) => total + Number(thread[column]), 0);
  return { nanoseconds: sum(0), wakes: sum(2) };
}

/** Unlike fetch, this leaves no connection open for the server to keep watch on. */
async function metricsOf({ url }) {
  return text(await new Promise((resolve) => get(`${url}/metrics`, { agent: false }, resolve)));
}

/** A server that has had a room, so that its timer has had to stop. */
async function runEmpty(name) {
  const SECONDS = 2;
  const server = await startPinned(name);
  const player = await join(server.wsUrl('brief'), { world: 'breakout' });
  await player.next('snapshot');
  player.send({ type: 'leave' });
  await player.close();
  await waitFor(async () => /^carom_rooms 0$/m.test(await metricsOf(server)), 'the room to end');
  await sleep(200);
  const before = scheduling(server.process.pid);
  await sleep(1000 * SECONDS);
  const after = scheduling(server.process.pid);
  await server.stop();
  return {
    cpuPercent: (after.nanoseconds - before.nanoseconds) / 1e7 / SECONDS,
    wakesPerSecond: (after.wakes - before.wakes) / SECONDS,
  };
}

const CAROMS = BASELINE ? ['carom', 'baseline'] : ['carom'];
const PEERS = ['floor', ...CAROMS, 'bun', 'colyseus'];
export const CONTESTS = ['ring', 'catch', 'feast', 'mural'];

export const WORKS = {
  a: loaded('A: one room, 1,000 spectators at rate 60', PEERS, { spectators: 1000, rate: 60 }),
  'a-default': loaded('A at the default spectator rate', ['carom', 'bundled'], {
    spectators: 1000,
  }),
  'a-tenth': loaded('A with 100 spectators', ['carom'], { spectators: 100, rate: 60 }),
  b: loaded('B: 250 rooms of 4 players', [...PEERS, 'every', 'stored', 'strict', 'late'], {
    rooms: 250,
  }),
  ...(BASELINE && {
    'b-pair': {
      title: 'B, half of it on the baseline build',
      servers: ['carom'],
      run: runBesideBaseline,
    },
  }),
  worst: loaded(
    'Worst case: 125 rooms of 4, every pointer moving in every tick',
    ['floor', ...CAROMS, 'bun'],
    { rooms: 125, inputs: 60 },
  ),
  rings: loaded('30 Rings of 32 players', ['floor', ...CAROMS], {
    rooms: 30,
    players: 32,
    mode: 'ring',
  }),
  party: loaded(
    'Party: 1,024 guests, every pointer moving in every tick',
    ['floor', ...CONTESTS, 'bun', 'batched'],
    { rooms: 64, players: 16, inputs: 60, 'warm-up-ms': 5000 },
  ),
  'party-64': loaded('The party with 64 guests', ['mural'], {
    rooms: 4,
    players: 16,
    inputs: 60,
    'warm-up-ms': 5000,
  }),
  'b-tenth': loaded('B with 25 rooms', ['carom'], { rooms: 25 }),
  crowd: loaded('16 players and 10,000 spectators', ['every'], {
    players: 16,
    spectators: 10_000,
    'arrival-ms': 9000,
  }),
  empty: { title: 'no rooms', servers: ['carom'], run: runEmpty },
};
