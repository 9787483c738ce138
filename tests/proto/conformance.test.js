// Clients that know only docs/protocol.md and docs/binary-stream.md play every world.

import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { BINARY, gapsIn, ticksOf } from '../server/honest-player.js';
import { startServer } from '../support/server.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { decodeStream, encodeInput } from './binary-stream.js';

/** Twice this many inputs outlast the countdown of Breakout. */
const ROUNDS = 24;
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

const own = (list, player) => list.find((element) => element.player === player);

function holds(state, player, { target, touch, hover }) {
  const { input } = own(state.players, player);
  const held = input.aiming ? input.target : input.x;
  const rounded = Math.round((target ?? (touch ?? hover).x) * 256) / 256;
  return held === rounded && input.touching === Boolean(touch);
}

/** Each round of inputs is sent once the last has shown in the state. */
async function play(players, spectator, game) {
  let { tick } = await spectator.next('snapshot');
  for (let round = 0; round < ROUNDS; round++) {
    const inputs = players.map((_, player) => game.input(player, tick));
    for (const [player, client] of players.entries()) {
      const input = inputs[player];
      client.send(isBinary(client) ? encodeInput(input) : { type: 'input', ...input });
    }
    const isTaken = (now) =>
      now.tick >= tick + INPUT_INTERVAL_TICKS &&
      inputs.every((input, player) => holds(now.state, player, input));
    ({ tick } = await spectator.next('snapshot', isTaken));
  }
}

/** Plays a game with four players and three spectators, and gives them with all that they got. */
async function record(url, game) {
  const opening = { world: game.world, options: { mode: game.mode, seed: 7 } };
  // Classic is played wholly over JSON. Elsewhere two of the players are binary.
  const protocols = [undefined, 'carom.v1.json'];
  protocols.push(...(game.mode === 'classic' ? protocols : [BINARY.protocol, BINARY.protocol]));
  const players = [];
  for (const protocol of protocols) players.push(await join(url, opening, { protocol }));
  const watch = (rate, options) => join(`${url}?watch`, { role: 'spectator', rate }, options);
  const [bundled, spectator] = [await watch(undefined, BINARY), await watch(60)];

  // The latecomer's keyframe is of a game in motion, and the leaver shortens every list.
  const leaver = await join(url, {});
  await play(players, spectator, game);
  const latecomer = await watch(20, BINARY);
  leaver.send({ type: 'leave' });
  await play(players, spectator, game);

  const end = newestTick(spectator);
  const clients = [...players, spectator, bundled, latecomer];
  await waitFor(() => clients.every((client) => newestTick(client) >= end), `tick ${end}`);
  await Promise.all([...clients, leaver].map((client) => client.close()));
  return { players, bundled, others: clients.filter((client) => client !== bundled) };
}

function assertSameStates(client, reference) {
  const shared = snapshotsOf(client).filter(({ tick }) => reference.has(tick));
  assert.ok(shared.length >= ROUNDS, `Only ${shared.length} ticks to compare`);
  for (const { tick, state } of shared) assert.deepEqual(state, reference.get(tick), `At ${tick}`);
  assert.deepEqual(client.all('error'), []);
}

describe('clients written from the manual', () => {
  const nameOf = (game) => game.mode ?? game.world;
  let recordings;
  // All games end before any is decoded, which would keep the others from being read.
  before(async () => {
    const server = await startServer();
    recordings = await Promise.all(GAMES.map((game) => record(server.wsUrl(nameOf(game)), game)));
    await server.stop();
  });

  for (const [index, game] of GAMES.entries()) {
    it(`play ${nameOf(game)}, and all get the same states in JSON and in binary`, () => {
      const { players, bundled, others } = recordings[index];
      const everyTick = snapshotsOf(bundled);
      const reference = new Map(everyTick.map(({ tick, state }) => [tick, state]));
      assert.deepEqual(gapsIn([...reference.keys()]), []);
      assert.ok(bundled.all('binary').length < everyTick.length / 4, 'Ticks were not bundled');
      for (const client of others) assertSameStates(client, reference);

      for (const [player, { welcome }] of players.entries()) {
        assert.equal(welcome.player, player);
        const places = new Set(everyTick.map(({ state }) => own(state[game.mover], player)?.x));
        assert.ok(places.size > 10, `Player ${player} hardly moved: ${[...places]}`);
      }
    });
  }
});
