// kill -9 at seeded moments in play. `make test-kills` does it 50 times.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { temporaryFolder } from '../../support/folders.js';
import { join } from '../../support/socket.js';
import { download, getJson, serve, shortGame, standstill } from './games.js';

const KILLS = Number(process.env.KILLS ?? 2);
const MAX_LOST_TICKS = 120;

const ROOMS = {
  alone: { world: 'breakout' },
  crowd: { world: 'breakout', options: { bots: 4, listed: false } },
  arcade: { world: 'breakout', options: { mode: 'arcade', bots: 2 } },
  circles: { world: 'circles' },
  fish: { world: 'fishbowl' },
  'short-1': shortGame(),
  'short-2': shortGame({ bots: 1 }),
  'short-3': shortGame({ bots: 3 }),
};

function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Serves, follows the ball, and asks to play again. */
function play(client) {
  let launch = false;
  return setInterval(() => {
    launch = !launch;
    const target = client.latest('snapshot')?.state.balls?.[0]?.x;
    if (target !== undefined) client.send({ type: 'input', target, launch });
  }, 100);
}

/** Gives how many ticks of play were lost, and fails if the state is one that it never had. */
function lostTicks(seen, restored) {
  const last = seen.at(-1).state;
  if (restored.balls === undefined) {
    // This world ran on at once. No one touches it, so it must take the same course again.
    const { players: _, hands: __, ...now } = restored;
    const then = seen.find(({ state }) => state.tick === restored.tick)?.state;
    if (then) assert.deepEqual({ ...then, ...now }, then);
    return Math.max(last.tick - restored.tick, 0);
  }
  const wanted = standstill(restored);
  const match = seen.findLast(({ state }) => isDeepStrictEqual(standstill(state), wanted));
  assert.ok(match, `It never was in this state: ${JSON.stringify(wanted)}`);
  return last.tick - match.state.tick;
}

test(`${KILLS} kills lose no room, seat or result, and at most 2 s of play`, async (t) => {
  const random = seededRandom(Number(process.env.SEED ?? 20260101));
  const args = ['--data', temporaryFolder()];
  let server = await serve(t, args);
  const seats = await Promise.all(
    Object.entries(ROOMS).map(async ([room, fields]) => {
      const client = await join(server.wsUrl(room), { ...fields, name: `In ${room}` });
      return { room, client, welcome: client.welcome, wins: new Set() };
    }),
  );
  const announced = new Set();
  let mostLost = 0;

  for (let kill = 1; kill <= KILLS; kill++) {
    const players = seats.map(({ client }) => play(client));
    // The countdown takes three seconds; then comes the moment.
    await seats[0].client.next('snapshot', ({ state }) => state.phase === 'playing');
    if (kill === 1) await seats.at(-1).client.next('result');
    await sleep(random() * 2500);
    await server.kill('SIGKILL');
    players.forEach(clearInterval);
    await Promise.all(seats.map(({ client }) => client.waitForClose()));
    server = await serve(t, args);

    await Promise.all(
      seats.map(async (seat) => {
        const where = `kill ${kill}, room ${seat.room}`;
        const seen = seat.client.all('snapshot');
        const names = (client) => client.latest('roster').players.map(({ name }) => name);
        const namesBefore = names(seat.client);
        for (const { replay } of seat.client.all('result')) announced.add(replay);
        for (const { state } of seen) if (state.phase === 'won') seat.wins.add(state.board);

        seat.client = await join(server.wsUrl(seat.room), { token: seat.welcome.token });
        const first = await seat.client.next('snapshot');
        assert.equal(seat.client.welcome.player, seat.welcome.player, where);
        assert.deepEqual(names(seat.client), namesBefore, where);
        assert.ok(first.tick > seen.at(-1).tick, where);
        const lost = lostTicks(seen, first.state);
        assert.ok(lost <= MAX_LOST_TICKS, `${where}: ${lost} ticks were lost`);
        mostLost = Math.max(mostLost, lost);
      }),
    );

    const { replays } = await getJson(server, 'api/replays?limit=200');
    const ids = new Set(replays.map(({ replay }) => replay));
    assert.equal(ids.size, replays.length);
    for (const id of announced) assert.ok(ids.has(id), `kill ${kill}: result ${id} is missing`);
    for (const { room, wins } of seats) {
      const results = replays.filter((game) => game.room === room).length;
      assert.ok(results <= wins.size, `${room} has ${results} results of ${wins.size} games`);
    }
  }

  assert.ok(announced.size > 0, 'No game was finished');
  for (const id of announced) assert.equal((await download(server, id)).response.status, 200);
  t.diagnostic(`${announced.size} results; at most ${mostLost} ticks lost`);
});
