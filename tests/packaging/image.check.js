// `make test-image`

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findEngine } from './engines.js';
import { assertPlayable } from './play.js';

const engine = await findEngine();
const { config, bytes } = await engine.build();
const server = await engine.start(config);

test(`the image, built with ${engine.name}, is under 30 MB unpacked`, (t) => {
  t.diagnostic(`${(bytes / 1e6).toFixed(1)} MB`);
  assert.ok(bytes > 0 && bytes < 30e6, `${bytes} bytes`);
});

test('its server is not root', () => assert.equal(server.uid, 10001));

test('a client plays on it', () => assertPlayable(server));

test('its health check passes while the server runs, and SIGTERM ends it cleanly', async () => {
  const health = await server.health();
  const exit = await server.shutDown();
  assert.equal(health.code, 0);
  assert.equal(exit.code, 0, server.report());
  assert.notEqual((await server.health()).code, 0);
});
