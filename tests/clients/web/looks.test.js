import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, PHONE, useTool, waitForWatching } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { accessFaults } from './access.js';
import { seatCrowd } from './crowd.js';
import { faultsAtEverySize, layoutFaults, SIZES } from './layout.js';
import { agreeIfAsked, shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser({
  serverArgs: ['--public-url', 'https://games.example.org/carom/'],
});

const seated = (page, count) =>
  waitFor(async () => (await page.locator('#standings li').count()) === count, `${count} rows`);

async function check(page, title, { access = true } = {}) {
  assert.deepEqual(await faultsAtEverySize(page, title), []);
  if (access) assert.deepEqual(await accessFaults(page), []);
}

test('the game fits every screen, and axe finds nothing in it', async (t) => {
  const page = await shared.visit(t, 'about:blank', { ...PHONE, name: 'Ada' });
  let room;
  // A board is sized for those who are there when it begins, so each count has a room.
  async function playAmong(count) {
    room = await shared.openRoom(t);
    t.after(await seatCrowd(shared.server, room.name, count - 1));
    await page.goto(`${shared.server.url}/${room.link}`);
    await seated(page, count);
  }

  for (const count of [1, 4, 16]) {
    await t.test(`for a player among ${count}`, async () => {
      await playAmong(count);
      await check(page, `playing-${count}`, { access: count === 4 });
    });
  }

  await t.test('with the invitation open', async () => {
    await button(page, 'Invite').click();
    await check(page, 'invite');
    await button(page, 'Close').click();
  });

  await t.test('for a spectator of 16', async () => {
    await useTool(page, 'Just watch');
    await agreeIfAsked(page);
    await waitForWatching(page);
    await shared.join(t, room.name, { name: 'W'.repeat(24), rate: 1 });
    await page.getByText('Every seat is taken.').waitFor();
    await check(page, 'watching-16');
  });

  await t.test('and the check itself notices an overlap', async () => {
    await page
      .locator('#open-invite')
      .evaluate(({ style }) => style.setProperty('margin-left', '-2rem'));
    assert.match(String(await layoutFaults(page)), /Overlap: <button id="open-invite"/);
  });
});

test('so do the lobby and the forms for a party and a room', async (t) => {
  await shared.join(t, 'w'.repeat(32), { world: 'breakout', options: { bots: 3 }, rate: 1 });
  const page = await shared.visit(t, '/', { ...PHONE, reducedMotion: 'reduce' });
  await page.locator('#rooms li').first().waitFor();
  await check(page, 'lobby');
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const { y, height } = await button(page, 'Play Breakout').boundingBox();
    assert.ok(y + height <= size.height, `Play is below the fold at ${size.width} wide`);
  }

  await button(page, 'Host a party').click();
  await page.getByText(/^Games: /).waitFor();
  await check(page, 'new-party', { access: false });
  for (const summary of await page.locator('#new-party summary').all()) await summary.click();
  await check(page, 'new-party-open');
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Arcade' }).check();
  await button(page, 'New room for Breakout').click();
  await page.locator('.previews canvas').first().waitFor();
  await check(page, 'new-room');
});

test('names show as text, whatever they hold', async (t) => {
  const names = [
    '<img src=x onerror=a(1)>',
    '</li><script>a(1)//',
    'Zoë 👩‍🚀 Ñandú',
    'שלום 12',
    '"\\u0000',
  ];
  const { room, page } = await shared.play(t, 'breakout', { name: names[0] });
  t.after(await seatCrowd(shared.server, room.name, names.length - 1, names.slice(1)));
  await seated(page, names.length);

  const shown = await page.locator('#standings .name').allTextContents();
  assert.deepEqual(shown.sort(), [...names].sort());
  assert.equal(await page.locator('#game :is(img, script)').count(), 0);
  assert.deepEqual(await layoutFaults(page), []);
});
