// What open lobbies cost the players of a server that has stored a great deal: `make lobby-bench`.

import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import WebSocket from 'ws';

const RESULTS = Number(process.env.RESULTS ?? 1_000_000);
const SECONDS = Number(process.env.BENCH_SECONDS ?? 10);
const [BOARDS, LOBBIES] = [3000, 100];

/** What each lobby asks for, a second after its last answer. */
const QUERIES = {
  "the lobby's": 'world=breakout&mode=arcade&limit=5&boards=12',
  'every board': 'limit=5',
  'every board, 100 each': 'limit=100',
};

/** In a thread of its own, so that reading the answers does not delay it. */
function play(url) {
  const socket = new WebSocket(url);
  let times = [];
  socket.on('open', () => socket.send(JSON.stringify({ type: 'join', world: 'circles' })));
  socket.on('message', (data) => data.includes('"snapshot"') && times.push(performance.now()));
  parentPort.on('message', () => {
    parentPort.postMessage(
      times
        .slice(1)
        .map((time, n) => time - times[n])
        .sort((a, b) => a - b),
    );
    times = [];
  });
}

async function keepAsking(url, signal, tally) {
  await sleep(Math.random() * 1000);
  while (!signal.aborted) {
    await new Promise((resolve) => {
      get(url, { signal }, (response) => {
        tally.refused += response.statusCode !== 200;
        response.on('data', ({ length }) => {
          tally.bytes += length;
        });
        response.on('close', resolve);
      }).on('error', resolve);
    });
    await sleep(1000, undefined, { signal }).catch(() => {});
  }
}

async function measure(place, fill) {
  const { startServer } = await import('../../support/server.js');
  const store = await fill(RESULTS, BOARDS);
  const start = performance.now();
  const server = await startServer({ args: store.args });
  console.log(
    `${place}, ${RESULTS} results: ready after ${Math.round(performance.now() - start)} ms`,
  );
  const player = new Worker(new URL(import.meta.url), { workerData: server.wsUrl('game') });
  const takeGaps = () => new Promise((resolve) => player.once('message', resolve).postMessage(0));
  await sleep(2500);

  for (const [name, query] of Object.entries(QUERIES)) {
    await takeGaps();
    const signal = AbortSignal.timeout(SECONDS * 1000);
    setMaxListeners(0, signal);
    const tally = { bytes: 0, refused: 0 };
    const url = `${server.url}/api/scores?${query}`;
    await Promise.all(Array.from({ length: LOBBIES }, () => keepAsking(url, signal, tally)));
    const gaps = await takeGaps();
    const peak = readFileSync(`/proc/${server.process.pid}/status`, 'utf8').match(
      /VmHWM:\s*(\d+)/,
    )[1];
    console.log(
      `  ${name}: p99 gap ${gaps[Math.floor(gaps.length * 0.99)].toFixed(1)} ms, longest ${gaps.at(-1).toFixed(1)} ms,`,
      `peak ${Math.round(peak / 1024)} MiB, ${(tally.bytes / SECONDS / 1e6).toFixed(1)} MB/s, ${tally.refused} refused`,
    );
  }
  await player.terminate();
  await server.stop();
  await store.stop();
}

if (isMainThread) {
  const { CROWDED_STORES } = await import('./crowded.js');
  for (const [place, fill] of Object.entries(CROWDED_STORES)) await measure(place, fill);
} else {
  play(workerData);
}
