// Measures a big screen at 1920x1080 in each contest, with all heats in view and close to one, and
// through a whole game of Mural:
//
//     node tests/clients/web/frame-time.js [GUESTS [SECONDS]]
//
// With SCREENSHOTS set to a folder, it photographs each view too.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import WebSocket from 'ws';
import {
  CATCH,
  command,
  FEAST,
  openParty,
  partyOf,
  pastCountdown,
  RING,
  untimed,
} from '../../server/room/party/guests.js';
import { BIG_SCREEN, closePage, launchBrowser, openPage } from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { guestName } from './crowd.js';
import { viewOfMural } from './film/film.js';
import { showsScreen, withHostKey } from './party-tour.js';

const [guests = 1000, seconds = 4] = process.argv.slice(2).map(Number);
assert.ok(guests > 32 && guests <= 1024, 'A party of several heats has 33 to 1,024 guests.');
const ROUNDS = untimed(RING, CATCH, FEAST);
const MURAL = { world: 'breakout', mode: 'mural' };
const AIM_MS = 16;
const TURN_MS = 700;
const MURAL_STRETCH_MS = 2000;

/** They read nothing and steer blindly, which leaves the machine to the browser. */
async function inviteDeafCrowd(url) {
  const knows = ['party', ...[...ROUNDS, MURAL].map(({ world, mode }) => `${world}/${mode}`)];
  const sockets = [];
  for (let at = 0; at < guests; at++) {
    const socket = new WebSocket(url, 'carom.v1.bin');
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'join', name: guestName(at % 150), rate: 1, knows }));
    sockets.push(socket);
  }
  let beat = 0;
  const timer = setInterval(() => {
    beat++;
    for (const [at, socket] of sockets.entries()) {
      const [move, move_y] = [1.7, 2.9].map((pace) => Math.round(Math.sin(at * pace + beat)));
      socket.send(JSON.stringify({ type: 'input', move, move_y }));
    }
  }, TURN_MS);
  return () => {
    clearInterval(timer);
    for (const socket of sockets) socket.terminate();
  };
}

/** Runs in the page. Only a frame that begins and ends in the wanted view counts. */
async function watchFrames([durationMs, isClose]) {
  const { prototype } = CanvasRenderingContext2D;
  const { putImageData } = prototype;
  let tiles = 0;
  prototype.putImageData = function (...values) {
    tiles++;
    putImageData.apply(this, values);
  };
  const isHidden = (id) => document.getElementById(id).hidden;
  const inView = () => !isHidden('panorama') || isHidden(isClose ? 'grid' : 'close');
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  for (const end = last + durationMs; last < end && inView(); ) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  prototype.putImageData = putImageData;
  return { gaps, tiles };
}

/** The time is the CPU's, of all that the page's thread does: decoding, drawing and layout. */
async function measure(page, isClose, heats, durationMs = 1000 * seconds) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  };
  const before = await busyMs();
  const { gaps, tiles } = await page.evaluate(watchFrames, [durationMs, isClose]);
  const frameMs = ((await busyMs()) - before) / gaps.length;
  await session.detach();
  const spent = gaps.reduce((sum, gap) => sum + gap, 0) / 1000;
  const round = (value) => Number(value?.toFixed(1));
  return {
    'ms a frame': round(frameMs),
    'frames a second': round(gaps.length / spent),
    '95% of gaps, ms': round(gaps.sort((a, b) => a - b)[Math.floor(0.95 * gaps.length)]),
    'pictures a second of each table': round(isClose ? gaps.length / spent : tiles / heats / spent),
  };
}

/** The slowest stretch of each view, as the tour comes to it. A dive includes its moves. */
async function measureMural(page, photograph) {
  await page.locator('#meter-words').getByText('%').waitFor();
  const slowest = {};
  for (let view = await page.evaluate(viewOfMural); view; view = await page.evaluate(viewOfMural)) {
    const row = { mode: 'mural', view, ...(await measure(page, false, 1, MURAL_STRETCH_MS)) };
    if (!slowest[view]) await photograph(`mural-${view}`);
    if (!(slowest[view]?.['ms a frame'] > row['ms a frame'])) slowest[view] = row;
  }
  return Object.values(slowest);
}

const server = await startServer();
const browser = await launchBrowser();
const rows = [];
let dismiss;
try {
  const url = server.wsUrl('hall');
  const host = await openParty(url, { rounds: [...ROUNDS, MURAL], auto: false, teams: 4 });
  dismiss = await inviteDeafCrowd(url);
  await partyOf(host, ({ count }) => count === guests);
  const prepare = withHostKey('hall', host.welcome.host_token);
  const page = await openPage(browser, `${server.url}/?room=hall&watch`, {
    ...BIG_SCREEN,
    prepare,
  });
  const photograph = (name) =>
    process.env.SCREENSHOTS &&
    page.screenshot({ path: join(process.env.SCREENSHOTS, `${guests}-${name}.png`) });

  for (const { mode } of ROUNDS) {
    await command(host, 'start', {}, ({ stage }) => stage === 'intro');
    await showsScreen(page, 'intro');
    await photograph(`${mode}-intro`);
    const { heats } = await command(host, 'start', {}, ({ stage }) => stage === 'play');
    await command(host, 'feature', { heat: 2 }, ({ featured }) => featured);
    await pastCountdown(host);
    await page.locator('.overview #grid[hidden]').waitFor({ state: 'attached' });
    rows.push({ mode, heats, view: 'close', ...(await measure(page, true, heats)) });
    await photograph(`${mode}-close`);
    await command(host, 'feature', {}, ({ featured }) => !featured);
    await page.locator('#close').waitFor({ state: 'hidden' });
    rows.push({ mode, heats, view: 'all', ...(await measure(page, false, heats)) });
    await photograph(`${mode}-all`);
    await command(host, 'skip', {}, ({ phase }) => phase !== 'playing');
  }
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  rows.push(...(await measureMural(page, photograph)));
  host.socket.terminate();
  await closePage(page);
} finally {
  dismiss?.();
  await browser.close();
  await server.stop();
}
console.table(rows);
if (!rows.every((row) => row['ms a frame'] < AIM_MS)) {
  console.error(`A frame should take under ${AIM_MS} ms.`);
  process.exitCode = 1;
}
