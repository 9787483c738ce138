// What a phone's browser and keyboard do that a desktop's do not. Chromium stands in for them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { command, hangUp, openParty, RING, untimed } from '../../server/room/party/guests.js';
import { button, PHONE, waitForSeat } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { faultsAtEverySize, sizes } from './layout.js';
import { showsScreen } from './party-tour.js';
import { startSlowLink } from './slow-link.js';
import { fingersOn, pointOnBoard, shareServerAndBrowser } from './visits.js';

// Under this name the page is no secure context, as on a LAN, yet nothing leaves loopback.
const LAN_NAME = 'carom.test';
const shared = shareServerAndBrowser({
  browserArgs: [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`, '--no-proxy-server'],
});
const SAFARI_WINDOW = { ...PHONE, viewport: { width: 390, height: 664 } };

async function joinParty(t, room, { options, origin = shared.server.url, ...pageOptions } = {}) {
  const rounds = untimed(RING, RING);
  const host = await openParty(shared.server.wsUrl(room), { rounds, auto: false, ...options });
  t.after(() => hangUp(host));
  const link = `${origin}/?room=${room}`;
  const page = await shared.visit(t, link, { ...SAFARI_WINDOW, name: 'Ada', ...pageOptions });
  return { host, page };
}

async function reach(host, page, screen) {
  await command(host, 'start');
  await showsScreen(page, screen);
}

/** Runs in the page. As in WebKit, a lock is granted only within a tap. */
function grantLocksInTaps() {
  window.locks = [];
  navigator.wakeLock.request = async () => {
    if (!/pointerup|click/.test(window.event?.type)) throw new DOMException('', 'NotAllowedError');
    window.locks.push({ released: false });
    return window.locks.at(-1);
  };
}

test('the wake lock is asked for within a tap, and again once it is lost', async (t) => {
  const prepare = (page) => page.addInitScript(grantLocksInTaps);
  const { page } = await joinParty(t, 'awake', { prepare });
  const request = page.getByText('Tap your screen now and then');
  for (let times = 0; times < 2; times++) {
    await request.waitFor();
    await page.locator('#party-heading').tap();
    await request.waitFor({ state: 'hidden' });
    await page.evaluate(() => {
      for (const lock of window.locks) lock.released = true;
    });
  }
});

test('with no wake lock, a guest is asked to keep the screen on until they play', async (t) => {
  const origin = `http://${LAN_NAME}:${shared.server.port}`;
  const { host, page } = await joinParty(t, 'asleep', { origin });
  const request = page.getByText('Tap your screen now and then');
  await page.locator('#party-heading').tap();
  await request.waitFor();
  const at = sizes('320x568', '390x664', '844x340');
  assert.deepEqual(await faultsAtEverySize(page, 'keep-awake', { at }), []);
  await reach(host, page, 'intro');
  await reach(host, page, 'play');
  await request.waitFor({ state: 'hidden' });
});

/** Two fingers go from one distance to another, on either side of a point. */
async function pinch(page, { x, y }, from, to) {
  const fingers = await fingersOn(page);
  const apart = (distance) => [-1, 1].map((side, id) => ({ id, x: x + (side * distance) / 2, y }));
  await fingers.down(...apart(from));
  for (let step = 1; step <= 8; step++)
    await fingers.move(...apart(from + ((to - from) * step) / 8));
  await fingers.lift();
}

test('zoom', async (t) => {
  const { host, page } = await joinParty(t, 'zoom');
  const scale = () => page.evaluate(() => visualViewport.scale);
  const middle = { x: 195, y: 400 };
  const zoomIn = (point) =>
    waitFor(async () => {
      await pinch(page, point, 100, 220);
      return (await scale()) > 1.2;
    }, 'a pinch to zoom in');
  await showsScreen(page, 'waiting');

  await t.test('is there for reading, and is undone when play begins', async () => {
    await zoomIn(middle);
    await reach(host, page, 'intro');
    assert.ok((await scale()) > 1.2);
    await reach(host, page, 'play');
    await waitFor(async () => (await scale()) === 1, 'the zoom to be undone');
  });

  await t.test('does not come from two fingers on the board', async () => {
    await page
      .locator('meta[name=viewport]:not([content*=maximum])')
      .waitFor({ state: 'attached' });
    await pinch(page, middle, 100, 220);
    assert.equal(await scale(), 1);
  });

  await t.test('can be had in play from the bar, and undone on the board', async () => {
    await zoomIn({ x: 195, y: 25 });
    await waitFor(async () => {
      await pinch(page, middle, 300, 60);
      return (await scale()) === 1;
    }, 'a pinch to zoom out');
  });
});

test('in play, no double tap zooms, and the browser takes no drag for a pull to refresh', async (t) => {
  const { page } = await shared.play(t, 'breakout', { ...SAFARI_WINDOW, options: { bots: 3 } });
  const zooming = await page.evaluate(() =>
    [...document.querySelectorAll('body, body *')]
      .filter((element) => getComputedStyle(element).touchAction === 'auto')
      .map((element) => element.id || element.tagName),
  );
  assert.deepEqual(zooming, []);
  const root = page.locator(':root');
  assert.equal(await root.evaluate((html) => getComputedStyle(html).overscrollBehaviorY), 'none');

  const fingers = await fingersOn(page);
  const { y: bottom } = await pointOnBoard(page, 0, 0.5);
  for (const part of ['#bar', '#scoreboard']) {
    const { x, y, width, height } = await page.locator(part).boundingBox();
    await page.evaluate(() => {
      window.ending = new Promise((resolve) => {
        window.onpointerup = window.onpointercancel = ({ type }) => resolve(type);
      });
    });
    const finger = { id: 0, x: x + width / 3, y: y + height / 2 };
    await fingers.down(finger);
    for (const share of [0.3, 0.6, 1])
      await fingers.move({ ...finger, y: finger.y + share * bottom });
    await fingers.lift();
    assert.equal(await page.evaluate(() => window.ending), 'pointerup', part);
  }
});

test('a password works as a phone’s keyboard gives it', async (t) => {
  const { page } = await joinParty(t, 'keyboard', { options: { password: "tiger's den" } });
  const field = page.getByRole('textbox', { name: 'Password' });
  const changes = ['autocapitalize', 'autocorrect', 'spellcheck'];
  assert.deepEqual(await Promise.all(changes.map((name) => field.getAttribute(name))), [
    'none',
    'off',
    'false',
  ]);
  await field.fill('Tiger’s den ');
  await button(page, 'Join').tap();
  await page.getByText('You are in').waitFor();
});

test('a round’s beginning can be seen, also with reduced motion', async (t) => {
  const { host, page } = await joinParty(t, 'cue');
  const cue = () =>
    page.locator('#game').evaluate((game) => {
      const { animationName, borderTopWidth } = getComputedStyle(game, '::after');
      return { pulses: animationName !== 'none', framed: borderTopWidth !== '0px' };
    });
  await button(page, 'Invite').tap();
  assert.deepEqual(await cue(), { pulses: false, framed: false });
  await reach(host, page, 'intro');
  assert.deepEqual(await cue(), { pulses: true, framed: true });
  assert.equal(await page.locator('dialog[open]').count(), 0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  assert.deepEqual(await cue(), { pulses: false, framed: true });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await reach(host, page, 'play');
  assert.deepEqual(await cue(), { pulses: false, framed: false });
});

test('a long dialog opens at its top', async (t) => {
  const options = { ...PHONE, viewport: { width: 390, height: 300 }, reducedMotion: 'reduce' };
  const page = await shared.visit(t, '/', { ...options, newcomer: true });
  for (const opener of ['Play Breakout', 'Host a party']) {
    await button(page, opener).tap();
    const place = await page.locator('dialog[open]').evaluate((dialog) => ({
      scrolls: dialog.scrollHeight > dialog.clientHeight,
      top: dialog.scrollTop,
    }));
    assert.deepEqual(place, { scrolls: true, top: 0 }, opener);
    await page.keyboard.press('Escape');
  }
});

test('where HTTP works and no WebSocket opens, the page says what to try', async (t) => {
  const link = await startSlowLink(shared.server.port, 0);
  t.after(() => link.stop());
  const room = await shared.openRoom(t, 'circles');
  link.blockSockets();
  const page = await shared.visit(t, `${link.url}/${room.link}`, SAFARI_WINDOW);
  const advice = (where) => page.locator(where).getByText('Try another browser or network');

  await t.test('while it is still trying, and when it has given up', async () => {
    await advice('#notices').waitFor();
    assert.deepEqual(await faultsAtEverySize(page, 'blocked', { at: sizes('320x568') }), []);
    link.blockSockets({ closes: true });
    await advice('#problem[open]').waitFor();
    link.mend();
    await button(page, 'Try again').dispatchEvent('click');
    await waitForSeat(page);
  });

  await t.test('after a change of network, but not when the server is away', async () => {
    link.cut();
    await page.getByText('The connection is lost').waitFor();
    link.mend();
    link.blockSockets({ closes: true });
    await advice('#notices').waitFor();
    link.cut();
    await page.getByText('The connection is lost').waitFor();
  });
});
