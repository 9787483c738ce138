import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { built, ROOT } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';

async function report(program, ...args) {
  const { code, stdout, stderr } = await runProcess(program, args, { timeoutMs: 240_000 });
  assert.equal(code, 0, stderr);
  return stdout.split('\n');
}

const nativeReport = (compiler) => report(built(`tests/common/worlds/hash-${compiler}`));
const wasmReport = () =>
  report(
    'node',
    'tests/common/worlds/checks/wasm-report.mjs',
    built('tests/common/worlds/hash.wasm'),
  );

test('gcc, clang and wasm agree on a long run of every world', async (t) => {
  const gcc = await nativeReport('gcc');
  for (const line of gcc) t.diagnostic(line);
  for (const world of ['breakout/classic', 'breakout/arcade', 'circles/', 'fishbowl/']) {
    assert.ok(
      gcc.some((line) => line.startsWith(world)),
      `${world} was not run`,
    );
  }
  assert.deepEqual(await nativeReport('clang'), gcc);
  assert.deepEqual(await wasmReport(), gcc);

  await t.test('and each world plays as its version of the rules always has', async () => {
    const pinned = (await readFile(join(ROOT, 'tests/common/worlds/hashes.txt'), 'utf8')).trim();
    const changed = pinned.split('\n').filter((line) => !gcc.includes(line));
    const advice =
      'Older clients would predict these wrongly. Raise their `rules`, unless only a bot changed, ' +
      'and then run: build/tests/common/worlds/hash-gcc > tests/common/worlds/hashes.txt';
    assert.deepEqual(changed, [], advice);
  });
});
