import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';

async function verdict(args, env = {}) {
  const { code, stdout } = await runProcess(process.execPath, ['tests/runner/main.js', ...args], {
    env,
  });
  return [stdout.split('\n').at(-1), code];
}

function nodeFile(body) {
  const file = join(temporaryFolder(), 'sample.test.js');
  writeFileSync(file, `const { test } = require('node:test');\n${body}`);
  return file;
}

/** A build folder in which tests/sample_test is a script that talks like cmocka. */
function buildWith(script) {
  const BUILD = temporaryFolder();
  mkdirSync(join(BUILD, 'tests'));
  writeFileSync(join(BUILD, 'tests/sample_test'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  return { BUILD };
}

test('the tests of several files are added up', async () => {
  const good = nodeFile(`test('a', () => {}); test.skip('b');`);
  const bad = nodeFile(`test('c', () => {}); test('d', () => { throw new Error('no'); });`);
  assert.deepEqual(await verdict([good]), ['1 passed, 0 failed, 1 skipped', 0]);
  assert.deepEqual(await verdict([good, bad]), ['2 passed, 1 failed, 1 skipped', 1]);
});

test('a file that does not load, or has no test, has failed', async () => {
  const files = [nodeFile('not JavaScript'), nodeFile('')];
  assert.deepEqual(await verdict(files), ['0 passed, 2 failed', 1]);
});

test('the C tests that a crash cuts off have failed', async () => {
  const env = buildWith('echo 1..3; echo "ok 1 - first"; kill -KILL $$');
  assert.deepEqual(await verdict(['tests/sample_test.c'], env), ['1 passed, 2 failed', 1]);
});

test('a leak that is reported after the last C test is a failure', async () => {
  const env = buildWith('echo 1..1; echo "ok 1 - first"; exit 23');
  assert.deepEqual(await verdict(['tests/sample_test.c'], env), ['1 passed, 1 failed', 1]);
});

test('a C test that was never built has failed', async () => {
  assert.deepEqual(await verdict(['tests/absent_test.c']), ['0 passed, 1 failed', 1]);
});

test('running nothing is no success', async () => {
  assert.deepEqual(await verdict([]), ['0 passed, 0 failed', 1]);
});
