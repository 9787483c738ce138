// Readers that stall: the direct write path must skip them, and never mangle their stream.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { decodeStream } from '../../proto/binary-stream.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  BINARY,
  gapsIn,
  joinHonestly,
  ROOM,
  refusals,
  serverFor,
  serverWithHonestPlayer,
} from '../honest-player.js';
import { makeCertificate } from './certificates.js';
import { activityOf, request } from './wire.js';

/** Its JSON states are large, so a reader's buffers are soon full. */
const CROWDED = { options: { bots: 15 } };
const NO_RATE_LIMIT = ['--max-message-burst', 1_000_000];
const PATIENT = ['--silence-timeout', 100];

async function skipped(server, options) {
  const { text } = await request(`${server.url}/metrics`, options);
  return Number(text.match(/^carom_skipped_snapshots_total (\d+)$/m)[1]);
}

function waitForSkips(server, count, options) {
  const enough = async () => (await skipped(server, options)) >= count;
  return waitFor(enough, `${count} skipped snapshots`, { intervalMs: 50 });
}

/** Waits until the kernel has taken nothing more for half a second, as it first grows its buffers. */
async function stall(server, client, honest) {
  client.socket.pause();
  await waitForSkips(server, 30);
  for (;;) {
    const [before, tick] = [await skipped(server), honest.tick()];
    await honest.waitTicks(30);
    if ((await skipped(server)) - before >= (honest.tick() - tick) / 3 - 1) return;
  }
}

async function crowdedServer(t, args, options) {
  const server = await serverFor(t, args);
  return { server, honest: await joinHonestly(server.wsUrl(ROOM), CROWDED, options) };
}

describe('a reader that stalls', { concurrency: true }, () => {
  for (const secure of [false, true]) {
    it(`is skipped, and resumes at the present${secure ? ', over TLS' : ''}`, async (t) => {
      const { args = [], ca } = secure ? await makeCertificate() : {};
      const { server, honest } = await crowdedServer(t, [...PATIENT, ...args], { ca });
      const reader = await join(server.wsUrl(ROOM), {}, { ca });
      reader.socket.pause();
      await waitForSkips(server, 60, { ca });
      const present = honest.tick();
      reader.socket.resume();
      await reader.next('snapshot', ({ tick }) => tick > present + 5);

      const ticks = reader.all('snapshot').map(({ tick }) => tick);
      const missed = gapsIn(ticks).reduce((sum, [before, after]) => sum + after - before - 1, 0);
      assert.ok(missed >= 60, `It waded through all but ${missed} ticks`);
      assert.ok(gapsIn(ticks).every(([before, after]) => after > before));
      await honest.gotEveryTick();
    });
  }

  it('costs no memory, and no time', async (t) => {
    const server = await startServer({ args: PATIENT });
    t.after(() => server.stop());
    const honest = await joinHonestly(server.wsUrl(ROOM), CROWDED);
    const readers = [];
    for (let count = 0; count < 10; count++) {
      readers.push(await join(server.wsUrl(ROOM), { role: 'spectator', rate: 60 }));
      readers.at(-1).socket.pause();
    }
    const memory = async () => (await server.metrics()).process_resident_memory_bytes;
    await waitForSkips(server, 100);
    const [before, { cpuMs }, start] = [await memory(), activityOf(server.process.pid), Date.now()];
    await waitForSkips(server, 1100);
    // Queued, those thousand snapshots would take 7 MB.
    assert.ok((await memory()) - before < 1_000_000);
    assert.ok(activityOf(server.process.pid).cpuMs - cpuMs < (Date.now() - start) / 2, 'It spun');
    for (const { socket } of readers) socket.terminate();
    await honest.gotEveryTick();
  });

  it('gets every answer in order, and a binary stream that still decodes', async (t) => {
    const args = [...PATIENT, ...NO_RATE_LIMIT, '--max-backlog', 10_000_000];
    const { server, honest } = await serverWithHonestPlayer(t, args);
    const reader = await join(server.wsUrl(ROOM), {}, BINARY);
    await reader.next('binary');
    reader.socket.pause();
    let id = 0;
    await waitFor(async () => {
      for (let count = 0; count < 500; count++) reader.send({ type: 'ping', id: id++ });
      await honest.waitTicks(3);
      return (await skipped(server)) > 10;
    });
    reader.socket.resume();
    await reader.next('pong', (pong) => pong.id === id - 1);
    assert.ok(reader.all('pong').every((pong, index) => pong.id === index));

    const decode = (client) => decodeStream(client.all('binary').map(({ data }) => data));
    await honest.waitTicks(10);
    const snapshots = decode(reader);
    await honest.gotEveryTick();
    const reference = new Map(decode(honest).map(({ tick, state }) => [tick, state]));
    assert.notDeepEqual(gapsIn(snapshots.map(({ tick }) => tick)), []);
    for (const { tick, state } of snapshots) assert.deepEqual(state, reference.get(tick));
  });

  it('may have --max-backlog waiting for it, and is dropped past that', async (t) => {
    const { server, honest } = await crowdedServer(t, [...PATIENT, '--max-backlog', 2000]);
    const reader = await join(server.wsUrl(ROOM));
    reader.send('?');
    const errorSize = Buffer.byteLength(JSON.stringify(await reader.next('error')));
    await stall(server, reader, honest);
    const fitting = Math.floor(2000 / errorSize);
    for (let count = 0; count < fitting; count++) reader.send('?');
    await waitFor(async () => (await refusals(server, 'bad_message')) === 1 + fitting);
    assert.equal(await refusals(server, 'backlog'), 0);

    await waitFor(() => reader.send('?') ?? refusals(server, 'backlog'));
    await server.waitForLog(/--max-backlog/);
    await honest.next('roster', ({ players }) => players.some(({ connected }) => !connected));
    await honest.gotEveryTick();
  });

  it('is dropped after --silence-timeout though it talks on, and keeps its seat', async (t) => {
    const { server, honest } = await crowdedServer(t, ['--silence-timeout', 3]);
    const reader = await join(server.wsUrl(ROOM));
    const start = performance.now();
    reader.socket.pause();
    const talk = () => reader.send({ type: 'input' }) ?? refusals(server, 'stalled_reader');
    await waitFor(talk, 'the reader to be dropped', { intervalMs: 100 });
    assert.ok(performance.now() - start >= 3000);
    await server.waitForLog(/read nothing within --silence-timeout/);
    const back = await join(server.wsUrl(ROOM), { token: reader.welcome.token });
    assert.equal(back.welcome.player, reader.welcome.player);
    await honest.gotEveryTick();
  });
});
