// Every link ends somewhere sensible, and names are what a reader sees.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CATCH, FEAST, RING } from '../../server/room/party/guests.js';
import { button, useTool, waitForSeat, waitForWatching } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { accessFaults } from './access.js';
import { faultsAtEverySize } from './layout.js';
import { leave, shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();
const CALM = { reducedMotion: 'reduce' };

const roomOf = (page) => new URL(page.url()).searchParams.get('room');
const optionsOf = async (t, room) =>
  (await shared.join(t, room, { role: 'spectator' })).welcome.options;

test('short, mistyped and tagged addresses all lead to the room', async (t) => {
  await shared.join(t, '100', { role: 'spectator', world: 'circles' });
  const page = await shared.visit(t, 'about:blank', CALM);
  for (const path of ['100', 'room=100', '?room=100%', '?room=100&utm_campaign=50%off']) {
    await page.goto(`${shared.server.url}/${path}`);
    await waitForSeat(page);
    assert.equal(page.url(), `${shared.server.url}/?room=100`);
  }
  await leave(page);
  await page.getByPlaceholder('Party code or room').fill('example.org/100');
  await page.keyboard.press('Enter');
  await waitForSeat(page);
});

test('a watch link that comes before its room', async (t) => {
  await t.test('notices the room', async (t) => {
    const page = await shared.visit(t, '?room=Early&watch');
    await page.getByText('There is no room called “early” just now.').waitFor();
    assert.deepEqual(
      [...(await faultsAtEverySize(page, 'problem')), ...(await accessFaults(page))],
      [],
    );
    await shared.join(t, 'early', { world: 'circles', rate: 1 });
    await waitForWatching(page);
    assert.equal(await page.locator('dialog[open]').count(), 0);
  });

  await t.test('opens it listed, and Enter seats nobody, and a reload keeps it', async (t) => {
    const page = await shared.visit(t, '?room=nowhere&watch');
    await button(page, 'Open it').click();
    await page.getByLabel('Seats').fill('3');
    await page.keyboard.press('Enter');
    await waitForWatching(page);
    await page.reload();
    await waitForWatching(page);
    const { seats, listed } = await optionsOf(t, 'nowhere');
    assert.deepEqual({ seats, listed }, { seats: 3, listed: true });
  });

  await t.test('keeps a name unlisted that may be a secret', async (t) => {
    const page = await shared.visit(t, 'about:blank');
    for (const query of ['?room=calm-fox-1k3j9x0q8w2m&watch', '?room=invited']) {
      await page.goto(`${shared.server.url}/${query}`);
      await button(page, 'Open it').click();
      await page.locator('#new-room[open]').waitFor();
      assert.ok(await page.getByLabel('Unlisted').isChecked(), query);
    }
  });

  await t.test('goes on waiting after Esc, which only closes the form', async (t) => {
    const page = await shared.visit(t, '?room=later&watch');
    await button(page, 'Open it').click();
    await page.locator('#new-room[open]').waitFor();
    for (let times = 0; times < 4; times++) await page.keyboard.press('Escape');
    assert.equal(await page.locator('dialog[open]').getAttribute('id'), 'problem');
    await shared.join(t, 'later', { world: 'circles', rate: 1 });
    await waitForWatching(page);
  });
});

test('a watch link to an empty contest says that it waits, and shows no countdown', async (t) => {
  const page = await shared.visit(t, 'about:blank');
  for (const { world, mode } of [RING, CATCH, FEAST]) {
    const room = await shared.openRoom(t, world, { mode });
    await page.goto(`${shared.server.url}/${room.link}&watch`);
    await page.getByText('Waiting for players.').waitFor();
    assert.equal(await page.locator('#banner').textContent(), '');
    await shared.join(t, room.name, { rate: 1 });
    await page.getByText('Waiting for players.').waitFor({ state: 'hidden' });
  }
});

test('a lapsed link reopens the room that this browser knew', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const known = { world: 'breakout', options: { mode: 'arcade', listed: false, seats: 4 } };
      localStorage['carom:rooms/'] ??= JSON.stringify([['secret', known]]);
    });
  const page = await shared.visit(t, '?room=secret', { prepare });
  await button(page, 'Open it').click();
  await button(page, 'Open and play').click();
  await waitForSeat(page);
  const { mode, listed, seats } = await optionsOf(t, 'secret');
  assert.deepEqual({ mode, listed, seats }, { mode: 'arcade', listed: false, seats: 4 });
});

test('the form for a room', async (t) => {
  const taken = await shared.openRoom(t, 'circles');
  const page = await shared.visit(t, '/', CALM);
  await button(page, 'New room for Breakout').click();
  const linkFor = async (title) => {
    await page.getByLabel('Room name').fill(title);
    return (await page.locator('#room-address').textContent()).split('/').pop();
  };

  await t.test(
    'shows the link that a title gets, and different titles get different ones',
    async () => {
      assert.equal(await linkFor('Łódź'), 'lodz');
      const links = [];
      for (const title of ['三年2班', '四年2班', 'кот-пёс', 'пёс-кот', '🎉'])
        links.push(await linkFor(title));
      assert.equal(new Set(links).size, 5);
      for (const link of links) assert.match(link, /^[a-z0-9]+-[a-z0-9]{4,}$/);
    },
  );

  await t.test('keeps its settings when the name is taken, which does not stick', async () => {
    await linkFor(taken.name);
    await page.getByLabel('Seats').fill('7');
    await button(page, 'Open and play').click();
    await page.getByText(`There is a room called “${taken.name}” already.`).waitFor();
    assert.equal(roomOf(page), null);
    await button(page, 'Choose another name').click();
    const link = await linkFor('三年2班');
    await button(page, 'Open and play').click();
    await waitForSeat(page);
    assert.deepEqual([roomOf(page), await page.locator('#title').textContent()], [link, '三年2班']);
    assert.equal((await optionsOf(t, link)).seats, 7);

    await page.goto(`${shared.server.url}/?room=三年2班`);
    await waitFor(() => roomOf(page) === link);
    await page.goto(`${shared.server.url}/${taken.link}`);
    await waitForSeat(page);
  });
});

test('someone who comes by a link is asked for a name once, and cannot lose it', async (t) => {
  const room = await shared.openRoom(t, 'circles');
  const page = await shared.visit(t, room.link, { newcomer: true });
  const field = page.getByRole('textbox', { name: 'Your name' });
  await field.pressSequentially('Maximiliana Featherstonehaugh');
  const name = await field.inputValue();
  assert.deepEqual([...(await faultsAtEverySize(page, 'name')), ...(await accessFaults(page))], []);
  await page.keyboard.press('Enter');
  await room.watcher.next('roster', ({ players }) => players[0]?.name === name);
  await button(page, 'Play').click();

  await useTool(page, 'Your name');
  await field.fill(' ');
  await page.keyboard.press('Enter');
  await page.reload();
  await waitForSeat(page);
  assert.equal(await page.locator('dialog[open]').count(), 0);
  assert.equal(await page.evaluate(() => localStorage['carom:name']), JSON.stringify(name));
  assert.equal(room.watcher.latest('roster').players[0].name, name);
});

test('a browser that is too old gets a sentence', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      CSS.supports = () => false;
    });
  const page = await shared.visit(t, '/', { prepare });
  await page.getByText('needs a newer browser').waitFor();
  assert.ok(await page.locator('#loading').isHidden());
});

test('a page that loses a file while it loads offers a way on', async (t) => {
  const room = await shared.openRoom(t);
  const lose = (route) => route.abort();
  const refuse = (route) => route.fulfill({ status: 502, body: 'Bad Gateway' });
  for (const [file, mishap, role] of [
    ['style.css', lose, 'link'],
    ['main.js', lose, 'link'],
    ['core.wasm', lose, 'button'],
    ['core.wasm', refuse, 'button'],
    ['worlds.json', refuse, 'button'],
  ]) {
    const prepare = (page) => page.route(`**/${file}`, mishap, { times: 1 });
    const page = await shared.visit(t, room.link, { prepare });
    await Promise.all([
      page.waitForEvent('load'),
      page.getByRole(role, { name: 'try again' }).click(),
    ]);
    await waitForSeat(page);
    assert.ok(await page.locator('#loading').isHidden(), file);
    assert.deepEqual(page.faults, []);
    await page.close();
  }
});
