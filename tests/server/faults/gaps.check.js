// `make fault-gaps`: the longest time between two snapshots of a Ring game, while others fail.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import WebSocket from 'ws';
import { temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { waitFor } from '../../support/wait.js';
import { addGuests, command, hangUp, openParty, partyOf, untimed } from '../room/party/guests.js';
import { assertTurnedOut, openFaulty, playRing, serve } from './faults.js';

const PLACES = ['step', 'bot', 'join', 'start'];

/** Of the server's main thread. Unlike a gap's length, it hardly grows on a busy machine. */
function processorMs(server) {
  return readFileSync(`/proc/${server.process.pid}/schedstat`, 'utf8').split(' ')[0] / 1e6;
}

/** It is binary, as the page is, because those clients wait while the server catches up. */
async function assertNoLongGap(t, server, trouble) {
  await playRing(server);
  const socket = new WebSocket(server.wsUrl('ring'), 'carom.v1.bin');
  socket.onopen = () => socket.send(JSON.stringify({ type: 'join', knows: ['breakout/ring'] }));
  let [last, longest, count] = [undefined, 0, 0];
  let [usedMs, mostMs] = [processorMs(server), 0];
  socket.onmessage = ({ data }) => {
    if (typeof data === 'string') return;
    longest = Math.max(longest, performance.now() - (last ?? Number.POSITIVE_INFINITY));
    last = performance.now();
    const nowMs = processorMs(server);
    [usedMs, mostMs] = [nowMs, Math.max(mostMs, nowMs - usedMs)];
    count++;
  };
  await waitFor(() => count > 0, 'a snapshot');
  await trouble();
  const wanted = count + 30;
  await waitFor(() => count >= wanted, 'the server to catch up');
  socket.close();
  t.diagnostic(
    `longest gap: ${Math.round(longest)} ms; in processor time: ${Math.round(mostMs)} ms`,
  );
  assert.ok(longest <= 250);
}

async function failEverywhere(server) {
  for (const place of PLACES) {
    for (const mistake of ['loop', 'recursion', 'null', 'bounds'])
      await assertTurnedOut(await openFaulty(server, place + mistake, { place, mistake, bots: 1 }));
  }
}

test('each fault in each function', async (t) => {
  const server = await serve(t);
  await assertNoLongGap(t, server, () => failEverywhere(server));
});

test('the same after a restart', async (t) => {
  const args = ['--data', temporaryFolder()];
  const first = await serve(t, args);
  await playRing(first);
  await first.stop();
  const server = await serve(t, args);
  await assertNoLongGap(t, server, () => failEverywhere(server));
});

test('the same in a cluster', async (t) => {
  const redis = await startRedis();
  const [server] = await Promise.all([1, 2].map(() => serve(t, ['--redis', redis.url])));
  t.after(() => redis.stop());
  await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')) === '0');
  await assertNoLongGap(t, server, () => failEverywhere(server));
});

for (const place of PLACES) {
  test(`50 rooms that loop in ${place}, opened again and again`, async (t) => {
    const server = await serve(t);
    const reopen = async (_, index) => {
      const options = { place, mistake: 'loop', bots: 1 };
      for (let time = 0; time < 3; time++)
        await assertTurnedOut(await openFaulty(server, `room-${index}-${time}`, options));
    };
    await assertNoLongGap(t, server, () => Promise.all(Array.from({ length: 50 }, reopen)));
  });

  test(`a party of 64 tables that loop in ${place}`, async (t) => {
    const server = await serve(t);
    const rounds = untimed({ world: 'faulty', place, mistake: 'loop', seats: 3 });
    const host = await openParty(server.wsUrl('hall'), { rounds, auto: false, bots: 1 });
    const guests = await addGuests(server.wsUrl('hall'), 191);
    await assertNoLongGap(t, server, async () => {
      await command(host, 'start', {}, ({ stage }) => stage === 'intro');
      await command(host, 'start');
      // Only a table with a free seat has a bot.
      if (place === 'bot') await server.waitForLog(/loop in bot/);
      else await partyOf(host, ({ phase }) => phase === 'results');
    });
    hangUp(host, guests);
  });
}
