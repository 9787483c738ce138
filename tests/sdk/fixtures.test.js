// Programs written by an earlier release's manual still work. Nothing under fixtures/ is ever edited.
// Its game is what that release's `carom new`, tutorial and `make pin` gave.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from '../support/folders.js';
import { startProcess } from '../support/process.js';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { must, PREFIX } from './installed.js';

const FIXTURES = joinPath(ROOT, 'tests/sdk/fixtures/1.1.0');

test("the tutorial's game of 1.1.0 builds, plays as it was pinned, and is won", async (t) => {
  const game = temporaryFolder();
  cpSync(joinPath(FIXTURES, 'star-chase'), game, { recursive: true });
  await must(game, 'make', `CAROM_HOME=${PREFIX}`, 'CFLAGS=-O1 -Werror', 'WASM_OPT=', 'test');

  const server = await startServer({ binary: joinPath(game, 'build/star-chase') });
  t.after(() => server.stop());
  const ada = await join(server.wsUrl('old'), { world: 'star-chase', options: { goal: 1 } });
  await join(server.wsUrl('old'), { rate: 1 });
  const { state } = await ada.next('snapshot');
  ada.send({ type: 'input', touch: { x: state.star_x, y: state.star_y }, buttons: ['dash'] });
  await ada.next('snapshot', ({ state }) => state.dots[0].rested_at > 0);
  const { winning_team } = await ada.next('outcome');
  const end = await ada.next('snapshot', ({ state }) => state.stars === 1);
  assert.equal(end.state.contest.teams[winning_team].score, 1);
});

test('the example bot of 1.1.0 joins, steers and scores', async (t) => {
  const server = await startServer();
  const bot = startProcess(
    process.execPath,
    [joinPath(FIXTURES, 'example-bot.cjs'), `${server.url}/?room=old`],
    { env: { NODE_PATH: joinPath(ROOT, 'tests/node_modules') } },
  );
  t.after(() => bot.kill().finally(() => server.stop()));
  await waitFor(() => bot.output.includes('Playing in old as player 0'), bot.report);
  const spectator = await join(server.wsUrl('old'), { role: 'spectator' });
  await spectator.next('snapshot', ({ state }) => state.players[0].input.aiming);
  await spectator.next('snapshot', ({ state }) => state.players[0].score > 0);
});
