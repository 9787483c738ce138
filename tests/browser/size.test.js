import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { built } from '../support/folders.js';
import { startServer } from '../support/server.js';

const MAX_BYTES = 120_000;

test('the page, without the assets, is under 120 KB as sent', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());

  let [size, sent] = [0, 0];
  for (const file of readdirSync(built('web')).filter((name) => name !== 'assets')) {
    const response = await fetch(`${server.url}/${file}`);
    assert.equal(response.status, 200, file);
    size += (await response.arrayBuffer()).byteLength;
    sent += Number(response.headers.get('content-length'));
  }
  t.diagnostic(`${size} bytes, sent as ${sent}`);
  assert.ok(sent < MAX_BYTES, `The page is sent as ${sent} bytes. Was wasm-opt installed?`);
});
