// The ways into a room: the Join box, the lobby's list, and the address that a screen says to type.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeCertificate } from '../../server/net/certificates.js';
import { button, PHONE, waitForSeat, waitForWatching } from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { faultsAtEverySize, sizes } from './layout.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();
const CALM = { reducedMotion: 'reduce' };
const ID = '0123456789abcdef'.repeat(2);

const addressToType = (page) =>
  waitFor(() => page.locator('#join .join-link').textContent(), 'the address to type');

test('the Join box finds the link in whatever is pasted', async (t) => {
  const page = await shared.visit(t, '/', CALM);
  const { url } = shared.server;
  let asked;
  // An answer with no content leaves the lobby where it is.
  await page.route(/\/\?r/, (route) => {
    asked = new URL(route.request().url()).search;
    return route.fulfill({ status: 204 });
  });
  const box = page.getByPlaceholder('Party code or room');
  for (const [typed, address] of [
    [`${url}/lunch?watch`, '?room=lunch&watch'],
    [`${url}/?room=lunch&watch`, '?room=lunch&watch'],
    [`${url}/?watch&room=lunch.`, '?room=lunch&watch'],
    [`${url}/lunch.`, '?room=lunch'],
    [`Watch us at ${url}/lunch?watch!`, '?room=lunch&watch'],
    [`Come at 10:30/11:00 (${url}/?room=lunch&utm_source=chat), all of you`, '?room=lunch'],
    ['Join: example.org/carom/Lunch/ now', '?room=lunch'],
    ['<https://example.org/lunch#top>', '?room=lunch'],
    ['加入https://example.org/lunch。谢谢', '?room=lunch'],
    ['192.168.1.20/room=admin', '?room=admin'],
    ['laptop:8080/?room=Caf%C3%A9+night', '?room=cafe-night'],
    ['?room=lunch', '?room=lunch'],
    [`${url}/?replay=${ID}.`, `?replay=${ID}`],
    [`${url}/?results=${ID}`, `?results=${ID}`],
    [' BCD234. ', '?room=bcd234'],
    ['AC/DC night', '?room=ac-dc-night'],
  ]) {
    asked = undefined;
    await box.fill(typed);
    await box.press('Enter', { noWaitAfter: true });
    assert.equal(await waitFor(() => asked, typed), address, typed);
  }
  await box.fill(`${url}/`);
  await box.press('Enter');
  assert.equal(await box.evaluate((field) => field.validationMessage), 'That link names no room.');
});

test('so does the box on the page for a wrong address', async (t) => {
  const room = await shared.openRoom(t, 'circles');
  const page = await shared.visit(t, '/no/such/page');
  await page.getByRole('textbox').fill(`See ${shared.server.url}/${room.name}?watch.`);
  await button(page, 'Join').click();
  await waitForWatching(page);
  assert.equal(page.url(), `${shared.server.url}/${room.link}&watch`);
});

test('the address to type leads to a room that has a route’s name', async (t) => {
  const page = await shared.visit(t, '/', CALM);
  await button(page, 'New room for Breakout').click();
  await page.getByLabel('Room name').fill('Admin');
  assert.match(await page.locator('#room-address').textContent(), /\/room=admin$/);
  for (const room of ['admin', 'metrics', 'healthz', 'api', 'ws']) {
    await shared.join(t, room, { role: 'spectator', world: 'circles', rate: 1 });
    await page.goto(`${shared.server.url}/?room=${room}&watch`);
    const response = await fetch(`http://${await addressToType(page)}`);
    assert.equal(response.url, `${shared.server.url}/?room=${room}`);
  }
});

test('with TLS, the address to type begins with https://', async (t) => {
  const server = await startServer({ args: (await makeCertificate()).args });
  t.after(() => server.stop());
  const page = await shared.visit(t, server.url, { ...CALM, ignoreHTTPSErrors: true });
  await button(page, 'New room for Breakout').click();
  await page.getByLabel('Room name').fill('safe');
  assert.equal(await page.locator('#room-address').textContent(), `Its link: ${server.url}/safe`);
  await button(page, 'Open and watch').click();
  assert.equal(await addressToType(page), `https://127.0.0.1:${server.port}/safe`);
});

test('a full room’s row leads to its queue', async (t) => {
  const fields = { world: 'circles', rate: 1, options: { seats: 1 } };
  const ada = await shared.join(t, 'full', fields);
  const page = await shared.visit(t, '/', { ...PHONE, ...CALM });
  const queue = page.getByRole('link', { name: 'Queue in full' });
  await queue.waitFor();
  assert.deepEqual(await faultsAtEverySize(page, 'full-row', { at: sizes('320x568') }), []);
  await queue.tap();
  await page.getByText('The next free one is yours.').waitFor();
  ada.send({ type: 'leave' });
  await waitForSeat(page);
});
