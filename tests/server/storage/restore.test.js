// `carom restore` blames a bad backup by name, and leaves only what a server starts on.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM, startServer } from '../../support/server.js';
import { contentsOf, getJson, serve, sqlite } from './games.js';

const OLD = joinPath(ROOT, 'tests/server/storage/fixtures/1.0.0/carom.db');

const used = temporaryFolder();
copyFileSync(OLD, joinPath(used, 'carom.db'));
await (await startServer({ args: ['--data', used] })).stop();
const GOOD = readFileSync(joinPath(used, 'carom.db'));

async function altered(bytes, ...commands) {
  const folder = temporaryFolder();
  writeFileSync(joinPath(folder, 'carom.db'), bytes);
  await sqlite(folder, ...commands);
  return readFileSync(joinPath(folder, 'carom.db'));
}

const ENDING_IN_A_BLOB = ['VACUUM', 'CREATE TABLE extra AS SELECT randomblob(50000)'];

const BAD = {
  'saved as UTF-16': [
    () => Buffer.from(`\ufeff${GOOD.toString('latin1')}`, 'utf16le'),
    /PowerShell/,
  ],
  'saved as UTF-8': [() => Buffer.from(`\ufeff${GOOD.toString('latin1')}`), /saved as text/],
  'cut in half': [() => GOOD.subarray(0, GOOD.length / 2), /damaged/],
  'cut within its last page': [
    async () => (await altered(GOOD, ...ENDING_IN_A_BLOB)).subarray(0, -100),
    /cut short/,
  ],
  empty: [() => '', /is empty/],
  text: [() => 'service "carom" is not running\n', /damaged/],
  "another program's": [() => altered('', 'CREATE TABLE songs (title)'), /not Carom's/],
  'from a newer release': [() => altered(GOOD, 'PRAGMA user_version = 99'), /newer release/],
  'short of a table': [() => altered(GOOD, 'DROP TABLE notes'), /tables have been altered/],
  'short of a column': [
    () => altered(GOOD, 'ALTER TABLE rooms DROP COLUMN game'),
    /tables have been altered/,
  ],
  'beyond migration': [
    () => altered(readFileSync(OLD), 'CREATE TABLE parties (mine)'),
    /tables have been altered/,
  ],
};

describe('restore', { concurrency: 4 }, () => {
  for (const [what, [make, words]] of Object.entries(BAD)) {
    test(`names a backup that is ${what}, and changes nothing`, async () => {
      const [folder, file] = [temporaryFolder(), joinPath(temporaryFolder(), 'monday.db')];
      const input = await make();
      writeFileSync(file, input);
      writeFileSync(joinPath(folder, 'carom.db'), GOOD);
      const before = contentsOf(folder);
      for (const [source, name] of [
        [file, file],
        ['-', 'the backup on the standard input'],
      ]) {
        const args = ['restore', '--data', folder, source];
        const { status, stderr } = spawnSync(CAROM, args, { input, encoding: 'utf8' });
        assert.equal(status, 1);
        assert.ok(stderr.startsWith(`carom restore: ${name} is `), stderr);
        assert.match(stderr, words);
        assert.doesNotMatch(stderr, /folder/);
      }
      assert.deepEqual(contentsOf(folder), before);
    });
  }

  test("takes the old database's journal away, which would be rolled into the new", async (t) => {
    const folder = temporaryFolder();
    const database = joinPath(folder, 'carom.db');
    await sqlite(folder, 'CREATE TABLE big AS SELECT randomblob(200000) AS bytes');
    const crash = ['PRAGMA cache_size = 1', 'BEGIN', 'UPDATE big SET bytes = zeroblob(200000)'];
    await runProcess('sqlite3', [database, ...crash, '.system kill -9 $PPID']);
    assert.ok(readFileSync(`${database}-journal`).length > 0);
    assert.equal((await runProcess(CAROM, ['restore', '--data', folder, OLD])).code, 0);
    const server = await serve(t, ['--data', folder]);
    assert.notDeepEqual((await getJson(server, 'api/replays')).replays, []);
  });

  test('reads a named pipe, and says that a folder is no backup', async (t) => {
    const folder = temporaryFolder();
    const { stderr } = await runProcess(CAROM, ['restore', '--data', folder, used]);
    assert.match(stderr, /is a folder/);
    const script = '"$0" restore --data "$1" <(cat "$2")';
    assert.equal((await runProcess('bash', ['-c', script, CAROM, folder, OLD])).code, 0);
    const server = await serve(t, ['--data', folder]);
    assert.notDeepEqual((await getJson(server, 'api/replays')).replays, []);
  });
});
