// The released carom-bot on today's server.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { describe, test } from 'node:test';
import { built } from '../support/folders.js';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';
import { NEEDS_RELEASE, startReleasedBot } from './programs.js';

const TICKS = 420;

describe('the released bot plays, and the released rules foresee every tick', {
  ...NEEDS_RELEASE,
  concurrency: 4,
}, () => {
  for (const [world, mode] of [
    ['breakout', 'classic'],
    ['breakout', 'arcade'],
    ['circles'],
    ['fishbowl'],
  ]) {
    test(mode ?? world, async (t) => {
      const server = await startServer();
      t.after(() => server.stop());
      const choice = ['--world', world, ...(mode ? ['--mode', mode] : [])];
      const bot = startReleasedBot(t, `${server.url}/?room=old`, '--players', 2, ...choice);
      await bot.waitForLog(/Joined/);

      const watch = (rate, options) =>
        join(server.wsUrl('old'), { role: 'spectator', rate }, options);
      const stream = await watch(20, { protocol: 'carom.v1.bin' });
      const witness = await watch(10);
      assert.deepEqual([witness.welcome.world, witness.welcome.mode], [world, mode ?? '']);
      await witness.next('snapshot', ({ tick }) => tick > witness.welcome.tick + TICKS);
      if (world !== 'circles')
        await witness.next('snapshot', ({ state }) => state.players.some(({ score }) => score > 0));
      const inputs = witness
        .all('snapshot')
        .map(({ state }) => JSON.stringify(state.players[0].input));
      assert.ok(new Set(inputs).size > 1, 'the bot never moved');

      const { code, players, drops, problems } = await bot.finish();
      assert.deepEqual([code, players.placed, drops, problems], [0, 2, 0, {}]);
      const input = Buffer.concat(stream.all('binary').map(({ data }) => data));
      const { compared, differed } = JSON.parse(execFileSync(built('released-predict'), { input }));
      assert.ok(compared > TICKS / 2, `only ${compared} ticks were compared`);
      assert.equal(differed, 0);
    });
  }
});
