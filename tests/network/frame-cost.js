// Measures the time that Chromium spends in the core for each frame: every call into the wasm,
// decoding included, and the calls that it makes back. Painting is the page's, and is left out.

import { setTimeout as sleep } from 'node:timers/promises';
import { startSlowLink } from '../browser/slow-link.js';
import { closePage, launchBrowser, openPage, waitForSeat } from '../support/browser.js';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';

const ROUND_TRIP_MS = 150;
const WARM_UP_MS = 6000; // past the countdown, with every ball in play
const MEASURED_MS = 15_000;
const BUDGET_MS = 1;
const GAMES = [['breakout', 'classic'], ['breakout', 'arcade'], ['circles'], ['fishbowl']];

/** Runs in the page. Adds up the time in the wasm's exports, and starts a new sum at each frame. */
function timeTheCore() {
  const instantiate = WebAssembly.instantiate;
  let spentMs = 0;
  let depth = 0;
  const timed =
    (name, call) =>
    (...values) => {
      const start = performance.now();
      depth++;
      const result = call(...values);
      if (--depth === 0) spentMs += performance.now() - start;
      if (name === 'frame') {
        globalThis.frameCosts?.push(spentMs);
        spentMs = 0;
      }
      return result;
    };
  WebAssembly.instantiate = async (...values) => {
    const entries = Object.entries((await instantiate(...values)).exports);
    const wrap = ([name, it]) => [name, typeof it === 'function' ? timed(name, it) : it];
    return { exports: Object.fromEntries(entries.map(wrap)) };
  };
}

async function measure(browser, server, link, [world, mode]) {
  const room = mode ?? world;
  const options = { mode, bots: 16 };
  const opener = await join(server.wsUrl(room), { role: 'spectator', rate: 1, world, options });
  const prepare = (page) => page.addInitScript(timeTheCore);
  const page = await openPage(browser, `${link.url}/?room=${room}`, { name: 'Ada', prepare });
  await waitForSeat(page);
  await sleep(WARM_UP_MS);

  await page.evaluate(() => {
    globalThis.frameCosts = [];
  });
  for (const end = Date.now() + MEASURED_MS; Date.now() < end; await sleep(50)) {
    await page.mouse.move(400 + 200 * Math.sin(Date.now() / 500), 250);
  }
  const costs = await page.evaluate(() => globalThis.frameCosts);
  const players = opener.latest('roster').players.length;
  await closePage(page);
  await opener.close();

  costs.sort((a, b) => a - b);
  const mean = costs.reduce((sum, cost) => sum + cost) / costs.length;
  const percentiles = [0.5, 0.99].map((share) => costs[Math.floor(share * costs.length)]);
  const times = [mean, ...percentiles].map((time) => `${time.toFixed(2)} ms`);
  const cells = [room, players, costs.length, ...times];
  console.log(`| ${cells.join(' | ')} |`);
  return mean;
}

const server = await startServer();
const link = await startSlowLink(server.port, ROUND_TRIP_MS);
const browser = await launchBrowser();
try {
  console.log('| Game | Players | Frames | Mean | Median | 99th |\n|---|---|---|---|---|---|');
  for (const game of GAMES) {
    if ((await measure(browser, server, link, game)) >= BUDGET_MS) process.exitCode = 1;
  }
} finally {
  await browser.close();
  await link.stop();
  await server.stop();
}
