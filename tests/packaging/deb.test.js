// The package's settings file, as dpkg installs it in a scratch folder. The programs in it are
// stand-ins; deb.check.js installs the real ones.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/folders.js';
import { succeed } from './command.js';

function put(path, content, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
}

const [staged, output] = [temporaryFolder(), temporaryFolder()];
put(join(staged, 'usr/share/doc/carom/LICENSE'), '');
for (const program of ['carom', 'carom-bot']) {
  cpSync('/bin/true', join(staged, 'usr/bin', program), { dereference: true });
}
await succeed('server/debian/pack', [staged, '9.0.0', output]);
const deb = join(output, readdirSync(output)[0]);

async function install(root, ...flags) {
  const tools = temporaryFolder();
  put(join(tools, 'deb-systemd-helper'), '#!/bin/sh\n', 0o755);
  put(join(root, 'var/lib/dpkg/status'), '');
  const force = '--force-not-root,script-chrootless,depends';
  const env = { PATH: `${tools}:${process.env.PATH}:/usr/sbin:/sbin` };
  const log = `--log=${join(tools, 'log')}`;
  await succeed('dpkg', [`--root=${root}`, log, force, ...flags, '--install', deb], { env });
}

test('only its owner can read /etc/default/carom', async () => {
  const root = temporaryFolder();
  await install(root);
  assert.equal(statSync(join(root, 'etc/default/carom')).mode & 0o777, 0o600);
});

for (const [choice, kept] of [
  ['--force-confold', 'carom'],
  ['--force-confnew', 'carom.dpkg-old'],
]) {
  test(`settings that all could read are kept, and hidden, with ${choice}`, async () => {
    const root = temporaryFolder();
    const folder = join(root, 'etc/default');
    put(join(folder, 'carom'), 'CAROM_ADMIN_TOKEN=secret\n');
    await install(root, choice);
    assert.match(readFileSync(join(folder, kept), 'utf8'), /secret/);
    for (const name of readdirSync(folder)) {
      assert.equal(statSync(join(folder, name)).mode & 0o007, 0, name);
    }
  });
}
