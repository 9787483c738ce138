// `make failover`: the cluster's failures at full size, against the clock.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { killOwner, rollingRestart, stopRedis } from './failures.js';

const report = (t, times) =>
  t.diagnostic(JSON.stringify(times, (_, value) => (value?.toFixed ? Math.round(value) : value)));

for (const afterMs of [0, 230, 460, 690, 920]) {
  test(`play goes on within 5 s of a kill ${afterMs} ms after a checkpoint`, async (t) => {
    const times = await killOwner(t, { afterMs });
    report(t, times);
    assert.ok(times.playingMs <= 5000);
    assert.ok(times.lostMs <= 2000);
  });
}

test('a rolling restart under 100 rooms loses nothing', async (t) => {
  report(t, await rollingRestart(t, { rooms: 100 }));
});

for (const empty of [false, true]) {
  test(`Redis stays away for 20 s, and comes back ${empty ? 'empty' : 'with its data'}`, (t) =>
    stopRedis(t, { empty, awayMs: 20_000 }));
}
