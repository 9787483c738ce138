// Shows a host's big screen a whole game of Mural, the same on any machine however busy. recorder.c
// plays the game, and the page then lives through its messages on a clock that the caller moves:
//
//     const playOn = await openFilm(await recordMural(120), (prepare) =>
//       openPage(browser, `${server.url}/?room=mural&watch`, { prepare }));
//     while (await playOn(100)) await playOn.page.screenshot();

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { built } from '../../../support/folders.js';
import { waitFor } from '../../../support/wait.js';
import { guestName } from '../crowd.js';

const WAITING_MS = 1000;
/** The page takes a longer gap between two frames for a stall. */
const LONGEST_FRAME_MS = 250;

/** Resolves to the messages, each `{ atMs, isText, data }`. */
export async function recordMural(guests, teams = 0) {
  const names = Array.from({ length: guests }, (_, at) => guestName(at));
  const { stdout: bytes } = await promisify(execFile)(
    built('tests/clients/web/film/recorder'),
    [`${teams}`, ...names],
    { encoding: 'buffer', maxBuffer: 2 ** 30 },
  );
  const messages = [];
  for (let at = 0; at < bytes.length; ) {
    const [atMs, size, isText] = [0, 4, 8].map((offset) => bytes.readUInt32LE(at + offset));
    at += 12 + size;
    messages.push({
      atMs,
      isText,
      data: bytes.toString(isText ? 'utf8' : 'base64', at - size, at),
    });
  }
  return messages;
}

/** Runs in the page. */
function installProjector() {
  const film = { nowMs: 0, sent: [], draws: [] };
  performance.now = () => film.nowMs;
  window.requestAnimationFrame = (draw) => film.draws.push(draw);
  window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
      film.socket = this;
      setTimeout(() => this.onopen());
    }
    send(message) {
      if (typeof message === 'string') film.sent.push(message);
    }
    close() {}
  };
  film.show = (messages, endMs) => {
    for (const { atMs, isText, data } of messages) {
      film.nowMs = atMs;
      const bytes = isText ? undefined : Uint8Array.from(atob(data), (byte) => byte.charCodeAt());
      film.socket.onmessage({ data: bytes?.buffer ?? data });
    }
    film.nowMs = endMs;
    for (const draw of film.draws.splice(0)) draw(endMs);
  };
  window.film = film;
}

/**
 * `open(prepare)` opens the page. Resolves to a function that plays on for so many ms, and resolves
 * to whether any of the film is left. That function has the `page`.
 */
export async function openFilm(messages, open) {
  const page = await open((opened) => opened.addInitScript(installProjector));
  let [nowMs, next] = [0, 0];
  async function playOn(durationMs) {
    const frames = [];
    const endMs = nowMs + durationMs;
    do {
      nowMs = Math.min(nowMs + LONGEST_FRAME_MS, endMs);
      const first = next;
      while (messages[next]?.atMs <= nowMs) next++;
      frames.push([messages.slice(first, next), nowMs]);
    } while (nowMs < endMs);
    await page.evaluate((all) => {
      for (const frame of JSON.parse(all)) window.film.show(...frame);
    }, JSON.stringify(frames));
    return next < messages.length;
  }
  const until = (test) =>
    waitFor(() => playOn(0).then(() => page.evaluate(test)), `${test}`, { intervalMs: 100 });

  await waitFor(() => page.evaluate(() => window.film.sent.length), 'the page to join');
  await playOn(WAITING_MS);
  await until(() => window.film.sent.some((text) => text.includes('"overview":true')));
  await until(() => Boolean(document.getElementById('picture')));
  return Object.assign(playOn, { page });
}

/** Runs in the page. Undefined unless the big screen shows a wall. */
export function viewOfMural() {
  const [picture, stage] = ['backdrop', 'parts'].map((id) =>
    document.getElementById(id).getBoundingClientRect(),
  );
  if (!picture.width) return undefined;
  if (document.querySelector('.unveiled')) return 'finale';
  return picture.width > stage.width || picture.height > stage.height ? 'dive' : 'all';
}
