// An honest player, who shows that what others do in the room costs it nothing:
//
//     const { server, honest } = await serverWithHonestPlayer(t, ['--max-rooms', 2]);
//     ... misbehave at server.wsUrl(ROOM) ...
//     await honest.gotEveryTick();

import assert from 'node:assert/strict';
import { recordsIn } from '../proto/binary-stream.js';
import { built } from '../support/folders.js';
import { startServer } from '../support/server.js';
import { connect, join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';

export const ROOM = 'shared';
export const BINARY = { protocol: 'carom.v1.bin' };
/** Whatever sends the server something odd does so under the sanitizers. */
export const SANITIZED = process.env.CAROM ?? built('carom-sanitize');

/** The ticks in a binary client's stream so far. */
export function ticksOf(client) {
  const ticks = [];
  for (const { data } of client.all('binary')) {
    for (const { kind, body } of recordsIn(data)) {
      if (kind === 'keyframe') ticks.push(body.varint());
      if (kind === 'delta') ticks.push(ticks.at(-1) + 1);
    }
  }
  return ticks;
}

/** The `[before, after]` of each place at which ticks are missing. */
export function gapsIn(ticks) {
  const steps = ticks.slice(1).map((tick, index) => [ticks[index], tick]);
  return steps.filter(([before, after]) => after !== before + 1);
}

/** It is binary, because that stream holds every tick even when a busy machine bundles them. */
export async function joinHonestly(url, fields = {}, options = {}) {
  const all = { world: 'breakout', name: 'Honest', ...fields };
  const client = await join(url, all, { ...BINARY, ...options });
  const tick = () => ticksOf(client).at(-1) ?? client.welcome.tick;
  async function waitTicks(count) {
    const until = tick() + count;
    await waitFor(() => tick() >= until || client.closed, `tick ${until}`);
    assert.equal(client.closed, undefined, 'The honest player was disconnected');
  }
  async function gotEveryTick() {
    await waitTicks(3);
    assert.deepEqual(gapsIn(ticksOf(client)), [], 'The honest player missed ticks');
    assert.deepEqual(client.all('error'), []);
  }
  await waitTicks(1);
  return Object.assign(client, { tick, waitTicks, gotEveryTick });
}

/** A sanitized server that is stopped when the test ends, which also shows that it leaked nothing. */
export async function serverFor(t, args = [], options = {}) {
  const server = await startServer({ args, binary: SANITIZED, ...options });
  t.after(() => server.stop());
  return server;
}

export async function serverWithHonestPlayer(t, args = [], fields = {}) {
  const server = await serverFor(t, args);
  return { server, honest: await joinHonestly(server.wsUrl(ROOM), fields) };
}

/** The HTTP status that an upgrade gets. A connection that opens is closed again. */
export async function upgradeStatus(url, options) {
  try {
    await (await connect(url, options)).close();
    return 101;
  } catch (error) {
    return Number(error.message.match(/^Unexpected server response: (\d+)$/)?.[1]) || error.message;
  }
}

export async function refusals(server, reason) {
  return (await server.metrics())[`carom_refusals_total{reason="${reason}"}`];
}

export function waitForMetric(server, name, value) {
  return waitFor(async () => (await server.metrics())[name] === value, `${name} to be ${value}`);
}
