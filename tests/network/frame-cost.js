// Measures the CPU time that Chromium spends in the core for each frame: every call into the wasm,
// decoding included, and the calls that it makes back. Painting is the page's, and is left out.

import { setTimeout as sleep } from 'node:timers/promises';
import { startSlowLink } from '../clients/web/slow-link.js';
import { closePage, launchBrowser, openPage, waitForSeat } from '../support/browser.js';
import { built } from '../support/folders.js';
import { startProcess } from '../support/process.js';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';

const ROUND_TRIP_MS = 150;
const WARM_UP_MS = 6000; // past the countdown, with every ball in play
const MEASURED_MS = 15_000;
const BUDGET_MS = 1;
const GAMES = [
  ['breakout', 'classic', 16],
  ['breakout', 'arcade', 16],
  ['circles', undefined, 16],
  ['fishbowl', undefined, 16],
  ['breakout', 'ring', 32],
  ['circles', 'catch', 32],
  ['fishbowl', 'feast', 32],
  ['breakout', 'mural', 64],
  ['breakout', 'mural', 1024],
].filter(([world, mode]) => !process.env.ONLY || process.env.ONLY === (mode ?? world));

/** Runs in the page. Leaves a mark in the trace on either side of each call into the wasm. */
function markTheCore() {
  const instantiate = WebAssembly.instantiate;
  let depth = 0;
  function marked(name, call) {
    return (...values) => {
      if (depth++ === 0) console.timeStamp('enter');
      const result = call(...values);
      if (--depth === 0) console.timeStamp(name);
      return result;
    };
  }
  WebAssembly.instantiate = async (...values) => {
    const entries = Object.entries((await instantiate(...values)).exports);
    const wrap = ([name, it]) => [name, typeof it === 'function' ? marked(name, it) : it];
    return { exports: Object.fromEntries(entries.map(wrap)) };
  };
}

/** A mark has the thread's own time, `tts`, which stands still while other programs have the CPU. */
function frameCostsMs({ traceEvents }) {
  const marks = traceEvents.filter(({ name }) => name === 'TimeStamp').sort((a, b) => a.ts - b.ts);
  const costs = [];
  let enteredUs;
  let spentUs = 0;
  for (const { args, tts } of marks) {
    if (args.data.message === 'enter') enteredUs = tts;
    else spentUs += tts - (enteredUs ?? tts);
    if (args.data.message === 'draw') {
      costs.push(spentUs / 1000);
      spentUs = 0;
    }
  }
  return costs;
}

async function fillWithBots(server, [world, mode, bots]) {
  const room = mode ?? world;
  const options = { mode, bots };
  const opener = await join(server.wsUrl(room), { role: 'spectator', rate: 1, world, options });
  return { room, players: () => opener.latest('roster').players.length, end: () => opener.close() };
}

/** The benchmark's guests play a wall of panels, and leave one place for the page. */
async function fillWall(server, [, mode, guests]) {
  const load = startProcess(built('bench/load'), [
    ...['carom', '--port', server.port, '--pid', server.process.pid, '--party', 1, '--mode', mode],
    ...['--players', guests - 1, '--news', 1, '--inputs', 60],
    ...['--warm-up-ms', 2 * WARM_UP_MS, '--measure-ms', MEASURED_MS],
  ]);
  await waitFor(
    async () => (await server.metrics()).carom_inputs_total > 0,
    'the wall to be dealt',
  );
  return { room: '0', players: () => guests, end: () => load.kill() };
}

async function measure(browser, server, link, game) {
  const [world, mode] = game;
  const crowd = await (mode === 'mural' ? fillWall : fillWithBots)(server, game);
  const { room } = crowd;
  const prepare = (page) => page.addInitScript(markTheCore);
  const page = await openPage(browser, `${link.url}/?room=${room}`, { name: 'Ada', prepare });
  await waitForSeat(page);
  await sleep(WARM_UP_MS);

  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  for (const end = Date.now() + MEASURED_MS; Date.now() < end; await sleep(50)) {
    await page.mouse.move(400 + 200 * Math.sin(Date.now() / 500), 250);
  }
  const costs = frameCostsMs(JSON.parse(await browser.stopTracing()));
  const players = crowd.players();
  await closePage(page);
  await crowd.end();

  costs.sort((a, b) => a - b);
  const mean = costs.reduce((sum, cost) => sum + cost) / costs.length;
  const percentiles = [0.5, 0.99].map((share) => costs[Math.floor(share * costs.length)]);
  const times = [mean, ...percentiles].map((time) => `${time.toFixed(2)} ms`);
  const cells = [mode ?? world, players, costs.length, ...times];
  console.log(`| ${cells.join(' | ')} |`);
  return mean;
}

const browser = await launchBrowser();
const walls = [];
try {
  console.log('| Game | Players | Frames | Mean | Median | 99th |\n|---|---|---|---|---|---|');
  for (const game of GAMES) {
    const server = await startServer();
    const link = await startSlowLink(server.port, ROUND_TRIP_MS);
    const mean = await measure(browser, server, link, game).finally(async () => {
      await link.stop();
      await server.stop();
    });
    if (!(mean > 0 && mean < BUDGET_MS)) process.exitCode = 1;
    if (game[1] === 'mural') walls.push(mean);
  }
} finally {
  await browser.close();
}
if (walls.length > 0) {
  const growth = walls[1] / walls[0];
  console.log(`A frame on the large wall takes ${growth.toFixed(2)} times one on the small wall.`);
  if (growth > 1.1) process.exitCode = 1;
}
