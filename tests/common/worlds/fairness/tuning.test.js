// A sample of `make tuning`. The rounds are seeded, and nothing is timed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built } from '../../../support/folders.js';
import { runProcess } from '../../../support/process.js';

/** @param {string[]} args */
const tune = (...args) =>
  runProcess(built('tests/common/worlds/fairness/contests'), args, { timeoutMs: 300_000 });

test('duels of every contest are fair, reward care and keep both players busy', async () => {
  const result = await tune('24', 'all', '2');
  assert.equal(result.code, 0, `${result.stdout}\n${result.stderr}`);
  assert.match(result.stdout, /^\| ring \| 2 \|/m);
});

test('in one round of 32, luck is found out, but nothing sticks and the bytes fit', async () => {
  const result = await tune('1', 'all', '32');
  assert.equal(result.code, 1, result.stdout);
  assert.match(result.stderr, /ring, 32 players: a seat is more than 15% off the mean/);
  assert.doesNotMatch(result.stderr, /seed 1:|over its budget|no one scores/);
});
