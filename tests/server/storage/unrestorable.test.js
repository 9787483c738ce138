// A checkpoint that this server cannot restore waits, whole, for one that can.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { openParty, refusal, rejoin } from '../room/party/guests.js';
import { serve, sqlite } from './games.js';

const BOARD = { world: 'breakout', rate: 1 };

/** Each gives a way to put a newer release's signature before the checkpoint, and to take it off. */
const PLACES = {
  async 'on disk'() {
    const folder = temporaryFolder();
    const set = (value) =>
      sqlite(folder, `UPDATE rooms SET checkpoint = ${value} WHERE name = 'friday'`);
    return {
      args: ['--data', folder],
      spoil: () => set("CAST('CAROMCPz' || checkpoint AS BLOB)"),
      mend: () => set('substr(checkpoint, 9)'),
    };
  },
  async 'in Redis'() {
    const redis = await startRedis();
    const script = (value) => `local old = redis.call('HGET', KEYS[1], 'checkpoint')
      return redis.call('HSET', KEYS[1], 'checkpoint', ${value})`;
    const set = (value) => redis.command('EVAL', script(value), 1, 'carom:checkpoint:friday');
    return {
      redis,
      args: ['--redis', redis.url, '--lease', 1],
      spoil: () => set("'CAROMCPz' .. old"),
      mend: () => set('old:sub(9)'),
    };
  },
};

describe("a newer release's room", { concurrency: 2 }, () => {
  for (const [place, prepare] of Object.entries(PLACES)) {
    test(`is not replaced by a new room of its name, ${place}`, async (t) => {
      const { args, redis, spoil, mend } = await prepare();
      const first = await serve(t, args);
      const host = await openParty(first.wsUrl('friday'));
      await first.stop();
      await spoil();

      const older = await serve(t, args);
      await older.waitForLog(/room friday.*newer release/);
      for (const fields of [BOARD, { options: { hosted: true } }, { token: '0'.repeat(32) }])
        assert.equal((await refusal(older.wsUrl('friday'), fields)).code, 'unavailable');
      await join(older.wsUrl('saturday'), BOARD);
      if (!redis) await older.stop();
      await mend();

      // In a cluster it is taken up unasked, while the process that declined it still runs.
      const newer = await serve(t, args);
      if (redis) t.after(() => redis.stop());
      await waitFor(async () => (await newer.metrics()).carom_rooms > 0, 'the room to be restored');
      await rejoin(host, newer.wsUrl('friday'));
    });
  }
});
