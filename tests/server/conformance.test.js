// Clients that know only docs/protocol.md and docs/binary-stream.md play every world.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { decodeStream, encodeInput } from './binary-stream.js';
import { BINARY, gapsIn, ticksOf } from './witness.js';

const TICKS = 260;
const INPUT_INTERVAL_TICKS = 5;

const sway = (player, tick) => Math.sin(tick / 30 + player * 1.7);
const paddle = (player, tick) => ({ target: 4 + 3 * sway(player, tick), launch: true });
const finger = (centre, reach) => (player, tick) => ({
  [tick % 60 < 45 ? 'touch' : 'hover']: {
    x: centre + reach * sway(player, tick),
    y: centre + reach * sway(player + 1, tick * 2),
  },
});

/** `mover` is a list in the state with an element for each player, which the inputs move. */
const GAMES = [
  { world: 'breakout', mode: 'classic', mover: 'paddles', input: paddle },
  { world: 'breakout', mode: 'arcade', mover: 'paddles', input: paddle },
  { world: 'circles', mover: 'hands', input: finger(150, 100) },
  { world: 'fishbowl', mover: 'fish', input: finger(0, 3) },
];

const isBinary = (client) => client.socket.protocol === BINARY.protocol;

function snapshotsOf(client) {
  if (!isBinary(client)) return client.all('snapshot');
  return decodeStream(client.all('binary').map(({ data }) => data));
}

function newestTick(client) {
  return (isBinary(client) ? ticksOf(client).at(-1) : client.latest('snapshot')?.tick) ?? 0;
}

/** Returns each input that it sent, by player. */
async function play(players, spectator, game, lastTick) {
  const sent = players.map(() => []);
  for (let tick = 0; tick < lastTick; ) {
    ({ tick } = await spectator.next('snapshot', (now) => now.tick >= tick + INPUT_INTERVAL_TICKS));
    for (const [player, client] of players.entries()) {
      const input = game.input(player, tick);
      client.send(isBinary(client) ? encodeInput(input) : { type: 'input', ...input });
      sent[player].push(input);
    }
  }
  return sent;
}

function assertEachPlayed(snapshots, game, sent) {
  const rounded = (value) => Math.round(value * 256);
  for (const [player, inputs] of sent.entries()) {
    const own = (list) => list.find((element) => element.player === player);
    const places = new Set(snapshots.map(({ state }) => own(state[game.mover])?.x));
    assert.ok(places.size > 10, `Player ${player} hardly moved: ${[...places]}`);

    const asked = inputs.map(({ target, touch, hover }) => rounded(target ?? (touch ?? hover).x));
    const { input } = own(snapshots.at(-1).state.players);
    const held = rounded(input.aiming ? input.target : input.x);
    assert.ok(asked.includes(held), `Player ${player} holds an input that it never sent`);
  }
}

function assertSameStates(client, reference) {
  const shared = snapshotsOf(client).filter(({ tick }) => reference.has(tick));
  assert.ok(shared.length >= 10, `Only ${shared.length} ticks to compare`);
  for (const { tick, state } of shared) assert.deepEqual(state, reference.get(tick), `At ${tick}`);
}

describe('a client written from the manual', { concurrency: true }, () => {
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());

  for (const game of GAMES) {
    const name = game.mode ?? game.world;
    it(`plays ${name}: all get the same states, in JSON and in binary`, async () => {
      const url = server.wsUrl(name);
      const opening = { world: game.world, options: { mode: game.mode, seed: 7 } };
      // Classic is played wholly over JSON. Elsewhere two of the players are binary.
      const protocols = [undefined, 'carom.v1.json'];
      protocols.push(...(name === 'classic' ? protocols : [BINARY.protocol, BINARY.protocol]));
      const players = [];
      for (const protocol of protocols) players.push(await join(url, opening, { protocol }));
      assert.deepEqual(
        players.map(({ welcome }) => welcome.player),
        [0, 1, 2, 3],
      );
      const watch = (rate, options) => join(`${url}?watch`, { role: 'spectator', rate }, options);
      const [spectator, bundled] = [await watch(60), await watch(undefined, BINARY)];

      // The latecomer's keyframe is of a game in motion, and the leaver shortens every list.
      const leaver = await join(url, {});
      const start = leaver.welcome.tick;
      await play(players, spectator, game, start + TICKS / 2);
      const latecomer = await watch(20, BINARY);
      leaver.send({ type: 'leave' });
      const sent = await play(players, spectator, game, start + TICKS);
      const end = newestTick(spectator) + 10;
      const clients = [...players, spectator, bundled, latecomer];
      await waitFor(() => clients.every((client) => newestTick(client) >= end), `tick ${end}`);
      await Promise.all([...clients, leaver].map((client) => client.close()));

      const everyTick = snapshotsOf(bundled);
      const reference = new Map(everyTick.map(({ tick, state }) => [tick, state]));
      assert.deepEqual(gapsIn([...reference.keys()]), []);
      assert.ok(bundled.all('binary').length < everyTick.length / 4, 'Ticks were not bundled');
      for (const client of clients) assertSameStates(client, reference);
      assertEachPlayed(everyTick, game, sent);
      assert.deepEqual(
        clients.flatMap((client) => client.all('error')),
        [],
      );
    });
  }
});
