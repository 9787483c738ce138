// Which language a visitor gets, and what stays as it is in all of them.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { addGuest, hangUp, openParty, RING } from '../../server/room/party/guests.js';
import { button, PHONE, waitForSeat } from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const blocked = join(temporaryFolder(), 'blocked.txt');
writeFileSync(blocked, 'turnip\n');
const shared = shareServerAndBrowser({ serverArgs: ['--blocked-words', blocked] });

const languageOf = (page) =>
  page.locator('html').evaluate(({ lang, dir }) => `${lang} ${dir || 'ltr'}`);

/** For `prepare`: the browser's whole list, which a test may change in `localStorage.wishes`. */
const wishing = (wishes) => (page) =>
  page.addInitScript((first) => {
    const get = () => (localStorage.wishes ?? first).split(' ');
    Object.defineProperty(navigator, 'languages', { get });
  }, wishes);

test('the first of the browser’s languages that has a catalogue is used, and only it is fetched', async (t) => {
  const page = await shared.visit(t, '?room=...', { prepare: wishing('en') });
  // A game may bring catalogues for a region or a script, so the page is told of more than it has.
  await page.route(/\?room=/, async (route) => {
    const response = await route.fetch();
    const tags = 'data-languages="ar de pt pt-PT zh-Hans"';
    await route.fulfill({
      response,
      body: (await response.text()).replace(/data-languages="[^"]*"/, tags),
    });
  });
  let fetched;
  await page.route('**/languages/*', (route) => {
    fetched.push(/([\w-]+)\.json/.exec(route.request().url())[1]);
    return route.continue({ url: `${shared.server.url}/languages/de.json` });
  });
  for (const [wishes, tag, direction = 'ltr'] of [
    ['en-GB de', 'en'],
    ['sw x_y de-AT en', 'de'],
    ['ar-EG', 'ar', 'rtl'],
    ['pt-BR', 'pt'],
    ['pt-PT', 'pt-PT'],
    ['zh-CN', 'zh-Hans'],
    ['zh-TW de', 'de'],
    ['zh-TW', 'zh-Hans'],
    ['sw', 'en'],
  ]) {
    fetched = [];
    await page.evaluate((list) => localStorage.setItem('wishes', list), wishes);
    await page.reload();
    await page.locator('#problem[open]').waitFor();
    assert.deepEqual(
      [await languageOf(page), fetched],
      [`${tag} ${direction}`, tag === 'en' ? [] : [tag]],
      wishes,
    );
  }
});

test('the picker outranks the browser, keeps the seat, and says who translated', async (t) => {
  const { page, me } = await shared.play(t, 'breakout', { ...PHONE, locale: 'de-DE' });
  async function pick(name) {
    await page.locator('#open-tools').click();
    await page.locator('#tools .language').click();
    await page.getByText(/Sprachmodell|نموذج لغوي|language model/).waitFor();
    await Promise.all([page.waitForEvent('load'), button(page, name).click()]);
    assert.equal(await waitForSeat(page), me);
    return languageOf(page);
  }
  assert.equal(await pick('العربية'), 'ar rtl');
  assert.equal(await pick('English'), 'en ltr');
  assert.equal(await pick('As in my browser'), 'de ltr');
});

test('each guest of a party has their own language, and nobody’s name or title is translated', async (t) => {
  const url = shared.server.wsUrl('mixed');
  const host = await openParty(url, { title: 'Waiting room', rounds: [RING], teams: 2 });
  const guests = [await addGuest(url, { name: 'Play' }), await addGuest(url, { name: 'Bot 3' })];
  t.after(() => hangUp(host, guests));
  const german = await shared.visit(t, '?room=mixed', { locale: 'de', name: 'Blue' });
  await showsScreen(german, 'waiting');
  const arabic = await shared.visit(t, '?room=mixed', { locale: 'ar', name: '{team} 1' });
  await german.getByText('4 Gäste').waitFor();
  await arabic.getByText('4 ضيوف').waitFor();
  await german.getByText('Du bist dabei, \u2068Blue\u2069! Du bist in Team Blau.').waitFor();
  await arabic.getByText('أنت معنا يا \u2068{team} 1\u2069!').waitFor();
  for (const page of [german, arabic]) {
    assert.match(await page.locator('#party-heading').textContent(), /^\W?Waiting room\W?$/);
    const names = await page.locator('#arrivals .name').allTextContents();
    assert.deepEqual(names.sort(), ['Blue', 'Bot 3', 'Play', '{team} 1']);
  }
});

test('numbers are written as in the visitor’s region', async (t) => {
  const room = await shared.openRoom(t);
  const options = {
    prepare: (page) =>
      page.routeWebSocket(/\/ws\//, (socket) => {
        socket
          .connectToServer()
          .onMessage((message) =>
            socket.send(
              typeof message === 'string'
                ? message.replace(/"spectators":\d+/, '"spectators":1234')
                : message,
            ),
          );
      }),
  };
  for (const [locale, words] of [
    ['de-DE', /^1\.234 schauen zu/],
    ['de-CH', /^1['’]234 schauen zu/],
    ['ar-EG', /1,234/],
  ]) {
    const page = await shared.visit(t, room.link, { ...options, locale });
    await page.locator('#audience').getByText(words).waitFor();
  }
});

test('the server’s errors are translated in the page, and English on the wire', async (t) => {
  const room = await shared.openRoom(t);
  const errors = [];
  let change = {};
  const prepare = (page) =>
    page.routeWebSocket(/\/ws\//, (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        const isJoin = `${message}`.includes('"join"');
        server.send(isJoin ? JSON.stringify({ ...JSON.parse(message), ...change }) : message);
      });
      server.onMessage((message) => {
        if (`${message}`.includes('"error"')) errors.push(JSON.parse(message).message);
        socket.send(message);
      });
    });
  const page = await shared.visit(t, room.link, { locale: 'de', name: 'turnip', prepare });
  await page.getByText('Dieser Name enthält ein Wort, das hier nicht erlaubt ist.').waitFor();
  // The page keeps its name back until the room asks for one.
  assert.equal(errors[0], 'This room has no nicknames. Join again with a name.');
  assert.match(errors[1], /^That name holds a word/);

  change = { name: 'Ada', world: 'chess' };
  await page.reload();
  await page.getByText(/^Dieses Spiel .* gibt es nicht\. Dieser Server hat breakout/).waitFor();
  change = { name: 'Ada', rate: 0 };
  await page.reload();
  await page.getByText('Der Server hat das abgelehnt. Er meldet: "rate" must be').waitFor();
});

test('in Arabic the board is not mirrored, and left is left', async (t) => {
  const { page, room, input } = await shared.play(t, 'breakout', { locale: 'ar' });
  const { x, y, width, height } = await page.locator('#board').boundingBox();
  await page.mouse.move(x + 0.3 * width, y + height / 2, { steps: 3 });
  await room.until((state) => input().aiming && input().target < state.width / 2);
  await page.keyboard.down('ArrowLeft');
  await room.until(() => input().move === -1);
});

test('if the catalogue does not come, the page works in English', async (t) => {
  const prepare = (page) => page.route('**/languages/*', (route) => route.abort());
  const { page } = await shared.play(t, 'breakout', { locale: 'ar', prepare });
  await button(page, 'Invite').waitFor();
  assert.equal(await languageOf(page), 'en ltr');
});
