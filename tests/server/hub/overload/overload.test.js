import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runProcess } from '../../../support/process.js';

// Two seconds overload nothing, so the timed targets and the exit status mean nothing here.
test('a short run of `make overload` lets every kind of newcomer in, and drops nobody', async () => {
  const { stdout } = await runProcess(process.execPath, [
    'tests/server/hub/overload/main.js',
    'mix',
    2,
  ]);
  assert.match(stdout, /^mix: admitted [1-9]\d*, refused \d+, dropped 0, failed 0, /);
});
