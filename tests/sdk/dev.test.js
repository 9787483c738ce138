import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextFrame } from '../support/browser.js';
import { waitFor } from '../support/wait.js';
import { edit } from './installed.js';
import { startDeveloping } from './saves.js';

test('make dev shows a save in the open page, outlasts a bad one, and ends cleanly', async (t) => {
  const { game, dev, url, page, recolour, close } = await startDeveloping(t);
  await waitFor(async () => (await nextFrame(page)).tick > 120, 'the game to run');
  assert.ok((await recolour()).tick > 120, 'The game began again');

  edit(game, 'rules.c', 'game->stars++;', 'game->stars+;');
  await dev.waitForLog(/The last good one still serves/);
  assert.ok((await fetch(url)).ok);
  edit(game, 'rules.c', 'game->stars+;', 'game->stars++;');
  await recolour();

  await close();
  await dev.kill('SIGTERM');
  await assert.rejects(fetch(url));
});
