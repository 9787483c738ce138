// `make party-crowd`: 5,000 spectators and 128 guests, in silence and cheering as fast as they may.

import assert from 'node:assert/strict';
import { runCheering } from './run.js';

const SPECTATORS = 5000;
const SEATS = 32;

const stages = await runCheering({ spectators: SPECTATORS, seconds: 10 });
const each = (count, { ms }, clients = 1) => Number(((1000 * count) / ms / clients).toFixed(1));
const rows = Object.values(stages).map((stage) => [
  stage.stage,
  {
    'CPU %': each(stage.cpuMs / 10, stage),
    'cheers/s sent': Math.round(each(stage.cheersSent, stage)),
    shown: Math.round(each(stage.cheersShown, stage)),
    'player ticks/s': each(stage.playerTicks, stage, SEATS),
    missed: stage.missedTicks,
    'longest gap ms': stage.gapMaxMs,
    'spectator messages/s': each(stage.messages, stage, SPECTATORS),
    'B/s': Math.round(each(stage.bytes, stage, SPECTATORS)),
  },
]);
console.table(Object.fromEntries(rows));

for (const { stage, missedTicks } of Object.values(stages))
  assert.equal(missedTicks, 0, `Players missed ticks while ${stage}`);
for (const stage of [stages.arriving, stages.silent, stages.cheering])
  assert.ok(
    each(stage.playerTicks, stage, SEATS) >= 59.5,
    `The game ran slow while ${stage.stage}`,
  );
