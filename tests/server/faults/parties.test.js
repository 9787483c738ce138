// A party outlives a fault in the rules of one of its rounds.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { waitFor } from '../../support/wait.js';
import {
  addGuests,
  command,
  hangUp,
  openParty,
  partyOf,
  RING,
  rejoin,
  untimed,
} from '../room/party/guests.js';
import { assertReported, playRing, serve } from './faults.js';

async function playRound(server, room, round, count) {
  const rounds = untimed({ world: 'faulty', ...round }, RING);
  const host = await openParty(server.wsUrl(room), { rounds, auto: false });
  const guests = await addGuests(server.wsUrl(room), count);
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage !== 'intro');
  return { host, guests };
}

async function assertGoesOnToRing(host, guests) {
  await command(host, 'start', {}, ({ round, stage }) => round === 2 && stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await guests[0].next('snapshot', ({ state }) => state.balls && state.tick > 0);
  hangUp(host, guests);
}

async function assertRoundFailed(server, { host, guests }) {
  for (const client of [host, ...guests]) {
    const party = await partyOf(client, ({ phase }) => phase === 'results');
    assert.equal(party.result.failed, true);
    assert.equal(party.result.replay, undefined);
    assert.ok(party.guests.every(({ points }) => points === 0));
  }
  assert.equal((await server.metrics()).carom_storage_results_total, 0);
  await assertGoesOnToRing(host, guests);
}

test('a round that fails gives no points and no stored result, and the next is played', async (t) => {
  const server = await serve(t);
  for (const place of ['step', 'join', 'start'])
    await assertRoundFailed(server, await playRound(server, place, { place, mistake: 'null' }, 2));
});

test('only the heat that fails ends, and its guests get the points of a draw', async (t) => {
  const server = await serve(t);
  const round = { place: 'launch', mistake: 'null', seats: 2 };
  const { host, guests } = await playRound(server, 'heats', round, 4);
  await waitFor(() => guests.every((guest) => guest.latest('welcome').role === 'player'));
  const [unlucky, lucky] = [1, 2].map((heat) =>
    guests.find((guest) => guest.latest('welcome').heat === heat),
  );
  unlucky.send({ type: 'input', launch: true });
  await partyOf(unlucky, (party) => party.heat_failed && party.heat_over);
  await lucky.next('snapshot', ({ state }) => state.players.some(({ score }) => score > 0));
  await command(host, 'skip');
  const [failed, played] = await Promise.all(
    [unlucky, lucky].map((guest) => partyOf(guest, ({ phase }) => phase === 'results')),
  );
  assert.deepEqual([failed.result.failed, played.result.failed], [true, undefined]);
  assert.equal(failed.you.points, played.you.points, 'the two at the other table drew');
  assert.ok(failed.you.points > 0 && failed.results_id);
  assert.equal((await server.metrics()).carom_storage_results_total, 0);
  await assertGoesOnToRing(host, guests);
});

test('a fault in one panel ends the whole game', async (t) => {
  const server = await serve(t);
  for (const place of ['step', 'divide', 'places', 'band', 'send', 'receive', 'count']) {
    const since = server.logs.length;
    // Its `count` fails for five players.
    const mistake = place === 'count' ? {} : { place, mistake: 'null' };
    const round = { world: 'wall', ...mistake };
    const party = await playRound(server, place, round, place === 'count' ? 5 : 4);
    await assertRoundFailed(server, party);
    await assertReported(server, since, { world: 'wall', place, mistake: 'null', room: place });
  }
});

test('two dozen tables that loop at once cost three loops', async (t) => {
  const server = await serve(t);
  const ring = await playRing(server);
  const party = await playRound(server, 'hall', { mistake: 'loop', from_tick: 9, seats: 2 }, 48);
  await assertRoundFailed(server, party);
  assert.equal((await server.metrics())['carom_world_faults_total{cause="loop"}'], 24);
  assert.equal(server.logs.filter((line) => /loop in step: no return/.test(line)).length, 3);
  await ring.goesOn();
});

test('a party whose game has failed is restored, and goes on', async (t) => {
  const args = ['--data', temporaryFolder()];
  const first = await serve(t, args);
  const party = await playRound(first, 'kept', { place: 'start', mistake: 'null' }, 2);
  await partyOf(party.host, ({ phase }) => phase === 'results');
  await first.stop();
  const server = await serve(t, args);
  const [host, ...guests] = await Promise.all(
    [party.host, ...party.guests].map((client) => rejoin(client, server.wsUrl('kept'))),
  );
  await assertRoundFailed(server, { host, guests });
});
