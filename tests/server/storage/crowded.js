// Stores that hold a great many results, which are put there without playing.

import assert from 'node:assert/strict';
import { temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { startRedis } from '../../support/redis.js';
import { startServer } from '../../support/server.js';

/** Result N is on board N % boards, whose level set is "set-" and that number, and scores N. */
const BOARD = 'ranked/breakout/arcade/01/set-%05d';
const GAME = JSON.stringify({
  ...{ room: 'lunch', world: 'breakout', mode: 'arcade', levels: 'set-%05d', score: '%d' },
  ...{ won: false, level: 3, seconds: 312, finished: '2026-03-02T12:41:07Z', ranked: true },
  ...{
    bots: false,
    seeded: false,
    most_players: 1,
    players: [{ name: 'Ada', score: 1, bot: false }],
  },
}).replace('"%d"', '%d');

/** Each resolves to a server's `args`, and `stop`. */
export const CROWDED_STORES = {
  async SQLite(results, boards) {
    const folder = temporaryFolder();
    await (await startServer({ args: ['--data', folder] })).stop();
    const sql = `WITH RECURSIVE each(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < ${results})
      INSERT INTO results SELECT n, printf('%032x', n), printf('${BOARD}', n % ${boards}), n,
        printf('${GAME}', n % ${boards}, n) FROM each`;
    const run = await runProcess('sqlite3', [`${folder}/carom.db`, sql], { timeoutMs: 300_000 });
    assert.equal(run.code, 0, run.stderr);
    return { args: ['--data', folder], stop() {} };
  },

  async Redis(results, boards) {
    const redis = await startRedis();
    const script = `for n = tonumber(ARGV[1]), tonumber(ARGV[2]) do
      local id, board = string.format('%032x', n), string.format('${BOARD}', n % ${boards})
      redis.call('HSET', 'carom:results:' .. id, 'board', board, 'score', n,
        'json', string.format('${GAME}', n % ${boards}, n))
      redis.call('ZADD', 'carom:board:' .. board, -n, string.format('%016d', n) .. id)
      redis.call('ZADD', 'carom:boards', 0, board)
    end`;
    for (let first = 1; first <= results; first += 50_000)
      await redis.command('EVAL', script, 0, first, Math.min(first + 49_999, results));
    return { args: ['--redis', redis.url], stop: () => redis.stop(), redis };
  },
};
