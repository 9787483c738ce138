import assert from 'node:assert/strict';
import { test } from 'node:test';
import { command, hangUp, openParty, RING } from '../../server/room/party/guests.js';
import { button, PHONE, waitForSeat } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const MAX_BYTES = 120_000;

const shared = shareServerAndBrowser();

/** The sizes of the page's files as they were sent, by path, which must be under the limit together. */
async function checkSize(t, page) {
  const files = await page.evaluate(() =>
    ['navigation', 'resource']
      .flatMap((type) => performance.getEntriesByType(type))
      .map(({ name, encodedBodySize }) => [new URL(name).pathname, encodedBodySize]),
  );
  const sent = new Map(files.filter(([path]) => !path.startsWith('/api/')));
  const total = [...sent.values()].reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes: ${[...sent].join(' ')}`);
  assert.ok(sent.get('/core.wasm') > 0 && sent.get('/chunk.js') > 0);
  assert.ok(total < MAX_BYTES, `It was sent ${total} bytes. Was wasm-opt installed?`);
  return sent;
}

test('a first visit, from the lobby into a game, is sent under 120 KB', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  await button(page, 'Play Breakout').click();
  await waitForSeat(page);
  await waitFor(() => page.locator('#invite-link').inputValue(), 'the invitation');
  await checkSize(t, page);
});

test('a guest’s first visit, from the link to the podium, is sent under 120 KB', async (t) => {
  const host = await openParty(shared.server.wsUrl('size'), { rounds: [RING], auto: false });
  t.after(() => hangUp(host));
  const page = await shared.visit(t, '?room=size', { ...PHONE, name: 'Ada' });
  await showsScreen(page, 'waiting');
  for (const [name, screen] of [
    ['start', 'intro'],
    ['start', 'play'],
    ['end', 'finished'],
  ]) {
    await command(host, name);
    await showsScreen(page, screen);
  }
  const sent = await checkSize(t, page);
  assert.ok(sent.has('/party.js') && !sent.has('/host.js') && !sent.has('/lobby.js'));
});

test('a part of the page that does not come is offered again', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  await page.route('**/host.html', (route) => route.fulfill({ body: '' }), { times: 1 });
  await button(page, 'Host a party').click();
  await page.getByText('A part of the page could not be fetched').waitFor();
  await Promise.all([page.waitForEvent('load'), button(page, 'Try again').click()]);
  await button(page, 'Host a party').click();
  await button(page, 'Open the party').waitFor();
});
