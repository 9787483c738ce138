// Where a server keeps its data when it is not told, and folders that it may not write.

import assert from 'node:assert/strict';
import { chmodSync, chownSync, copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { freePort } from '../../support/ports.js';
import { runProcess, startProcess } from '../../support/process.js';
import { CAROM, whenListening } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { openParty, partyOf } from '../room/party/guests.js';
import { getJson, serve } from './games.js';

const open = (server, room) => join(server.wsUrl(room), { world: 'breakout', rate: 1 });
const rooms = async (server) => (await getJson(server, 'api/rooms')).rooms.map(({ room }) => room);
const whereItKeeps = (server) =>
  waitFor(() => server.output.find((line) => line.startsWith('Games and results')));
const isTemporary = async (server) =>
  (await partyOf(await openParty(server.wsUrl('party')))).results_temporary;

function copyOfProgram(name) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  copyFileSync(CAROM, joinPath(folder, name));
  return joinPath(folder, name);
}

describe('by default', { concurrency: 4 }, () => {
  test('servers side by side each keep their own rooms, in whatever order they start', async (t) => {
    const env = { XDG_STATE_HOME: temporaryFolder() };
    const port = await freePort();
    const start = (...args) => serve(t, args, { env });
    const first = await start('--port', port);
    const places = {
      port: ['--port', await freePort()],
      host: ['--port', port, '--host', '127.0.0.2'],
    };
    for (const [room, args] of Object.entries(places)) {
      const server = await start(...args);
      await open(server, room);
      await server.stop();
    }
    await open(first, 'first');
    const folder = joinPath(env.XDG_STATE_HOME, basename(CAROM), `port-${port}`);
    assert.equal(await whereItKeeps(first), `Games and results are kept in ${folder}`);
    await first.stop();

    for (const [room, args] of Object.entries(places))
      assert.deepEqual(await rooms(await start(...args)), [room]);
    const again = await start('--port', port);
    assert.deepEqual(await rooms(again), ['first']);
    assert.equal(await isTemporary(again), undefined);
  });

  test("the folder has the program's name, and is under the home if no other is set", async (t) => {
    const [HOME, port] = [temporaryFolder(), await freePort()];
    const env = { HOME, XDG_STATE_HOME: 'not/absolute' };
    await serve(t, ['--port', port], { env, binary: copyOfProgram('tag'), cwd: HOME });
    assert.ok(readdirSync(joinPath(HOME, `.local/state/tag/port-${port}`)).includes('carom.db'));
  });

  test('--port 0 and --data none stay in memory, and a party is told so', async (t) => {
    const folder = temporaryFolder();
    for (const args of [[], ['--data', 'none', '--port', await freePort()]]) {
      const server = await serve(t, args, { env: { XDG_STATE_HOME: folder }, cwd: folder });
      assert.equal(await isTemporary(server), true);
      assert.match(await whereItKeeps(server), /only in memory/);
    }
    assert.deepEqual(readdirSync(folder), []);
  });

  test('backup and restore use the folder that the server does', async (t) => {
    const [here, there] = [1, 2].map(() => ({ env: { XDG_STATE_HOME: temporaryFolder() } }));
    const [file, port] = [joinPath(temporaryFolder(), 'backup.db'), await freePort()];
    const server = await serve(t, ['--port', port], here);
    await open(server, 'moved');
    await server.stop();
    const wrong = await runProcess(CAROM, ['backup', file], here);
    assert.match(wrong.stderr, /port-8080.*same --data or --port/);
    assert.equal((await runProcess(CAROM, ['backup', '--port', port, file], here)).code, 0);
    there.env.CAROM_PORT = port;
    const { stderr } = await runProcess(CAROM, ['restore', file], there);
    assert.match(stderr, new RegExp(`server on port ${port}, if it has no --data`));
    assert.deepEqual(await rooms(await serve(t, ['--port', port], there)), ['moved']);
  });
});

describe('as user 10001', {
  concurrency: 4,
  skip: process.getuid() !== 0 && 'only root can become another user',
}, () => {
  const AS_USER = ['--reuid=10001', '--regid=10001', '--clear-groups', copyOfProgram('carom')];
  const serving = (folder) => [...AS_USER, '--port', 0, '--data', folder];
  const start = (folder) => whenListening(startProcess('setpriv', serving(folder)));

  function folderOf(user, mode, group = user) {
    const folder = temporaryFolder();
    chownSync(folder, user, group);
    chmodSync(folder, mode);
    return folder;
  }

  async function refusalOf(folder) {
    const { code, stdout, stderr } = await runProcess('setpriv', serving(folder));
    assert.deepEqual({ code, stdout }, { code: 1, stdout: '' }, stderr);
    assert.ok(stderr.includes(folder), stderr);
    return stderr;
  }

  for (const mode of [0o755, 0o700]) {
    test(`root's folder of mode ${mode.toString(8)} is refused, with a cure that works`, async () => {
      const folder = folderOf(0, mode);
      const [, owner] = (await refusalOf(folder)).match(/belongs to user 0,.*`chown -R (\S+)`/);
      await runProcess('chown', ['-R', owner, folder]);
      await (await start(folder)).stop();
    });
  }

  test("a folder that cannot be made is refused, naming its parent's owner", async () => {
    const folder = joinPath(folderOf(77, 0o755), 'not/there');
    assert.match(await refusalOf(folder), /belongs to user 77,.*chown/);
  });

  test("its own read-only database, and another user's log, are refused", async () => {
    const folder = folderOf(10001, 0o700);
    await (await start(folder)).kill('SIGKILL');
    chmodSync(joinPath(folder, 'carom.db'), 0o444);
    assert.match(await refusalOf(folder), /carom\.db belongs to user 10001,.*chmod/);
    chmodSync(joinPath(folder, 'carom.db'), 0o644);
    chownSync(joinPath(folder, 'carom.db-wal'), 0, 0);
    assert.match(await refusalOf(folder), /carom\.db-wal belongs to user 0,.*chown/);
  });

  test('a read-only mount is refused', async (t) => {
    const folder = joinPath(temporaryFolder(), 'mount');
    mkdirSync(folder);
    const script = 'mount -t tmpfs -o ro none "$1" || exit 77; exec "$0" --port 0 --data "$1"';
    const { code, stderr } = await runProcess('unshare', [
      '-rm',
      'sh',
      '-c',
      script,
      CAROM,
      folder,
    ]);
    if (code === 77 || stderr.startsWith('unshare')) return t.skip('nothing can be mounted here');
    assert.equal(code, 1);
    assert.match(stderr, /read-only file system/);
  });

  test("what root restores is the server's, also in a folder that it shares", async (t) => {
    const used = temporaryFolder();
    await (await serve(t, ['--data', used])).stop();
    const open = folderOf(0, 0o777);
    await (await start(open)).stop();
    for (const folder of [folderOf(10001, 0o700), folderOf(0, 0o770, 10001), open]) {
      const restore = ['restore', '--data', folder, joinPath(used, 'carom.db')];
      assert.equal((await runProcess(CAROM, restore)).code, 0);
      await (await start(folder)).stop();
    }
  });
});
