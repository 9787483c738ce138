import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

// Node.js 18 would take the file for CommonJS, since the page has no package.json.
const source = readFileSync('clients/web/dev/bad-link.js', 'base64');
const { Pipe, transitMs } = await import(`data:text/javascript;base64,${source}`);

test('a message takes half the round trip, and more each time that it is lost', () => {
  const link = { roundTripMs: 100, lossPercent: 5 };
  const drawing = (...draws) => transitMs(link, () => draws.shift());
  assert.deepEqual([drawing(0.05), drawing(0.049, 0.9), drawing(0, 0, 0.9)], [50, 180, 480]);
  assert.equal(
    transitMs({ roundTripMs: 0, lossPercent: 0 }, () => 0),
    0,
  );
});

test('a late message holds up those behind it', (t) => {
  let nowMs = 0;
  const timers = [];
  t.mock.method(globalThis, 'setTimeout', (run, ms) => timers.push({ run, dueMs: nowMs + ms }));
  t.mock.method(performance, 'now', () => nowMs);
  const [pipe, arrivals] = [new Pipe(), []];
  for (const delayMs of [0, 20, 50, 20]) pipe.add(delayMs, () => arrivals.push([delayMs, nowMs]));
  for (const { run, dueMs } of timers) {
    nowMs = dueMs;
    run();
  }
  assert.deepEqual(arrivals, [
    [0, 0],
    [20, 20],
    [50, 50],
    [20, 50],
  ]);
});
