// `make test-deb`

import assert from 'node:assert/strict';
import { copyFileSync, existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { built } from '../support/folders.js';
import { whenListening } from '../support/server.js';
import { BARE_DEBIAN, bootstrapDebian, buildah, startBuildah, stopContained } from './buildah.js';
import { succeed } from './command.js';
import { assertPlayable } from './play.js';

await bootstrapDebian();
const container = await buildah('from', '--pull-never', BARE_DEBIAN);
const root = await buildah('mount', container);
const inside = (script) => ['run', container, 'sh', '-ec', script];
const ENABLED = join(root, 'etc/systemd/system/multi-user.target.wants/carom.service');

test('the package installs in a bare Debian 12, with its unit enabled', async () => {
  const [, version] = (await succeed(built('carom'), ['--version'])).split(' ');
  const architecture = await succeed('dpkg', ['--print-architecture']);
  copyFileSync(built(`carom_${version}_${architecture}.deb`), join(root, 'carom.deb'));
  await buildah(...inside('apt-get update; apt-get install -y --no-install-recommends /carom.deb'));
  assert.ok(lstatSync(ENABLED).isSymbolicLink());
});

test("the unit's command serves, and stores in the unit's folder", async () => {
  const unit = readFileSync(join(root, 'lib/systemd/system/carom.service'), 'utf8');
  const [variable, command] = ['Environment', 'ExecStart'].map(
    (key) => unit.match(new RegExp(`^${key}=(.*)`, 'm'))[1],
  );
  const script = `set -a; . /etc/default/carom; ${variable} CAROM_PORT=0; exec ${command}`;
  const server = await whenListening(startBuildah(...inside(script)));
  await assertPlayable(server);
  assert.equal((await stopContained(server)).code, 0, server.report());
  assert.ok(existsSync(join(root, 'var/lib/carom/carom.db')));
});

test('systemd finds no fault in the unit', async () => {
  await buildah(...inside('apt-get install -y --no-install-recommends systemd'));
  assert.equal(await buildah(...inside('systemd-analyze verify carom.service 2>&1')), '');
});

test('a purge takes the program and the unit, and leaves the games', async () => {
  await buildah(...inside('apt-get purge -y carom'));
  assert.equal(lstatSync(ENABLED, { throwIfNoEntry: false }), undefined);
  assert.ok(!existsSync(join(root, 'usr/bin/carom')));
  assert.ok(existsSync(join(root, 'var/lib/carom/carom.db')));
});
