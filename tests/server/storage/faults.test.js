// Data folders that are damaged, newer, in use or full.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { contentsOf, download, serve, shortGame, sqlite } from './games.js';

const saved = (server) =>
  waitFor(async () => (await server.metrics()).carom_storage_writes_total > 0);

/** A folder with one room in it, as a server left it that this signal ended. */
async function usedFolder(t, signal = 'SIGTERM') {
  const folder = temporaryFolder();
  const server = await serve(t, ['--data', folder]);
  const { welcome } = await join(server.wsUrl('kept'), { world: 'breakout', rate: 1 });
  if (signal === 'SIGKILL') await saved(server);
  await server.kill(signal);
  return { folder, database: joinPath(folder, 'carom.db'), token: welcome.token };
}

async function assertRefused(folder, words) {
  const before = contentsOf(folder);
  const { code, stdout, stderr } = await runProcess(CAROM, ['--port', 0, '--data', folder]);
  assert.deepEqual({ code, stdout }, { code: 1, stdout: '' }, stderr);
  assert.match(stderr, words);
  assert.ok(stderr.includes(folder), stderr);
  assert.deepEqual(contentsOf(folder), before);
}

function overwrite(path, start, end) {
  writeFileSync(path, readFileSync(path).fill(0xa5, start, end));
}

const DAMAGE = {
  'is text': [({ database }) => writeFileSync(database, 'Not a database.\n'), /damaged/],
  'lost its header': [({ database }) => overwrite(database, 0, 100), /damaged/],
  'lost a page': [({ database }) => overwrite(database, 4096, 8192), /damaged/],
  'was cut off': [({ database }) => truncateSync(database, 10000), /damaged/],
  'is newer': [({ folder }) => sqlite(folder, 'PRAGMA user_version = 99'), /newer release.*99/],
  "is another program's": [
    ({ folder }) => sqlite(folder, 'PRAGMA application_id = 0'),
    /not Carom's/,
  ],
};

describe('faults', { concurrency: 4 }, () => {
  test('a full disk is logged and counted, play goes on, and the result is saved later', async (t) => {
    const server = await serve(t, ['--data', temporaryFolder()]);
    // A limit on the size of files fails each write as a full disk does, and needs no mount.
    const limitFiles = async (size) => {
      const { code } = await runProcess('prlimit', [
        '--pid',
        server.process.pid,
        `--fsize=${size}:`,
      ]);
      assert.equal(code, 0);
    };
    const ada = await join(server.wsUrl('full'), { ...shortGame(), rate: 10 });
    await saved(server);
    await limitFiles(0);
    await server.waitForLog(/cannot save games: .*carom\.db/);
    await ada.next('snapshot', ({ state }) => state.phase === 'won');
    const metrics = await server.metrics();
    assert.equal(metrics.carom_storage_failing, 1);
    assert.ok(metrics.carom_storage_errors_total > 0);
    assert.deepEqual(ada.all('result'), []);
    assert.equal((await fetch(`${server.url}/healthz`)).status, 200);

    await limitFiles('unlimited');
    const { replay } = await ada.next('result');
    assert.equal((await download(server, replay)).response.status, 200);
    assert.equal((await server.metrics()).carom_storage_failing, 0);
    await server.waitForLog(/being saved again/);
  });

  for (const [what, [damage, words]] of Object.entries(DAMAGE)) {
    test(`a database that ${what} is refused and left untouched`, async (t) => {
      const used = await usedFolder(t);
      await damage(used);
      await assertRefused(used.folder, words);
    });
  }

  test('so is a newer one that a crash left with its log', async (t) => {
    const { folder, database } = await usedFolder(t);
    await sqlite(folder, '.dbconfig no_ckpt_on_close on', 'PRAGMA user_version = 99');
    assert.ok(readFileSync(`${database}-wal`).length > 0);
    await assertRefused(folder, /newer release/);
  });

  test('so is a log whose database is gone', async (t) => {
    const { database } = await usedFolder(t, 'SIGKILL');
    const folder = temporaryFolder();
    copyFileSync(`${database}-wal`, joinPath(folder, 'carom.db-wal'));
    await assertRefused(folder, /missing or empty/);
  });

  test('so is a folder that another server is using, which carries on', async (t) => {
    const folder = temporaryFolder();
    const server = await serve(t, ['--data', folder]);
    await assertRefused(folder, /another server is using/);
    await join(server.wsUrl('on'), { world: 'circles', rate: 1 });
    await saved(server);
  });

  test('a file in place of the folder is refused', async () => {
    const file = joinPath(temporaryFolder(), 'file');
    writeFileSync(file, '');
    const { code, stderr } = await runProcess(CAROM, ['--port', 0, '--data', file]);
    assert.equal(code, 1);
    assert.match(stderr, /cannot be used as a folder/);
  });

  test('a damaged checkpoint costs only its own room', async (t) => {
    const { folder, token } = await usedFolder(t);
    await sqlite(
      folder,
      "INSERT INTO rooms SELECT 'bad', 0, game, 0, substr(checkpoint, 1, 500) FROM rooms",
    );
    const server = await serve(t, ['--data', folder]);
    await server.waitForLog(/cannot restore room bad: its checkpoint is damaged/);
    await join(server.wsUrl('kept'), { token });
  });
});
