import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  button,
  nextFrame,
  PHONE,
  useTool,
  waitForSeat,
  waitForWatching,
} from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { frameWhere, recordFrames } from './recorder.js';
import { agreeIfAsked, fingersOn, leave, pointOnBoard, shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();

const roomOf = (page) => new URL(page.url()).searchParams.get('room');
const listedRooms = async () =>
  (await (await fetch(`${shared.server.url}/api/rooms`)).json()).rooms;

test('two pages each move their own paddle and break bricks, and a third watches', async (t) => {
  const room = await shared.openRoom(t, 'breakout', { seed: 1 });
  const ada = await shared.visit(t, room.link, { name: 'Ada' });
  assert.equal(await waitForSeat(ada), 0);
  const bo = await shared.visit(t, room.link, { name: 'Bo' });
  assert.equal(await waitForSeat(bo), 1);
  const watcher = await shared.visit(t, `${room.link}&watch`);
  await waitForWatching(watcher);

  await ada.keyboard.down('KeyA');
  const edge = await pointOnBoard(bo, 0.99, 0.5);
  await bo.mouse.move(edge.x, edge.y);
  const atRightWall = ({ x, width }) => x + width > room.state().width - 0.01;
  await room.until(() => room.paddle(0).x === 0 && atRightWall(room.paddle(1)));
  await room.until(({ players }) => players.every(({ score }) => score > 0));

  await waitFor(async () => (await nextFrame(watcher)).standings.every(({ score }) => score > 0));
  const names = await watcher.locator('#standings .name').allTextContents();
  assert.deepEqual(names.sort(), ['Ada', 'Bo']);
  assert.equal(await ada.locator('#standings .you .name').textContent(), 'Ada');
  assert.equal(await watcher.locator('#standings .you').count(), 0);
  await ada.getByText('2 watching').waitFor();
});

test('a finger drops circles', async (t) => {
  const { room, page, me } = await shared.play(t, 'circles', PHONE);
  const fingers = await fingersOn(page);
  await fingers.down(await pointOnBoard(page, 0.12, 0.4));
  await room.until(({ circles }) => circles.some(({ owner, x }) => owner === me && x < 75));
});

test('a fish follows a finger', async (t) => {
  const { room, page } = await shared.play(t, 'fishbowl', PHONE);
  const fingers = await fingersOn(page);
  await fingers.down(await pointOnBoard(page, 0.9, 0.5));
  await room.until(({ fish }) => fish[0].x > 30);
  await fingers.move(await pointOnBoard(page, 0.1, 0.5));
  await room.until(({ fish }) => fish[0].x < 0);
});

test('one click opens a room, and the next visitor’s click finds it', async (t) => {
  const pages = [];
  for (const name of ['Ada', 'Bo']) {
    const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
    await page.getByRole('textbox', { name: 'Your name' }).fill(name);
    await page.getByRole('radio', { name: 'Arcade' }).check();
    await button(page, 'Play Breakout').click();
    await waitForSeat(page);
    pages.push(page);
  }
  const [ada, bo] = pages;
  assert.equal(roomOf(ada), roomOf(bo));
  const listed = (await listedRooms()).find(({ room }) => room === roomOf(ada));
  assert.deepEqual([listed.mode, listed.players], ['arcade', 2]);

  await waitFor(async () => (await nextFrame(bo)).standings.length === 2);
  await leave(bo);
  await waitFor(async () => (await ada.locator('#standings li').count()) === 1, 'Bo to leave');
  await bo.getByRole('link', { name: `Watch in ${roomOf(ada)}` }).click();
  await waitForWatching(bo);
});

test('the lobby’s worlds move, but keep still for reduced motion', async (t) => {
  const page = await shared.visit(t, '/', { viewport: { width: 900, height: 500 } });
  for (const at of [0, 1, 2]) await page.locator('.card canvas').nth(at).hover();
  const pictures = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      return [...document.querySelectorAll('.card canvas')].map((canvas) => canvas.toDataURL());
    });
  await nextFrame(page);
  for (let round = 0; round < 2; round++) {
    const before = await pictures();
    await waitFor(async () => (await pictures()).every((now, at) => now !== before[at]));
  }
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const still = String(await pictures());
  assert.ok(String(await pictures()) === still, 'A picture moved');
});

test('a room is made by keyboard, with a name, level set, seats and bots, unlisted', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  const { keyboard } = page;
  await page.getByRole('radio', { name: 'Classic' }).check();
  await button(page, 'New room for Breakout').press('Enter');
  await page.locator('#new-room[open]').waitFor();
  await keyboard.press('ArrowDown');
  await page.getByText(/^12 levels by /).waitFor();
  assert.equal(await page.locator('.previews canvas').count(), 4);
  for (const text of ['Café Night!', '', '5', '3', 'H', ' ']) {
    await keyboard.press('Tab');
    await keyboard.type(text);
  }
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await waitForSeat(page);

  assert.equal(roomOf(page), 'cafe-night');
  const { welcome } = await shared.join(t, 'cafe-night', { role: 'spectator' });
  const { mode, levels, seats, bots, skill, listed, title } = welcome.options;
  assert.deepEqual(
    { mode, levels, seats, bots, skill, listed },
    { mode: 'arcade', levels: 'Carom', seats: 5, bots: 3, skill: 'hard', listed: false },
  );
  assert.deepEqual([title, await page.locator('#title').textContent()], ['Café Night!', title]);
  await page.locator('#standings .bot').nth(2).waitFor();
  assert.ok(!(await listedRooms()).some(({ room }) => room === 'cafe-night'));
});

test('a server that is full says so, and the page gets in once there is room', async (t) => {
  const server = await startServer({ args: ['--max-rooms', 1] });
  t.after(() => server.stop());
  const other = await shared.join(t, 'other', { role: 'spectator', world: 'circles' }, server);
  const page = await shared.visit(t, server.url, { reducedMotion: 'reduce' });
  await button(page, 'Play Fishbowl').click();
  await page.getByText(/\w\. Trying again…$/).waitFor();
  await other.close();
  await waitForSeat(page);
});

test('whoever meets a full room watches, and gets the next free seat', async (t) => {
  const room = await shared.openRoom(t, 'breakout', { seats: 1 });
  const first = await shared.join(t, room.name, {});
  const page = await shared.visit(t, room.link);
  await waitForWatching(page);
  await page.getByText('Every seat is taken. The next free one is yours.').waitFor();
  first.send({ type: 'leave' });
  await waitForSeat(page);

  await useTool(page, 'Your name');
  await page.getByRole('textbox', { name: 'Your name' }).fill('Cy');
  await page.keyboard.press('Enter');
  await room.watcher.next('roster', ({ players }) => players[0]?.name === 'Cy');

  await useTool(page, 'Just watch');
  await agreeIfAsked(page);
  await room.until(({ players }) => players.length === 0);
  await page.reload();
  await waitForWatching(page);
});

test('tones are played until the sound is muted, and that is remembered', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      window.started = 0;
      OscillatorNode.prototype.start = function (...values) {
        window.started++;
        start.apply(this, values);
      };
    });
  const { page, input, room } = await shared.play(t, 'circles', { options: { bots: 8 }, prepare });
  const started = () => page.evaluate(() => window.started);
  await page.keyboard.press('Space');
  await waitFor(started, 'a tone');

  await useTool(page, 'Mute');
  const atMute = await started();
  await page.keyboard.down('Space');
  await room.until(() => input().launch || input().touching);
  await recordFrames(page);
  await frameWhere(page, ({ tones }) => tones.length);
  assert.equal(await started(), atMute);

  await page.reload();
  await page.locator('#mute[aria-pressed=true]').waitFor({ state: 'attached' });
});
