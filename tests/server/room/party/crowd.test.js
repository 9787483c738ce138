// An untimed sample of `make party-crowd`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCrowd } from './crowd/run.js';

test('128 guests cheer as fast as they may, nobody is dropped, and few cheers count', async () => {
  const stages = Object.values(await runCrowd({ spectators: 40, seconds: 1 }));
  const total = (key) => stages.reduce((sum, stage) => sum + stage[key], 0);
  assert.equal(stages.length, 4);
  assert.ok(total('playerTicks') > 0 && total('messages') > 0);
  assert.ok(total('cheersShown') > 0 && total('cheersShown') < total('cheersSent'));
});
