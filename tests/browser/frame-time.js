// Prints what a frame costs in Chromium, for one of 16 players at 150 ms of round trip.
// The core's share is every call into WebAssembly: decoding, prediction and the list of shapes.

import { closePage, launchBrowser, openPage, waitForSeat } from '../support/browser.js';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';
import { startSlowLink } from './slow-link.js';

const ROUND_TRIP_MS = 150;
const WARM_UP_MS = 5000;
const MEASURE_MS = 20_000;
const GAMES = [['breakout', 'classic'], ['breakout', 'arcade'], ['circles'], ['fishbowl']];

/** Runs in the page. */
async function measure([warmUpMs, measureMs]) {
  const { prototype } = (await import(new URL('core.js', location.href))).Core;
  const { call } = prototype;
  const { requestAnimationFrame: request } = window;
  const frames = [];
  let coreMs = 0;
  let depth = 0;

  prototype.call = function (...values) {
    const startMs = performance.now();
    depth++;
    call.apply(this, values);
    if (--depth === 0) coreMs += performance.now() - startMs;
  };
  window.requestAnimationFrame = (draw) =>
    request((timeMs) => {
      const [startMs, betweenFramesMs] = [performance.now(), coreMs];
      draw(timeMs);
      frames.push({ coreMs, allMs: performance.now() - startMs + betweenFramesMs });
      coreMs = 0;
    });

  // The player never rests, so each frame has new input to predict with.
  const stage = document.getElementById('stage');
  setInterval(() => {
    const clientX = innerWidth * (0.4 + 0.3 * Math.sin(performance.now() / 400));
    const pointer = { clientX, clientY: innerHeight / 2, buttons: 1 };
    stage.dispatchEvent(new PointerEvent('pointermove', pointer));
  }, 16);

  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await wait(warmUpMs);
  frames.length = 0;
  await wait(measureMs);
  return frames;
}

function summarise(frames) {
  const mean = (key) => frames.reduce((sum, frame) => sum + frame[key], 0) / frames.length;
  const sorted = frames.map(({ coreMs }) => coreMs).sort((a, b) => a - b);
  const share = (part) => sorted[Math.floor(part * sorted.length)];
  const round = (number) => Number(number.toFixed(2));
  return {
    'frames a second': Math.round((1000 * frames.length) / MEASURE_MS),
    'core ms, mean': round(mean('coreMs')),
    median: round(share(0.5)),
    p99: round(share(0.99)),
    'with drawing, mean': round(mean('allMs')),
  };
}

const server = await startServer();
const link = await startSlowLink(server.port, ROUND_TRIP_MS);
const browser = await launchBrowser();
try {
  const table = {};
  for (const [world, mode] of GAMES) {
    const room = mode ?? world;
    const options = { mode, bots: 15, seed: 1 };
    const opener = await join(server.wsUrl(room), { role: 'spectator', rate: 1, world, options });
    const page = await openPage(browser, `${link.url}/?room=${room}`);
    await waitForSeat(page);
    await opener.next('roster', ({ players }) => players.length === 16);
    await opener.close();
    table[room] = summarise(await page.evaluate(measure, [WARM_UP_MS, MEASURE_MS]));
    await page.getByRole('link', { name: 'Lobby', exact: true }).click();
    await closePage(page);
  }
  console.table(table);
} finally {
  await browser.close();
  await link.stop();
  await server.stop();
}
