// Each world's code is fetched when it is used.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CATCH,
  command,
  FEAST,
  hangUp,
  openParty,
  RING,
  untimed,
} from '../../server/room/party/guests.js';
import { button, nextFrame, PHONE, waitForSeat } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();

/** Give `prepare` to a visit. The server refuses the modules in `refused` while they are in it. */
function watchTraffic(...refused) {
  const traffic = { refused: new Set(refused), fetched: [], sockets: 0 };
  traffic.prepare = (page) => {
    page.on('websocket', () => traffic.sockets++);
    return page.route('**/worlds/*.wasm', (route) => {
      const [, name] = route
        .request()
        .url()
        .match(/(\w+)\.wasm$/);
      if (traffic.refused.has(name)) return route.fulfill({ status: 502, body: 'Bad Gateway' });
      traffic.fetched.push(name);
      return route.continue();
    });
  };
  traffic.becomes = (...names) =>
    waitFor(
      () => `${traffic.fetched}` === `${names}`,
      () => `${names} to be fetched, and not ${traffic.fetched}`,
    );
  return traffic;
}

async function joinParty(t, room, traffic) {
  const rounds = untimed(RING, CATCH, FEAST);
  const host = await openParty(shared.server.wsUrl(room), { rounds, auto: false });
  t.after(() => hangUp(host));
  const options = { ...PHONE, name: 'Ada', prepare: traffic.prepare };
  const page = await shared.visit(t, `?room=${room}`, options);
  await showsScreen(page, 'waiting');
  return { host, page };
}

test('a guest fetches each round’s world one round ahead, on one connection', async (t) => {
  const traffic = watchTraffic();
  const { host, page } = await joinParty(t, 'ahead', traffic);
  await traffic.becomes('ring');
  await command(host, 'start');
  await showsScreen(page, 'intro');
  await traffic.becomes('ring', 'catch');
  await command(host, 'start');
  await page.locator('#game.steering').waitFor();
  await command(host, 'skip');
  await showsScreen(page, 'results');
  await command(host, 'start');
  await page.locator('#lesson-text').getByText('into a basket').waitFor();
  await traffic.becomes('ring', 'catch', 'feast');
  assert.equal(traffic.sockets, 1);
});

test('a guest whose world does not come is told, keeps their seat, and plays once it does', async (t) => {
  const traffic = watchTraffic('ring');
  const { host, page } = await joinParty(t, 'late', traffic);
  await command(host, 'start');
  await showsScreen(page, 'intro');
  await command(host, 'start');
  await showsScreen(page, 'play');
  await page.getByText('Ring could not be fetched. Trying again…').waitFor();
  const { me } = await nextFrame(page);
  assert.ok(me >= 0);

  traffic.refused.clear();
  await page.locator('#game.steering').waitFor();
  assert.equal(await waitForSeat(page), me);
  await page.getByText('could not be fetched').waitFor({ state: 'hidden' });
  assert.equal(traffic.sockets, 1);
});

test('Play in the lobby says that the world has not come, and goes on once it has', async (t) => {
  const traffic = watchTraffic('ring');
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce', prepare: traffic.prepare });
  await button(page, 'Play Breakout').click();
  await page.getByText('Ring could not be fetched. Trying again…').waitFor();
  traffic.refused.clear();
  await waitForSeat(page);
  assert.ok(await page.locator('#problem').isHidden());
});

test('a card with a still picture fetches its world only once it is pointed at', async (t) => {
  const traffic = watchTraffic();
  const page = await shared.visit(t, '/', { prepare: traffic.prepare, reducedMotion: 'reduce' });
  await page.locator('.card canvas').first().scrollIntoViewIfNeeded();
  await waitFor(() => traffic.fetched.length, 'the first card’s world');
  await page.locator('.card canvas').last().hover();
  await waitFor(() => traffic.fetched.includes('feast'), 'the last card’s world');
  assert.deepEqual(traffic.fetched, ['ring', 'feast']);
});
