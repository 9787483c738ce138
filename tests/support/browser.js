// The system's Chromium, and the page in it:
//
//     const browser = await launchBrowser();
//     after(() => browser.close());
//     const page = await openPage(browser, `${server.url}/?room=lunch`, { name: 'Ada' });
//     const player = await waitForSeat(page);
//     await page.keyboard.down('ArrowLeft');
//     ...
//     await closePage(page);

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { PATIENCE_MS, waitFor } from './wait.js';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };
export const BIG_SCREEN = { viewport: { width: 1920, height: 1080 } };
/** Drawing is done in software, so a small window leaves more for everything else. */
const SMALL_WINDOW = { viewport: { width: 800, height: 500 } };

function findChromium() {
  const path = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(path, 'There is no chromium on the PATH. `.ci/install test` installs it.');
  return path;
}

/** Starting one takes a second or two, so the tests of a file share it. */
export function launchBrowser({ args = [] } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...FLAGS, ...args],
    chromiumSandbox: process.getuid() !== 0,
  });
}

/** Runs in the page. */
function capFrameRate(framesPerSecond) {
  const { requestAnimationFrame: request } = window;
  const periodMs = 1000 / framesPerSecond;
  window.requestAnimationFrame = (draw) =>
    setTimeout(() => request(draw), periodMs - (performance.now() % periodMs));
}

/**
 * Opens an address as a new visitor. `options` are those of Playwright's newContext, and:
 * `name`, the player's; `newcomer`, for one who has yet to be asked for a name and to be shown how
 * to play; `prepare(page)`, which runs before anything is loaded; and
 * `framesPerSecond`, a cap that saves most of a page's cost where frames do not matter.
 * Uncaught errors and breaches of the content security policy collect in `page.faults`.
 */
export async function openPage(
  browser,
  url,
  { name = '', newcomer, prepare, framesPerSecond, ...options } = {},
) {
  const context = await browser.newContext({ ...SMALL_WINDOW, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.faults = [];
  page.on('pageerror', (error) => page.faults.push(error.stack ?? String(error)));
  page.on('console', (message) => {
    if (/Content.Security.Policy/i.test(message.text())) page.faults.push(message.text());
  });
  if (!newcomer) {
    await page.addInitScript((chosen) => {
      if (!location.host) return;
      localStorage['carom:name'] ??= JSON.stringify(chosen);
      localStorage['carom:skip-help'] ??= 'true';
    }, name);
  }
  if (framesPerSecond) await page.addInitScript(capFrameRate, framesPerSecond);
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Closes the page and its context, and fails if it had any fault. */
export async function closePage(page) {
  await page.context().close();
  assert.deepEqual(page.faults, []);
}

/** The next Frame (see clients/web/core/core.js) that the page advances to. */
export function nextFrame(page) {
  return page.evaluate(async () => {
    while (!window.carom) await new Promise((resolve) => setTimeout(resolve, 20));
    const { prototype } = window.carom.Core;
    const { advance } = prototype;
    return new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('The page draws no frames')), 30_000);
      prototype.advance = function (...values) {
        prototype.advance = advance;
        const result = advance.apply(this, values);
        resolve(result);
        return result;
      };
    });
  });
}

async function waitForRole(page, role) {
  const shown = page.locator(`#game[data-link="live"][data-role="${role}"]`);
  await waitFor(
    () => shown.isVisible(),
    () => `the page to be a ${role}. ${page.faults}`,
    { intervalMs: 50 },
  );
}

/** Waits until the page plays, and resolves to its player's number. */
export async function waitForSeat(page) {
  await waitForRole(page, 'player');
  return (await nextFrame(page)).me;
}

export const waitForWatching = (page) => waitForRole(page, 'spectator');

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Presses one of the bar's less used buttons, which a narrow screen has in a menu. */
export async function useTool(page, name) {
  await page.locator('#bar').waitFor();
  if (await button(page, 'Menu').isVisible()) await button(page, 'Menu').click();
  await page.locator('#tools').getByRole('button', { name, exact: true }).click();
}
