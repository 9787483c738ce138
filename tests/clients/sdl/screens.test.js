// Finding one's way in carom-sdl: the lobby, seats, invitations, sound and replays.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { join as joinRoom } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { startMock } from '../native/mock.js';
import { watchRoom } from '../native/spectator.js';
import { ACCENT, GROUND, openWindow, PANEL, primaryButton, startClient } from './desktop.js';

const REPLAY = join(ROOT, 'tests/server/storage/fixtures/1.0.0/classic.replay');

async function waitForTitle(window, pattern) {
  let title;
  const matches = async () => {
    title = await window.title();
    return title.match(pattern);
  };
  return waitFor(matches, () => `a title like ${pattern}, not "${title}"`, { intervalMs: 50 });
}

/** A dialog dims the window, down to its corner. */
function waitForDialog(window) {
  return window.waitToSee('a dialog', (screen) => ![GROUND, PANEL].includes(screen.at(2, 2)));
}

describe('carom-sdl', { concurrency: 3 }, () => {
  let server;
  before(async () => {
    server = await startServer({ args: ['--public-url', 'https://example.org/carom/'] });
  });
  after(() => server.stop());

  test('shows the rooms to pick from, and joins one under the name that was typed', async (t) => {
    const own = await startServer();
    t.after(() => own.stop());
    const watcher = await watchRoom(t, own, 'pond', { world: 'fishbowl' });
    const window = await openWindow(t, [own.url], { screen: [900, 600] });
    const buttons = await window.waitToSee('a room', (screen) => {
      const box = screen.find(ACCENT, 50);
      return box?.right > 700 && box;
    });
    await window.send('key', 'Tab');
    await window.waitToSee('the focus', (screen) => screen.find(0xffd166, 150));
    await window.send('type', 'Mad fox');
    await window.send('key', 'BackSpace');
    await window.click(buttons.right - 30, buttons.top + 15);
    await watcher.waitForPlayer('Mad fo');
    await window.waitForLog(/Playing Fishbowl in pond/);

    await window.click(26, 26);
    await waitFor(() => !watcher.seatOf('Mad fo'), 'the seat to be given up');
    await window.waitToSee('the lobby', (screen) => screen.find(ACCENT, 120));
    await window.send('key', 'Return');
    await waitForDialog(window);
    await window.send('key', 'Return');
    await window.waitForLog(/Playing Breakout in breakout-\d+/);
  });

  test('opens a room with the options that its game declares', async (t) => {
    const own = await startServer();
    t.after(() => own.stop());
    const window = await openWindow(t, [own.url], { screen: [900, 600] });
    await window.waitToSee('the lobby', (screen) => screen.find(ACCENT, 120));
    await window.send('key', 'Down', 'Down', 'Down', 'Tab', 'Return'); // Ring's "New room"
    await waitForDialog(window);
    for (const keys of [
      ['Tab', 'Return'], // fewer seconds
      ['Tab', 'Tab', 'Tab', 'Return'], // more teams
    ])
      await window.send('key', ...keys);
    await window.click(...(await primaryButton(window)));
    const [, room] = (await window.waitForLog(/Playing Ring in ring-\d+/)).match(/in (.*)\./);
    const { socket } = await watchRoom(t, own, room, {});
    const { options } = socket.welcome;
    const { worlds } = await (await fetch(`${own.url}/api/worlds`)).json();
    const usual = worlds.find(({ mode }) => mode === 'ring').options[0].default;
    assert.deepEqual([options.seconds, options.teams, options.bots], [usual - 15, 2, 5]);

    // The first press only hides the briefing.
    await window.send('key', 'Return');
    const start = await primaryButton(window);
    assert.ok(socket.latest('roster').unstarted);
    await window.click(...start);
    await waitFor(() => !socket.latest('roster').unstarted, 'the game to start');
  });

  test('does not Play in a room that has a title', async (t) => {
    const own = await startServer();
    t.after(() => own.stop());
    await watchRoom(t, own, 'ours', { world: 'breakout', options: { title: 'Ours' } });
    await watchRoom(t, own, 'theirs', { world: 'breakout' });
    const window = await openWindow(t, [own.url], { screen: [900, 600] });
    await window.waitToSee('the lobby', (screen) => screen.find(ACCENT, 120));
    await window.send('key', 'Return');
    await waitForDialog(window);
    await window.send('key', 'Return');
    await window.waitForLog(/Playing Breakout in theirs/);
  });

  test('follows a short link, and presses a named button by its key and by the mouse', async (t) => {
    const watcher = await watchRoom(t, server, 'lunch', {
      world: 'fishbowl',
      options: { mode: 'feast', seconds: 3600 },
    });
    const window = await openWindow(t, [`${server.url}/lunch`, '--name', 'Ada']);
    const player = await watcher.waitForPlayer('Ada');
    await window.waitForLog(/Playing Feast in lunch/);
    for (const [down, up, which] of [
      ['keydown', 'keyup', 'space'],
      ['mousedown', 'mouseup', 3],
    ]) {
      await window.send('mousemove', 200, 200, down, which);
      await watcher.waitForInput(player, ({ buttons }) => buttons === 1);
      await window.send(up, which);
      await watcher.waitForInput(player, ({ buttons }) => buttons === 0);
    }
    await window.send('key', 'h');
    await waitForDialog(window);
  });

  test('plays Mural, steering within its own cell and flashing its place', async (t) => {
    const watcher = await watchRoom(t, server, 'wall', {
      world: 'breakout',
      options: { mode: 'mural', bots: 7, seconds: 3600 },
    });
    const window = await openWindow(t, [watcher.link, '--name', 'Ada']);
    const player = await watcher.waitForPlayer('Ada');
    await window.waitForLog(/Playing Mural in wall/);
    const paddleHas = (holds) =>
      waitFor(() => holds(watcher.paddleOf(player), watcher.state()), `a paddle with ${holds}`);
    await window.send('keydown', 'Right');
    await paddleHas(({ x, cell }, { wall_rows }) => x === 32 * Math.floor(cell / wall_rows) + 29);
    await window.send('keyup', 'Right', 'keydown', 'space');
    await paddleHas(({ flash_until }) => flash_until > 0);
    await window.send('keyup', 'space');
  });

  test('holds the result of a contest until "Play again"', async (t) => {
    const watcher = await watchRoom(t, server, 'held', {
      world: 'circles',
      options: { mode: 'catch', seconds: 5 },
    });
    const window = await openWindow(t, [watcher.link, '--name', 'Ada']);
    await window.waitForLog(/Playing Catch/);
    const button = await primaryButton(window);
    const ended = watcher.socket.messages.length;
    assert.ok(watcher.socket.latest('outcome').places.some(({ name }) => name === 'Ada'));
    const goesOn = () =>
      watcher.socket.messages.slice(ended).some((m) => m.type === 'outcome_over');
    await window.click(...button);
    await waitFor(goesOn, 'the next game');
  });

  test('offers to open a room that is not there', async (t) => {
    const window = await openWindow(t, [`${server.url}/?room=new`]);
    await window.waitForLog(/There is no room called "new"/);
    await window.send('key', 'Down', 'Down', 'Return');
    await window.waitForLog(/Playing Circles in new/);
  });

  test('waits in a full room, and is given the next free seat', async (t) => {
    const watcher = await watchRoom(t, server, 'tiny', {
      world: 'breakout',
      options: { seats: 1 },
    });
    const first = await joinRoom(server.wsUrl('tiny'));
    t.after(() => first.close());
    const name = 'Zoë 🎉 <b>';
    const window = await openWindow(t, [watcher.link, '--name', name]);
    await window.waitForLog(
      /Watching Breakout in tiny\. Every seat is taken\. The next free one is yours/,
    );
    first.send({ type: 'leave' });
    await watcher.waitForPlayer(name);
  });

  test('shows a spectator a QR code of the link that others can use', async (t) => {
    const watcher = await watchRoom(t, server, 'show');
    const window = await openWindow(t, [watcher.link, '--watch'], {
      screen: [900, 600],
      opengl: true,
    });
    await window.waitToSee('the code', (screen) => screen.find(0xffffff, 150));
    const picture = join(temporaryFolder(), 'screen.png');
    await runProcess('import', ['-window', 'root', picture], { env: window.env });
    const { stdout } = await runProcess('zbarimg', ['--quiet', '--raw', '--nodbus', picture]);
    assert.equal(stdout.trim(), 'https://example.org/carom/?room=show');
  });

  test('makes no sound while muted, and some once M is pressed', async (t) => {
    const file = join(temporaryFolder(), 'sound.raw');
    const sounded = () => existsSync(file) && readFileSync(file).some((byte) => byte !== 0);
    const watcher = await watchRoom(t, server, 'loud', {
      world: 'breakout',
      options: { bots: 8 },
    });
    const env = { SDL_AUDIODRIVER: 'disk', SDL_DISKAUDIOFILE: file };
    const window = await openWindow(t, [watcher.link, '--mute'], { env });
    await window.waitForLog(/Playing/);
    await waitFor(() => watcher.state().players.some(({ score }) => score > 0), 'a brick to break');
    assert.ok(!sounded());
    await window.send('key', 'm');
    await waitFor(sounded, 'a sound', { intervalMs: 100 });
  });

  test('plays a replay file, with pause, seek and speed', async (t) => {
    const window = await openWindow(t, [REPLAY, '--scale', 1]);
    await waitForTitle(window, /at 1x/);
    await window.send('key', 'space');
    const [, minutes, seconds] = await waitForTitle(window, /\/ (\d+):(\d+) at 1x, paused/);
    await window.click(66, 373);
    await waitForTitle(window, /Replay 0:00 .* paused/);
    const board = (screen) => [...Array(250).keys()].map((y) => screen.at(200, 60 + y)).join();
    const atStart = board(window.screen());

    await window.send('key', 'Right');
    await waitForTitle(window, /Replay 0:05 .* paused/);
    await window.waitToSee('another moment', (screen) => board(screen) !== atStart);
    await window.send('key', 'Up', 'Up', 'Up', 'space');
    await waitForTitle(window, /at 8x/);
    await window.click(266, 373);
    await waitForTitle(window, new RegExp(`Replay ${minutes}:${seconds} .* at 8x, paused`));
    await window.quit();
  });

  test('plays the link of a replay', async (t) => {
    const mock = await startMock(t, { onRequest: (_, answer) => answer.end(readFileSync(REPLAY)) });
    const window = await openWindow(t, [`${mock.url}/carom/?replay=0123abcd`]);
    await waitForTitle(window, /Replay \d+:\d+ \/ /);
    await window.waitToSee('the bar', (screen) => screen.at(2, 2) === PANEL);
    assert.deepEqual(mock.paths, ['/carom/api/replays/0123abcd']);
  });

  test('says why a replay cannot be played', async (t) => {
    const folder = temporaryFolder();
    const damaged = readFileSync(REPLAY);
    damaged[damaged.length >> 1] ^= 1;
    writeFileSync(join(folder, 'damaged.replay'), damaged);
    for (const [source, sentence] of [
      [join(folder, 'damaged.replay'), /damaged\.replay: This replay is damaged/],
      [join(folder, 'missing.replay'), /missing\.replay: No such file/],
      [join(ROOT, 'LICENSE'), /LICENSE: .*not a .*replay/],
      [`${server.url}/?replay=${'0'.repeat(32)}`, /The server does not have it/],
    ]) {
      const client = await startClient(t, [source]);
      assert.equal((await client.ended()).code, 1);
      assert.match(client.logs.at(-1), sentence);
    }
  });
});
