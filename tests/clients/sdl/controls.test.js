// What the keyboard and the mouse do in carom-sdl, as the server sees it.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { watchRoom } from '../native/spectator.js';
import { openWindow } from './desktop.js';

const WHITE = 0xffffff;
const FIELD_SIZE = 300;

describe('carom-sdl', { concurrency: 2 }, () => {
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());

  async function sitDown(t, room, { world = 'breakout', args = [], ...options } = {}) {
    const watcher = await watchRoom(t, server, room, { world });
    const window = await openWindow(t, [watcher.link, '--name', 'Ada', ...args], options);
    await window.waitForLog(/Playing/);
    const player = await watcher.waitForPlayer('Ada');
    const input = (test) => watcher.waitForInput(player, test);
    return { watcher, window, input };
  }

  test('stops the paddle when the focus is lost with a key held', async (t) => {
    const { window, input } = await sitDown(t, 'focus');
    // While the root window has the focus, X gives keys to whichever window is under the mouse.
    await window.resize(500, 300);
    await window.send('mousemove', 600, 380, 'keydown', 'Right');
    await input(({ move }) => move === 1);
    await window.send('search', '--maxdepth', 0, '--name', '', 'windowfocus');
    await input(({ move }) => move === 0);
  });

  test('moves left again when Right is pressed and let go while Left is held', async (t) => {
    const { window, input } = await sitDown(t, 'both');
    for (const [left, right] of [
      ['Left', 'Right'],
      ['a', 'd'],
    ]) {
      await window.send('keydown', left);
      await input(({ move }) => move === -1);
      await window.send('keydown', right);
      await input(({ move }) => move === 1);
      await window.send('keyup', right);
      await input(({ move }) => move === -1);
      await window.send('keyup', left);
      await input(({ move }) => move === 0);
    }
  });

  test('pauses a lone player, lets go of the keys in its menu, and leaves on Ctrl+Q', async (t) => {
    const { watcher, window, input } = await sitDown(t, 'alone');
    await waitFor(() => watcher.state().phase === 'playing', 'play to begin');
    await window.send('key', 'p');
    await waitFor(() => watcher.state().phase === 'paused', 'the pause');
    await window.send('key', 'p', 'keydown', 'Left');
    await input(({ move, pause }) => move === -1 && !pause);
    await window.send('key', 'Escape');
    await input(({ move }) => move === 0);

    await window.send('keyup', 'Left', 'key', 'ctrl+q');
    assert.deepEqual(await window.ended(), { code: 0, signal: null });
    const seat = await waitFor(() => {
      const found = watcher.seatOf('Ada');
      return found ? !found.connected && 'kept' : 'given up';
    });
    assert.equal(seat, 'given up');
  });

  /** Finds the white field of the circles on the screen, and presses at a place in it. */
  async function pressInField({ window, input }, [width, height]) {
    const field = await window.waitToSee(`the field, drawn for ${width} by ${height}`, (screen) => {
      const box = screen.find(WHITE, 60);
      const isWhole = box && Math.abs(box.right - box.left - (box.bottom - box.top)) <= 2;
      const fits = box?.bottom < height && box.bottom > 0.8 * height;
      return isWhole && fits && screen.at(width - 2, height - 2) !== 0 && box;
    });
    const size = field.right - field.left;
    const pixel = [field.left + 0.1 * size, field.top + 0.9 * size].map(Math.floor);
    await window.send('mousemove', ...pixel, 'mousedown', 1);
    const { x, y } = await input(({ touching }) => touching);
    await window.send('mouseup', 1);
    await input(({ touching }) => !touching);
    const tolerance = (2 * FIELD_SIZE) / size;
    assert.ok(Math.abs(x - 30) < tolerance && Math.abs(y - 270) < tolerance, `at ${x}, ${y}`);
  }

  for (const scale of [1, 1.5, 2]) {
    test(`finds the same world point at scale ${scale}, and after a resize`, async (t) => {
      const screen = [760 * scale, 460 * scale];
      const seat = await sitDown(t, `scale-${2 * scale}`, {
        world: 'circles',
        args: ['--scale', scale],
        screen,
      });
      await seat.window.send('key', 'Return'); // puts the card about the game away
      await pressInField(seat, screen);
      const smaller = [640 * scale, 400 * scale];
      await seat.window.resize(...smaller);
      await pressInField(seat, smaller);
    });
  }
});
