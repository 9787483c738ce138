// `make party-life`: a party from its guests' arrival to its CSV, for 100, 1,000 and 1,024 of them.

import assert from 'node:assert/strict';
import { runLife } from './run.js';

const rounded = (number) => Number(number.toFixed(1));
const totals = {};
for (const guests of [100, 1000, 1024]) {
  const { stages, csv } = await runLife({ guests, seconds: 10 });
  assert.equal(csv.trim().split('\n').length, 1 + guests);
  const rows = stages.map((stage) => [
    stage.stage,
    {
      'CPU ms': stage.cpuMs,
      'CPU %': rounded((100 * stage.cpuMs) / stage.ms),
      "bystander's longest gap ms": rounded(stage.bystanderGapMs),
      'peak MiB': rounded(stage.peakMiB),
      'missed ticks': stage.missedTicks,
    },
  ]);
  console.log(`${guests} guests`);
  console.table(Object.fromEntries(rows));
  totals[guests] = {
    cpuMs: stages.reduce((sum, { cpuMs }) => sum + cpuMs, 0),
    gapMs: Math.max(...stages.map(({ bystanderGapMs }) => bystanderGapMs)),
    peakMiB: stages.at(-1).peakMiB,
  };
}

const growth = (key) => rounded(totals[1000][key] / totals[100][key]);
console.log(`From 100 to 1,000: ${growth('cpuMs')} times the CPU, ${growth('peakMiB')} the memory`);
assert.ok(totals[1024].gapMs <= 50, 'The bystander had a gap of over 50 ms');
assert.ok(totals[1024].peakMiB < 64, 'The server took 64 MiB or more');
assert.ok(growth('cpuMs') <= 12 && growth('peakMiB') <= 12, 'The cost grew over 12 times');
