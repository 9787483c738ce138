// A person keeps their place, or is told.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, nextFrame, useTool, waitForSeat, waitForWatching } from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { allowSuspending, setHidden } from './recorder.js';
import { startSlowLink } from './slow-link.js';
import { agreeIfAsked, shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();

async function linkTo(t, server = shared.server) {
  const link = await startSlowLink(server.port, 0);
  t.after(link.stop);
  return link;
}

test('a lone player', async (t) => {
  const room = await shared.openRoom(t, 'breakout', { seats: 2, seed: 1 });
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce', prepare: allowSuspending });
  const play = async () => {
    await page.getByRole('radio', { name: 'Classic' }).check();
    await button(page, 'Play Breakout').click();
    await waitForSeat(page);
  };
  const isPaused = () => room.until(({ phase }) => phase === 'paused');
  async function playOn() {
    await page.locator('#action').getByText('Play on').click();
    await room.until(({ phase }) => phase === 'playing');
  }
  await play();
  // The page shows only points that no late input can take back.
  const score = await waitFor(async () => (await nextFrame(page)).standings[0]?.score, 'points');

  await t.test('is paused by a hidden tab, and the button shows it', async () => {
    await setHidden(page, true);
    await isPaused();
    await setHidden(page, false);
    await page.locator('#pause[aria-label="Play on"] .quiet').waitFor();
  });

  await t.test('is still paused after a reload', async () => {
    await page.reload();
    await waitForSeat(page);
    await page.getByText('Paused', { exact: true }).waitFor();
    await playOn();
  });

  await t.test('is paused for as long as a dialog is open', async () => {
    await button(page, 'Invite').click();
    await isPaused();
    await page.keyboard.press('Escape');
    await room.until(({ phase }) => phase === 'playing');
  });

  await t.test('is asked before the arrow throws the game away', async () => {
    await page.getByRole('link', { name: 'Lobby', exact: true }).click();
    await page.getByText('Leave this game?').waitFor();
    await button(page, 'Stay').click();
    assert.equal((await nextFrame(page)).me, 0);
  });

  await t.test('comes back to one seat and its points, after Back and Play', async () => {
    await page.goBack();
    await page.getByText(`You were playing in “${room.name}”.`).waitFor();
    await play();
    await room.until(({ players }) => players[0].present);
    const { players } = room.state();
    assert.equal(players.length, 1);
    assert.ok(players[0].score >= score);
    assert.equal(await page.locator('#toast').textContent(), '');
  });
});

test('"Just watch" while the link is down leaves no ghost', async (t) => {
  const link = await linkTo(t);
  const { room, page } = await shared.play(t, 'circles', { through: link.url });
  link.cut();
  await page.locator('[data-link=reconnecting]').waitFor();
  await useTool(page, 'Just watch');
  await agreeIfAsked(page);
  link.mend();
  await waitForWatching(page);
  const { tick } = room.watcher.latest('snapshot');
  await room.until(({ players }) => players.length === 0);
  assert.ok(room.watcher.latest('snapshot').tick < tick + 20 * 60, 'The seat lapsed by itself');
  assert.equal(await page.locator('#toast').textContent(), '');
});

test('a game that the server could not keep is not replaced without a word', async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const room = await shared.openRoom(t, 'breakout', { mode: 'arcade', listed: false }, server);
  const page = await shared.visit(t, `${server.url}/${room.link}`);
  await waitForSeat(page);
  await server.kill('SIGKILL');
  server = await startServer({ args: ['--port', server.port] });
  await page.getByText('Your seat and score could not be kept').waitFor();
  await waitForSeat(page);
  const { welcome } = await shared.join(t, room.name, { role: 'spectator' }, server);
  assert.deepEqual([welcome.mode, welcome.options.listed], ['arcade', false]);
});

test('a place in the queue outlasts a reload and a restart', async (t) => {
  const args = ['--data', temporaryFolder()];
  let server = await startServer({ args });
  t.after(() => server.stop());
  const room = await shared.openRoom(t, 'circles', { seats: 1 }, server);
  await shared.join(t, room.name, { rate: 1 }, server);
  const page = await shared.visit(t, `${server.url}/${room.link}`);
  const isNext = () => page.getByText('The next free one is yours.').waitFor();
  await isNext();
  const { token } = await nextFrame(page);
  await shared.join(t, room.name, { wait: true, rate: 1 }, server);
  await page.reload();
  await isNext();

  await server.stop();
  await page.locator('[data-link=reconnecting]').waitFor();
  server = await startServer({ args: [...args, '--port', server.port] });
  await page.locator('[data-link=live]').waitFor();
  assert.equal((await nextFrame(page)).token, token);
  assert.equal(await page.locator('#toast').textContent(), '');
});

test('a new room’s clock waits for a friend who reads the help, and Play goes elsewhere', async (t) => {
  const lobby = { reducedMotion: 'reduce' };
  const ada = await shared.visit(t, '/', { ...lobby, name: 'Ada' });
  await button(ada, 'New room for Breakout').click();
  await ada.locator('#room-form').getByLabel('Game').selectOption('Breakout · Classic');
  await button(ada, 'Open and play').click();
  await ada.getByText('Invite your friends first').waitFor();
  const watcher = await shared.join(t, new URL(ada.url()).searchParams.get('room'), {
    role: 'spectator',
  });

  const bo = await shared.visit(t, ada.url(), { newcomer: true });
  await bo.getByRole('textbox', { name: 'Your name' }).fill('Bo');
  await button(bo, 'Join').click();
  await button(ada, 'Ready').click();
  await ada.getByText('Waiting for \u2068Bo\u2069.').waitFor();

  const stranger = await shared.visit(t, '/', lobby);
  await stranger.getByRole('radio', { name: 'Classic' }).check();
  await button(stranger, 'Play Breakout').click();
  await waitForSeat(stranger);
  assert.notEqual(stranger.url(), ada.url());

  await button(bo, 'Got it').click();
  assert.equal((await watcher.next('snapshot')).state.tick, 0);
  await button(bo, 'Start now').click();
  await watcher.next('snapshot', ({ state }) => state.tick > 0);
});

test('a lost server is asked over HTTP, so that few handshakes fail', async (t) => {
  const link = await linkTo(t);
  let [sockets, questions] = [0, 0];
  const prepare = (page) =>
    page.on('websocket', () => sockets++).on('requestfailed', () => questions++);
  const { page } = await shared.play(t, 'circles', { through: link.url, prepare });
  link.cut();
  await waitFor(() => questions >= 4, 'four tries');
  assert.equal(sockets, 1);
  link.mend();
  await waitForSeat(page);
});

test('Play says at once that it is at work, and goes on though the server hangs', async (t) => {
  const prepare = (page) => page.routeWebSocket(/\/ws\//, () => {});
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce', prepare });
  await page.route(/api\/rooms/, () => {});
  const label = await button(page, 'Play Circles').evaluate(async (element) => {
    element.click();
    return element.textContent;
  });
  assert.equal(label, 'Finding a room…');
  await page.locator('#game #link').getByText('Connecting').waitFor();
});

test('an invitation that failed at first gets its code', async (t) => {
  let failures = 0;
  const prepare = (page) =>
    page.route(/api\/(qr|server)/, (route) =>
      failures++ % 4 < 3 ? route.abort() : route.continue(),
    );
  const { page } = await shared.play(t, 'circles', { prepare });
  await button(page, 'Invite').click();
  await page.locator('#invite-code path[d]').waitFor();
  assert.ok(failures > 4);
});
