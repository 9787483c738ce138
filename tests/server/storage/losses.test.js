// Whatever is done to the data folder, a result is saved or its loss is told.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chownSync,
  copyFileSync,
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess, startProcess } from '../../support/process.js';
import { CAROM, whenListening } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { contentsOf, download, getJson, serve, shortGame, sqlite } from './games.js';

const carom = (...args) => runProcess(CAROM, args);
const play = (server, room) => join(server.wsUrl(room), { ...shortGame(), name: room, rate: 5 });
const isWon = (client) => client.next('snapshot', ({ state }) => state.phase === 'won');
const finish = async (server, room) => (await (await play(server, room)).next('result')).replay;
const rooms = async (server) =>
  (await getJson(server, 'api/replays')).replays.map(({ room }) => room).sort();

/** A server that has the result "old", and a backup of that. */
async function withBackup(t) {
  const folder = joinPath(temporaryFolder(), 'data');
  const backup = joinPath(temporaryFolder(), "it's a backup.db");
  const server = await serve(t, ['--data', folder]);
  await finish(server, 'old');
  assert.equal((await carom('backup', '--data', folder, backup)).code, 0);
  return { server, folder, backup, database: joinPath(folder, 'carom.db') };
}

describe('storage', { concurrency: 8 }, () => {
  test('a backup of a running server is restored over what a crash left, which is kept', async (t) => {
    const { server, folder, backup, database } = await withBackup(t);
    await finish(server, 'new');
    assert.match((await carom('backup', backup, `--data=${folder}`)).stderr, /is there already/);
    assert.match(
      (await carom('restore', '--data', folder, backup)).stderr,
      /another server is using/,
    );
    await server.kill('SIGKILL');

    const crashed = contentsOf(folder);
    const [junk, late] = ['junk', 'late.db'].map((name) => joinPath(temporaryFolder(), name));
    for (const text of ['Not a database.\n', '']) {
      writeFileSync(junk, text);
      assert.equal((await carom('restore', '--data', folder, junk)).code, 1);
    }
    assert.equal(
      (await runProcess(CAROM, ['backup', late], { env: { CAROM_DATA: folder } })).code,
      0,
    );
    assert.deepEqual(contentsOf(folder), crashed);

    const { code, stdout } = await carom('restore', '--data', folder, backup);
    assert.equal(code, 0);
    assert.deepEqual(contentsOf(stdout.match(/before is in (.*)/)[1]), crashed);
    assert.ok(!existsSync(`${database}-wal`));
    assert.deepEqual(await rooms(await serve(t, ['--data', folder])), ['old']);

    const elsewhere = joinPath(temporaryFolder(), 'new');
    assert.equal((await carom('restore', '--data', elsewhere, late)).code, 0);
    assert.deepEqual(await rooms(await serve(t, ['--data', elsewhere])), ['new', 'old']);
  });

  test('a backup goes through a pipe, and one that was cut short changes nothing', async (t) => {
    const { folder } = await withBackup(t);
    const input = spawnSync(CAROM, ['backup', '--data', folder, '-']).stdout;
    const other = temporaryFolder();
    const restore = (bytes) =>
      spawnSync(CAROM, ['restore', '-', '--data', other], { input: bytes });
    assert.equal(restore(input.subarray(0, input.length / 2)).status, 1);
    assert.deepEqual(readdirSync(other), []);
    assert.equal(restore(input).status, 0);
    assert.deepEqual(readdirSync(other), ['carom.db']);
    assert.deepEqual(await rooms(await serve(t, ['--data', other])), ['old']);
  });

  test('backup and restore say what a wrong call lacks', async () => {
    const folder = temporaryFolder();
    for (const args of [
      ['backup'],
      ['restore', '--data', 'none', 'file'],
      ['backup', '--data', folder, 'a', 'b'],
    ])
      assert.equal((await carom(...args)).code, 2, args.join(' '));
    assert.match((await carom('backup', '--data', folder, 'a')).stderr, /carom\.db: No such file/);
    assert.deepEqual(readdirSync(folder), []);
  });

  test('a file that is copied in beside an old log is refused, however it was made', async (t) => {
    const { server, folder, backup, database } = await withBackup(t);
    await server.stop();
    const plainCopy = joinPath(temporaryFolder(), 'copy.db');
    copyFileSync(database, plainCopy);
    const second = await serve(t, ['--data', folder]);
    const sameRun = joinPath(temporaryFolder(), 'vacuumed.db');
    await sqlite(folder, `VACUUM INTO '${sameRun}'`);
    await finish(second, 'new');
    await second.kill('SIGKILL');
    for (const file of [
      backup,
      plainCopy,
      sameRun,
      joinPath(ROOT, 'tests/server/storage/fixtures/1.0.0/carom.db'),
    ]) {
      copyFileSync(file, database);
      const { code, stderr } = await carom('--port', 0, '--data', folder);
      assert.equal(code, 1, file);
      assert.match(stderr, /was replaced.*carom restore/);
    }
  });

  test('a folder that is removed is told of and made again, with the games in it', async (t) => {
    const { server, folder } = await withBackup(t);
    const ada = await play(server, 'new');
    rmSync(folder, { recursive: true });
    await server.waitForLog(/removed or replaced while the server ran/);
    const { replay } = await ada.next('result');
    await server.kill('SIGKILL');
    const second = await serve(t, ['--data', folder]);
    assert.equal((await download(second, replay)).response.status, 200);
    await join(second.wsUrl('new'), { token: ada.welcome.token });
  });

  for (const replace of [copyFileSync, renameSync]) {
    test(`after ${replace.name} over the database, no result is announced and the file is not touched`, async (t) => {
      const { server, folder, backup, database } = await withBackup(t);
      // Frozen, so that it is not in the middle of a write.
      await waitFor(async () => {
        server.process.kill('SIGSTOP');
        if (spawnSync('sqlite3', [database, 'BEGIN IMMEDIATE']).status === 0) return true;
        server.process.kill('SIGCONT');
      });
      replace(backup, database);
      const before = contentsOf(folder)['carom.db'];
      server.process.kill('SIGCONT');
      const ada = await play(server, 'new');
      await isWon(ada);
      await server.waitForLog(/cannot save games: .*was replaced/);
      assert.equal(
        await (await fetch(`${server.url}/healthz`)).text(),
        'ok, but games cannot be saved\n',
      );
      assert.equal((await fetch(`${server.url}/healthz?strict`)).status, 503);
      assert.equal((await server.kill('SIGTERM')).code, 1);
      await server.waitForLog(/could not be saved, and is lost: \{"room":"new".*"name":"new"/);
      assert.deepEqual(ada.all('result'), []);
      assert.equal(contentsOf(folder)['carom.db'], before);
    });
  }

  test('a result that is deleted by hand, and a checkpoint by the shell, disturb nothing', async (t) => {
    const { server, folder } = await withBackup(t);
    await sqlite(folder, '.timeout 5000', 'DELETE FROM results', 'PRAGMA wal_checkpoint');
    const replay = await finish(server, 'new');
    assert.deepEqual(await rooms(server), ['new']);
    assert.ok((await download(server, replay)).file.includes('new'));
  });

  test("another user's database is refused", {
    skip: process.getuid() !== 0 && 'only root can give a file away',
  }, async (t) => {
    const folder = temporaryFolder();
    await (await serve(t, ['--data', folder])).stop();
    chownSync(joinPath(folder, 'carom.db'), 12345, 12345);
    const powerless = ['--bounding-set=-dac_override,-fowner', CAROM];
    const { code, stderr } = await runProcess('setpriv', [
      ...powerless,
      '--port',
      0,
      '--data',
      folder,
    ]);
    assert.equal(code, 1);
    assert.match(stderr, /belongs to user 12345.*chown.*carom restore/);
    const restore = ['restore', '--data', folder, joinPath(folder, 'carom.db')];
    assert.equal((await runProcess('setpriv', [...powerless, ...restore])).code, 0);
    assert.equal(statSync(joinPath(folder, 'carom.db')).uid, 0);
  });

  const mounts = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;
  const DISKS = {
    'that had plenty': { mib: 40 },
    'that was short from the start': { mib: 6 },
    'that had no room for a reserve until later': { mib: 6, takenKib: 5800 },
  };
  for (const [what, { mib, takenKib = 0 }] of Object.entries(DISKS)) {
    test(`stopping on a full disk ${what} still saves every result`, {
      skip: !mounts && 'no file system can be mounted here',
    }, async (t) => {
      const [disk, after] = [temporaryFolder(), temporaryFolder()];
      const script = `mount -t tmpfs -o size=${mib}m none "$1" || exit
        head -c ${takenKib}K /dev/zero >"$1/filler"
        "$0" --port 0 --data "$1" --levels tests/server/storage/levels & echo "server $!" >&2
        wait $!; status=$?; cp "$1"/carom.db* "$2"; exit $status`;
      const shell = await whenListening(
        startProcess('unshare', ['-rm', 'sh', '-c', script, CAROM, disk, after]),
      );
      const pid = Number((await shell.waitForLog(/^server /)).slice('server '.length));
      t.after(() => shell.exit ?? process.kill(pid));
      const filler = `/proc/${pid}/root${disk}/filler`;
      rmSync(filler);
      await getJson(shell, 'api/scores');
      assert.throws(() => appendFileSync(filler, Buffer.alloc(mib << 20)), /ENOSPC/);

      const names = ['a', 'b', 'c', 'd', 'e'];
      const players = await Promise.all(names.map((room) => play(shell, room)));
      await Promise.all(players.map(isWon));
      await shell.waitForLog(/cannot save games: .*full/);
      process.kill(pid);
      assert.equal((await shell.ended()).code, 0, shell.report());
      assert.deepEqual(await rooms(await serve(t, ['--data', after])), names);
    });
  }
});
