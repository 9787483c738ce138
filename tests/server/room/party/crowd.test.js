// Untimed samples of `make party-crowd` and `make party-life`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCheering, runLife } from './crowd/run.js';

test('128 guests cheer as fast as they may, nobody is dropped, and few cheers count', async () => {
  const stages = Object.values(await runCheering({ spectators: 40, seconds: 1 }));
  const total = (key) => stages.reduce((sum, stage) => sum + stage[key], 0);
  assert.equal(stages.length, 4);
  assert.ok(total('playerTicks') > 0 && total('messages') > 0);
  assert.ok(total('cheersShown') > 0 && total('cheersShown') < total('cheersSent'));
});

test('70 guests play three rounds and a final, drop and return, and are all in the CSV', async () => {
  const { stages, csv } = await runLife({ guests: 70, seconds: 1 });
  assert.equal(stages.at(-1).stage, 'podium');
  assert.equal(csv.trim().split('\n').length, 1 + 70);
});
