// Level sets on a real server: the list, previews, picking one, and losing its file.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import test from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { connect, join } from '../../support/socket.js';

const SAMPLE = readFileSync(joinPath(ROOT, 'tests/server/levels/sample.txt'), 'utf8');

function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(joinPath(folder, name), text);
  return folder;
}

async function serve(t, ...args) {
  const server = await startServer({ args });
  t.after(() => server.stop());
  return server;
}

const getJson = async (server, path) => (await fetch(`${server.url}/${path}`)).json();
const arcade = (levels) => ({ world: 'breakout', options: { mode: 'arcade', levels } });

/** Levels of one row of bricks, which a serve cannot miss and one blast clears. */
function quickSet(...names) {
  const grid = (last) => `${'\n'.repeat(17)}${last}\n`;
  return names
    .map((name) => `Level:\nCarom\n${name}\nBricks:\n${grid('*'.repeat(14))}Bonus:\n${grid('')}`)
    .join('');
}

test('a set with a slip that the original game bears is loaded, with a warning', async (t) => {
  const server = await serve(t, '--levels', folderWith({ Typo: SAMPLE.replace('c*!', 'cQ!') }));
  await server.waitForLog(/reading past a slip in .*Typo:9: unknown brick 'Q' in column 4/);
  assert.equal((await getJson(server, 'api/levels/Typo')).levels, 3);
});

test('a broken set is reported, and the others are listed with their credit', async (t) => {
  const folder = folderWith({
    'My set.txt': SAMPLE,
    'My set.txt~': 'a backup',
    '.hidden': 'no set',
    Broken: SAMPLE.replace('Bonus:', ''),
    carom: SAMPLE,
  });
  mkdirSync(joinPath(folder, 'Drafts'));
  const server = await serve(t, '--levels', folder);
  await server.waitForLog(/leaving out .*Broken:\d+: expected "Bonus:"/);
  await server.waitForLog(/carom: .*another set has it already/);
  assert.doesNotMatch(server.logs.join('\n'), /hidden|~|Drafts/);

  const { sets } = await getJson(server, 'api/levels');
  assert.deepEqual(
    sets.filter(({ source }) => source !== 'lbreakout2'),
    [
      {
        name: 'Carom',
        source: 'built-in',
        authors: ['Carom'],
        credit: 'Carom',
        levels: 12,
        playable: 12,
      },
      {
        name: 'My set',
        source: 'host',
        authors: ['Zoë', 'Carom'],
        credit: 'Zoë and Carom',
        levels: 3,
        playable: 2,
      },
    ],
  );
  const installed = existsSync('/usr/share/games/lbreakout2/levels');
  assert.equal(sets.length, installed ? 2 + 113 : 2);

  const { preview, palette } = await getJson(server, 'api/levels/My%20set');
  assert.deepEqual(
    preview.map(({ name }) => name),
    ['Café', 'One brick'],
  );
  assert.equal(preview[0].rows[3], '..c*!vxyz#@E..');
  assert.match(palette.c, /^#[0-9a-f]{6}$/);
});

test('a client names a set, never a path', async (t) => {
  const folder = folderWith({ Mine: SAMPLE });
  const server = await serve(t, '--levels', folder);
  const client = await connect(server.wsUrl('paths'));
  for (const name of [joinPath(folder, 'Mine'), 'tests/server/levels/sample.txt', 'Yours']) {
    const response = await fetch(`${server.url}/api/levels/${encodeURIComponent(name)}`);
    assert.equal(response.status, 404, name);
    client.send({ type: 'join', ...arcade(name) });
    await client.next('error');
  }
  client.send({ type: 'join', ...arcade('mine') });
  const { state } = await client.next('snapshot');
  assert.deepEqual([state.name, state.author, state.levels], ['Café', 'Zoë', 3]);
  await client.close();
});

test('a game and its checkpoint survive the removal of the level file', async (t) => {
  const folder = folderWith({ Quick: quickSet('First', 'Second', 'Third') });
  const args = ['--levels', folder, '--data', temporaryFolder()];
  const before = await serve(t, ...args);
  const ada = await join(before.wsUrl('keep'), arcade('Quick'));
  rmSync(joinPath(folder, 'Quick'));
  ada.send({ type: 'input', launch: true });
  await ada.next('snapshot', ({ state }) => state.phase === 'cleared');
  await before.stop();

  const after = await serve(t, ...args);
  assert.equal((await fetch(`${after.url}/api/levels/Quick`)).status, 404);
  const back = await join(after.wsUrl('keep'), { token: ada.welcome.token });
  const { state } = await back.next('snapshot', (snapshot) => snapshot.state.level === 2);
  assert.equal(state.name, 'Second');
  assert.ok(state.players[0].score > 0);
  await back.close();
});
