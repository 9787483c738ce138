// Checks that a server has all that the fixtures of 1.0.0 hold: a result, a replay, and a live room
// of each of that release's four games.

import assert from 'node:assert/strict';
import { join } from '../../support/socket.js';
import { assertHolds } from './fixture-checks.js';
import { download, getJson, standstill } from './games.js';

/** Resolves to the client. */
async function assertRestored(server, room, { token, tick, state, ...welcome }) {
  const client = await join(server.wsUrl(room), { token, rate: 10 });
  const first = await client.next('snapshot');
  assertHolds(client.welcome, welcome, room);
  assert.ok(client.latest('roster').players.some((player) => player.name === 'Zoë'));
  assert.ok(first.tick > tick, room);
  if (state) assertHolds(standstill(first.state), state, room);
  return client;
}

export async function assertFirstRelease(server, { scores, rooms }, replayFile) {
  // All at once and first of all, for a restored game stands still only through its countdown.
  const [stored, ...joined] = await Promise.all([
    getJson(server, 'api/scores'),
    ...Object.keys(rooms).map(async (room) => [
      room,
      await assertRestored(server, room, rooms[room]),
    ]),
  ]);
  assertHolds(stored, scores, 'scores');
  const { replay } = scores.boards[0].scores[0];
  assert.deepEqual((await download(server, replay)).file, replayFile);

  const clients = Object.fromEntries(joined);
  assert.equal((await clients.won.next('result')).replay, replay);
  await clients.unfinished.next('result');
  assert.equal((await getJson(server, 'api/replays')).total, 2);
}
