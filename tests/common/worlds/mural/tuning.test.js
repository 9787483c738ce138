// A sample of `make tuning ONLY=mural`. The rounds are seeded, and nothing is timed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built } from '../../../support/folders.js';
import { runProcess } from '../../../support/process.js';

const tune = (...args) =>
  runProcess(built('tests/common/worlds/mural/tuning'), args, { timeoutMs: 300_000 });

test('a wall for four is fair, rewards care, and is won more often than not', async () => {
  const result = await tune('40', '4');
  assert.equal(result.code, 0, `${result.stdout}\n${result.stderr}`);
  assert.match(result.stdout, /^\| 4 \| 40 \|/m);
});

test('one game on a wall of panels is always won or always lost, which is found out', async () => {
  const result = await tune('1', '40');
  assert.equal(result.code, 1, result.stdout);
  assert.match(result.stderr, /40 players: the crowd does not win 50 to 90%/);
});
