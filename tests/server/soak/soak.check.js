// `make soak`. The sanitizers hold freed memory back, so two servers go through the same churn:
// the released build shows that memory is flat, and the sanitized one that nothing leaks.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { built } from '../../support/folders.js';
import { soak } from './soak.js';

const seconds = Number(process.env.SOAK_SECONDS ?? 600);
const PLAN = { clients: 500, seconds, visitMs: 8000, silenceMs: 5000 };

function meanOfFifth(samples, fifth) {
  const part = samples.slice((fifth * samples.length) / 5, ((fifth + 1) * samples.length) / 5);
  return Math.round(part.reduce((sum, sample) => sum + sample, 0) / part.length);
}

describe(`${PLAN.clients} clients for ${seconds} s`, { concurrency: 2 }, () => {
  test('leave nothing behind, and memory stays flat', async (t) => {
    const { counts, memoryKib } = await soak(built('carom'), PLAN);
    const fifths = [0, 1, 2, 3, 4].map((fifth) => meanOfFifth(memoryKib, fifth));
    t.diagnostic(`${JSON.stringify(counts)}; resident KiB in each fifth: ${fifths.join(', ')}`);
    // The heap and SQLite's page cache take the first minutes to reach their size.
    assert.ok(fifths[4] <= 1.05 * fifths[2], `Resident KiB grew: ${fifths.join(', ')}`);
  });

  test('leak nothing under the sanitizers', async (t) => {
    t.diagnostic(JSON.stringify((await soak(built('carom-sanitize'), PLAN)).counts));
  });
});
