import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { built } from '../support/folders.js';
import { startServer } from '../support/server.js';

const MAX_BYTES = 150_000;

test('the whole page is under 150 KB, before compression', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());

  let [size, sent] = [0, 0];
  for (const file of readdirSync(built('web'))) {
    const response = await fetch(`${server.url}/${file}`);
    assert.equal(response.status, 200, file);
    size += (await response.arrayBuffer()).byteLength;
    sent += Number(response.headers.get('content-length'));
  }
  t.diagnostic(`${size} bytes, sent as ${sent}`);
  assert.ok(size < MAX_BYTES, `The page is ${size} bytes. Were wasm-opt and esbuild installed?`);
});
