import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { command, hangUp, openParty } from '../../server/room/party/guests.js';
import { button, PHONE, waitForSeat } from '../../support/browser.js';
import { built } from '../../support/folders.js';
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

const zippedSize = (file) => gzipSync(readFileSync(built(`web/${file}`))).length;

function largestLanguage() {
  const size = (file) => zippedSize(`languages/${file}`);
  const files = readdirSync(built('web/languages')).sort((a, b) => size(b) - size(a));
  return files[0].replace('.json', '');
}

function largestWorld() {
  const size = ({ module }) => zippedSize(`worlds/${module}.wasm`);
  const worlds = JSON.parse(readFileSync(built('web/worlds.json'), 'utf8'));
  return worlds.sort((a, b) => size(b) - size(a))[0];
}

for (const [card, name] of ['first', 'second', 'third'].entries()) {
  test(`a first visit, from the lobby into its ${name} game in the largest language, is sent under 120 KB`, async (t) => {
    const locale = largestLanguage();
    const page = await shared.visit(t, '/', { reducedMotion: 'reduce', locale });
    await page.locator('.card .primary').nth(card).click();
    await waitForSeat(page);
    await waitFor(() => page.locator('#invite-link').inputValue(), 'the invitation');
    const sent = await checkSize(t, page);
    assert.ok(sent.has('/lobby.js') && sent.has(`/languages/${locale}.json`));
    assert.ok(sent.get('/still-catch.svg') > 0 && sent.get('/still-feast.svg') > 0);
  });
}

test('a guest’s first visit, from the link to the podium of the largest world in the largest language, is sent under 120 KB', async (t) => {
  const { world, mode, module } = largestWorld();
  const host = await openParty(shared.server.wsUrl('size'), {
    rounds: [{ world, mode, seconds: 60 }],
    auto: false,
  });
  t.after(() => hangUp(host));
  const locale = largestLanguage();
  const page = await shared.visit(t, '?room=size', { ...PHONE, name: 'Ada', locale });
  await showsScreen(page, 'waiting');
  await command(host, 'start');
  await showsScreen(page, 'intro');
  await command(host, 'start');
  await showsScreen(page, 'play');
  await page.locator('#game.steering').waitFor();
  await command(host, 'end');
  await showsScreen(page, 'finished');
  const sent = await checkSize(t, page);
  assert.ok(sent.has('/party.js') && !sent.has('/host.js') && !sent.has('/lobby.js'));
  assert.ok(sent.has(`/languages/${locale}.json`));
  const modules = [...sent.keys()].filter((path) => path.startsWith('/worlds/'));
  assert.deepEqual(modules, [`/worlds/${module}.wasm`]);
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
