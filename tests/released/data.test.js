// The released server and today's, on one another's data.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { contentsOf, serve } from '../storage/games.js';
import { assertStocked, stock } from '../storage/stock.js';
import { temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { startRedis } from '../support/redis.js';
import { NEEDS_RELEASE, RELEASED_SERVER } from './programs.js';

describe('across an upgrade', { ...NEEDS_RELEASE, concurrency: 2 }, () => {
  test('the released database opens whole, and the release then leaves it alone', async (t) => {
    const folder = temporaryFolder();
    const stocked = await stock(await serve(t, ['--data', folder], { binary: RELEASED_SERVER }));
    const server = await serve(t, ['--data', folder]);
    await assertStocked(server, stocked, stocked.won.file);
    await server.stop();

    const before = contentsOf(folder);
    const { code, stderr } = await runProcess(RELEASED_SERVER, ['--port', 0, '--data', folder]);
    assert.equal(code, 1);
    assert.match(stderr, /from a newer release/);
    assert.deepEqual(contentsOf(folder), before);
  });

  test('a released process of a cluster takes over the open rooms of a new one', async (t) => {
    const redis = await startRedis();
    const stocked = await stock(await serve(t, ['--redis', redis.url]));
    const server = await serve(t, ['--redis', redis.url], { binary: RELEASED_SERVER });
    t.after(() => redis.stop());
    await assertStocked(server, stocked, stocked.won.file);
  });
});
