// `make test-sdk-image`: the two commands at the head of a new game's Dockerfile.

import assert from 'node:assert/strict';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { built, temporaryFolder } from '../support/folders.js';
import { freePort } from '../support/ports.js';
import { whenListening } from '../support/server.js';
import { join } from '../support/socket.js';
import { BARE_DEBIAN, bootstrapDebian, buildah, startBuildah, stopContained } from './buildah.js';
import { succeed } from './command.js';

test("a new game's image is built on carom-sdk, and serves the game", async () => {
  // stopContained knows a server by this name.
  const game = joinPath(temporaryFolder(), 'carom');
  await succeed(built('carom'), ['new', game]);
  await bootstrapDebian();
  const build = (...args) => buildah('bud', '--pull-never', ...args);
  await build(
    `--build-arg=BASE=${BARE_DEBIAN}`,
    '-f',
    'docker/sdk.Dockerfile',
    '-t=carom-sdk',
    '.',
  );
  await build('-t=tag', game);

  const { config } = JSON.parse(await buildah('inspect', '--type=image', 'tag')).Docker;
  const container = await buildah('from', '--pull-never', 'tag');
  const run = ['run', '--env=CAROM_HOST=127.0.0.1', `--env=PORT=${await freePort()}`, container];
  const server = await whenListening(startBuildah(...run, ...config.Entrypoint));
  const ada = await join(server.wsUrl('boxed'), { world: 'carom' });
  await ada.next('snapshot', ({ state }) => state.dots.length > 0);
  assert.equal(await buildah(...run, ...config.Healthcheck.Test.slice(1)), 'ready');
  assert.equal((await stopContained(server)).code, 0, server.report());
});
