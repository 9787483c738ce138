// `make sdk-speed`: the two timed promises to a game's author.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startStepping } from '../server/sim/stepping.js';
import { startDeveloping } from './saves.js';

test('a script gets 10,000 steps a second of classic from sim --step', async (t) => {
  const STEPS = 50_000;
  const sim = startStepping();
  let { state } = await sim.ask({ world: 'breakout', players: 1 });
  const start = performance.now();
  for (let step = 0; step < STEPS; step++) {
    ({ state } = await sim.ask({ player: 0, target: state.balls[0]?.x, launch: step % 60 < 30 }));
  }
  const rate = (1000 * STEPS) / (performance.now() - start);
  await sim.end();
  t.diagnostic(`${Math.round(rate)} steps a second, each parsed and answered`);
  assert.ok(rate >= 10_000);
});

test('from a save to the changed game on screen takes under 3 s', async (t) => {
  const { recolour } = await startDeveloping(t);
  const times = [];
  while (times.length < 7) {
    const start = performance.now();
    await recolour();
    times.push(Math.round(performance.now() - start));
  }
  t.diagnostic(`${times.sort((a, b) => a - b).join(', ')} ms`);
  assert.ok(times.at(-1) < 3000);
});
