// `make test-bare`: the README's two commands, on a copy of this checkout in a bare Debian 12.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { whenListening } from '../support/server.js';
import { BARE_DEBIAN, bootstrapDebian, buildah, startBuildah, stopContained } from './buildah.js';
import { BUILD_PATIENCE, copyCheckout, succeed } from './command.js';
import { assertPlayable } from './play.js';

await bootstrapDebian();
const container = await buildah('from', '--pull-never', '--ulimit=nofile=4096:4096', BARE_DEBIAN);
const root = await buildah('mount', container);

await copyCheckout(join(root, 'carom'));

// npm must reach its registry the way it does on this machine, which may be through a proxy.
const CERTIFICATES = '/etc/ssl/certs/ca-certificates.crt';
cpSync(CERTIFICATES, join(root, 'etc/host-certificates.crt'));
const RUN = [
  'run',
  '--env=NODE_EXTRA_CA_CERTS=/etc/host-certificates.crt',
  `--env=npm_config_registry=${await succeed('npm', ['config', 'get', 'registry'])}`,
  '--env=HOME=/root',
  container,
];
const inside = (script) => [...RUN, 'bash', '-c', script];

async function assertServes(script) {
  const server = await whenListening(startBuildah(...inside(script)), BUILD_PATIENCE);
  try {
    await assertPlayable(server);
  } finally {
    assert.equal((await stopContained(server)).code, 0, server.report());
  }
}

test('server/run installs, builds and serves, with no Node.js and no SDL', async () => {
  await buildah(...inside('[[ -z $(command -v make gcc node) ]]'));
  await assertServes('cd /carom && exec server/run --port 0');
  await buildah(...inside('[[ -z $(command -v node sdl2-config) ]]'));
});

test('tests/run installs and passes', async (t) => {
  assert.equal(await buildah(...inside('ulimit -Hn')), '4096');
  const output = await buildah(...inside('cd /carom && tests/run'));
  t.diagnostic(output.split('\n').at(-1));
  assert.match(output, /^[1-9]\d* passed, 0 failed/m);
});

test('an installed copy serves with the checkout gone', async () => {
  await buildah(...inside('make -C /carom -j2 install && rm -r /carom'));
  await assertServes('cd /srv && exec carom --port 0');
});
