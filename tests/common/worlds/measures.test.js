// Counts of bytes and ticks from seeded runs. Nothing here is timed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { built } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';

async function tableFrom(program, args = []) {
  const result = await runProcess(built(`tests/common/worlds/${program}`), args, {
    timeoutMs: 120_000,
  });
  assert.equal(result.code, 0, `${result.stdout}\n${result.stderr}`);
  const rows = result.stdout.trim().split('\n').slice(2);
  return rows.map((row) => row.split('|').slice(1, -1).map(Number.parseFloat));
}

test('four Breakout players with moving pointers take at most 32 bytes a tick', async () => {
  const rows = await tableFrom('snapshot_size');
  assert.equal(rows.length, 3);
  for (const [, bytes] of rows) assert.ok(bytes > 4 && bytes <= 32, `${bytes} bytes`);
});

test('for 1 to 16 middling bots a level takes 1 to 4 minutes, and the hunt is short', async () => {
  const rows = await tableFrom('tuning', ['3', 'normal']);
  assert.equal(rows.length, 20);
  const lostBy = new Map();
  for (const [bots, level, , , seconds, , hunt, , lost] of rows) {
    const where = `${bots} bots, level ${level}`;
    assert.ok(seconds >= 60 && seconds <= 240, `${where}: ${seconds} s`);
    assert.ok(bots === 1 || hunt <= 20, `${where}: the hunt took ${hunt} s`);
    lostBy.set(bots, (lostBy.get(bots) ?? 0) + lost);
  }
  for (const [bots, lost] of lostBy) assert.ok(lost > 0, `${bots} bots lost no ball`);
});
