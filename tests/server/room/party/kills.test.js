// All of a party's tables go through kill -9 together. `make party-kills` runs it at full size.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { temporaryFolder } from '../../../support/folders.js';
import { waitFor } from '../../../support/wait.js';
import { startCluster } from '../../cluster/cluster.js';
import { serve } from '../../storage/games.js';
import { addGuest, command, FEAST, hangUp, openParty, partyOf, rejoin, untimed } from './guests.js';

const GUESTS = Number(process.env.GUESTS ?? 40);
const OPTIONS = { rounds: untimed(FEAST), auto: false };

/** A few dozen at a time, so that the listen queue does not overflow. */
async function inTurn(items, act) {
  const results = [];
  for (let at = 0; at < items.length; at += 64)
    results.push(...(await Promise.all(items.slice(at, at + 64).map(act))));
  return results;
}

async function standingOf(guest) {
  const seated = () => guest.latest('welcome').role === 'player' && guest.latest('welcome');
  const { heat, player, tick } = await waitFor(seated);
  const isOwn = () => guest.latest('snapshot')?.tick > tick && guest.latest('snapshot');
  const { state } = await waitFor(isOwn);
  return { heat, player, score: state.players.find((each) => each.player === player).score };
}

/** It turns at each snapshot. It never dashes, so no rival loses points. */
function swimInCircles(guest, angle) {
  guest.socket.on('message', () => {
    angle += 1;
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map(Math.round);
    guest.send({ type: 'input', move: x, move_y: y });
  });
}

/** `crash` kills the process that runs the party, and gives the address to return to. */
async function playThroughCrash(owner, urls, crash) {
  const host = await openParty(owner.wsUrl('hall'), OPTIONS);
  const guests = await inTurn(urls, (url) => addGuest(url));
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  const { heats } = await command(host, 'start', {}, ({ stage }) => stage === 'play');
  assert.ok(heats > 1);
  for (const [index, guest] of guests.entries()) swimInCircles(guest, index);
  const before = await waitFor(async () => {
    const standings = await Promise.all(guests.map(standingOf));
    const scoring = new Set(standings.filter(({ score }) => score > 0).map(({ heat }) => heat));
    return scoring.size === heats && standings;
  }, 'a score at every table');
  // Two more writes, for one may have been under way.
  const writes = async () => (await owner.metrics()).carom_storage_writes_total;
  const wanted = (await writes()) + 2;
  await waitFor(async () => (await writes()) >= wanted, 'a checkpoint', { intervalMs: 100 });

  const url = await crash();
  hangUp(host, guests);
  const back = await inTurn(guests, (guest) => rejoin(guest, url));
  for (const [index, after] of (await Promise.all(back.map(standingOf))).entries()) {
    const { heat, player, score } = before[index];
    assert.deepEqual([after.heat, after.player], [heat, player]);
    assert.ok(after.score >= score, `A score of ${score} became ${after.score}`);
  }
  const again = await rejoin(host, url);
  await partyOf(again, ({ present }) => present === guests.length);
  const podium = await command(again, 'end', {}, ({ phase }) => phase === 'finished');
  assert.equal(podium.guests.filter(({ points }) => points >= 20).length, guests.length);
  hangUp(again, back);
}

test(`${GUESTS} guests are back at their tables with their scores after a restart`, async (t) => {
  const args = ['--data', temporaryFolder()];
  const server = await serve(t, args);
  await playThroughCrash(server, Array(GUESTS).fill(server.wsUrl('hall')), async () => {
    await server.kill('SIGKILL');
    return (await serve(t, args)).wsUrl('hall');
  });
});

const SPREAD = Math.min(GUESTS, 256);

test(`so are ${SPREAD} on two processes, when the owner is killed`, async (t) => {
  const [owner, mirror] = (await startCluster(t)).nodes;
  const urls = Array.from({ length: SPREAD }, (_, i) => [owner, mirror][i % 2].wsUrl('hall'));
  await playThroughCrash(owner, urls, async () => {
    await owner.kill('SIGKILL');
    return mirror.wsUrl('hall');
  });
});
