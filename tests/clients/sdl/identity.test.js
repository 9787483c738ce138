// What carom-sdl tells a server of its user, and the names that it makes up.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { startMock } from '../native/mock.js';
import { ACCENT, GROUND, openWindow, PANEL, startClient } from './desktop.js';

test('each server gets a secret of its own, and the same one every time', async (t) => {
  const env = { XDG_DATA_HOME: temporaryFolder() };
  let secret;
  const onJoin = (_socket, message) => {
    secret = JSON.parse(message).browser;
  };
  async function secretFor({ url }, room) {
    secret = undefined;
    const client = await startClient(t, [`${url}/?room=${room}`, '--name', 'Ada'], { env });
    await waitFor(() => secret, 'a join');
    await client.kill('SIGKILL');
    return secret;
  }
  const [home, other] = [await startMock(t, { onJoin }), await startMock(t, { onJoin })];
  const first = await secretFor(home, 'lunch');
  assert.notEqual(await secretFor(other, 'lunch'), first);
  assert.equal(await secretFor(home, 'tea'), first);
  const kept = readFileSync(join(env.XDG_DATA_HOME, 'carom/identity'), 'utf8').trim();
  assert.ok(!first.includes(kept));
});

test('its first join holds the name back, as the room may have nicknames', async (t) => {
  let first;
  const { url } = await startMock(t, { onJoin: (_socket, message) => (first ??= message) });
  await startClient(t, [`${url}/?room=class`, '--name', 'Adalind']);
  assert.doesNotMatch(await waitFor(() => first, 'a join'), /Adalind/);
  assert.equal(JSON.parse(first).name_on_request, true);
});

test('Play makes up another name for its room if the server blocks the first', async (t) => {
  const words = join(temporaryFolder(), 'words.txt');
  writeFileSync(words, 'breakout');
  const server = await startServer({ args: ['--blocked-words', words] });
  t.after(() => server.stop());
  const window = await openWindow(t, [server.url], { screen: [900, 600] });
  await window.waitToSee('the lobby', (screen) => screen.find(ACCENT, 120));
  await window.send('key', 'Return');
  await window.waitToSee('a dialog', (screen) => ![GROUND, PANEL].includes(screen.at(2, 2)));
  await window.send('key', 'Return');
  await window.waitForLog(/Playing Breakout in room-\d+/);
});
