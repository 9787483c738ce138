import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { built, ROOT } from '../support/folders.js';
import { runProcess } from '../support/process.js';

async function nativeReport(compiler) {
  const { code, stdout } = await runProcess(built(`tests/worlds/hash-${compiler}`), [], {
    timeoutMs: 120_000,
  });
  assert.equal(code, 0);
  return stdout.trim().split('\n');
}

async function wasmReport() {
  const { instance } = await WebAssembly.instantiate(
    await readFile(built('tests/worlds/hash.wasm')),
  );
  const start = instance.exports.hash_report();
  const memory = Buffer.from(instance.exports.memory.buffer);
  return memory.toString('utf8', start, memory.indexOf(0, start)).trim().split('\n');
}

test('gcc, clang and wasm agree on 100,000 ticks of every world', async (t) => {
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
    const pinned = (await readFile(join(ROOT, 'tests/worlds/hashes.txt'), 'utf8')).trim();
    const changed = pinned.split('\n').filter((line) => !gcc.includes(line));
    const advice =
      'Older clients would predict these wrongly. Raise their `rules`, unless only a bot changed, ' +
      'and then run: build/tests/worlds/hash-gcc > tests/worlds/hashes.txt';
    assert.deepEqual(changed, [], advice);
  });
});
