// Stocks a server with a result, a replay and a live room of each of the first four games, and
// checks that another server which was given its data has it all.

import assert from 'node:assert/strict';
import { join } from '../support/socket.js';
import { assertHolds } from './fixture-checks.js';
import { download, getJson, shortGame, standstill } from './games.js';

/** Stops the server. Resolves to what `assertStocked` expects, the `clients`, and the `won` game. */
export async function stock(server) {
  const sit = (room, fields) => join(server.wsUrl(room), { ...fields, name: 'Zoë' });
  const clients = {
    classic: await sit('classic', { world: 'breakout', options: { bots: 1, seats: 3 } }),
    arcade: await sit('arcade', { world: 'breakout', options: { mode: 'arcade' } }),
    circles: await sit('circles', { world: 'circles' }),
    fishbowl: await sit('fishbowl', { world: 'fishbowl' }),
    won: await sit('won', shortGame()),
  };
  const { replay } = await clients.won.next('result');
  const snapshot = await clients.won.next('snapshot', ({ state }) => state.phase === 'won');
  const { file } = await download(server, replay);
  clients.unfinished = await sit('unfinished', shortGame());
  await clients.unfinished.next('snapshot', ({ state }) => state.balls[0]?.status === 'flying');
  const scores = await getJson(server, 'api/scores');
  await server.stop();

  const rooms = {};
  for (const [room, client] of Object.entries(clients)) {
    await client.waitForClose();
    const { tick, state } = client.latest('snapshot');
    const { world, mode, seats, token } = client.welcome;
    rooms[room] = { world, mode, seats, token, tick, state: state.balls && standstill(state) };
  }
  return { scores, rooms, clients, won: { snapshot, file } };
}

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

export async function assertStocked(server, { scores, rooms }, replayFile) {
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
