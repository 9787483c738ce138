// All of a party's tables go through kill -9 together. `make party-kills` runs it at full size.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../../support/folders.js';
import { waitFor } from '../../../support/wait.js';
import { startCluster } from '../../cluster/cluster.js';
import { serve } from '../../storage/games.js';
import { addGuest, command, FEAST, hangUp, openParty, partyOf, rejoin, untimed } from './guests.js';

const GUESTS = Number(process.env.GUESTS ?? 40);
const OPTIONS = { rounds: untimed(FEAST), auto: false };
const MURAL = { world: 'breakout', mode: 'mural' };
const BINARY = { protocol: 'carom.v1.bin', knows: ['party', 'breakout/mural'] };
const FIRST_CROSSINGS_TICKS = 150;
const SEAM_TICKS = 36;

/** A few dozen at a time, so that the listen queue does not overflow. */
async function inTurn(items, act) {
  const results = [];
  for (let at = 0; at < items.length; at += 64)
    results.push(...(await Promise.all(items.slice(at, at + 64).map(act))));
  return results;
}

function seatingOf(guest) {
  return waitFor(() => guest.latest('welcome').role === 'player' && guest.latest('welcome'));
}

async function placeOf(guest) {
  const { heat, player } = await seatingOf(guest);
  return { heat, player };
}

async function standingOf(guest) {
  const { heat, player, tick } = await seatingOf(guest);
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

async function nextCheckpoint(owner) {
  // Two more writes, for one may have been under way.
  const writes = async () => (await owner.metrics()).carom_storage_writes_total;
  const wanted = (await writes()) + 2;
  await waitFor(async () => (await writes()) >= wanted, 'a checkpoint', { intervalMs: 100 });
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
  await nextCheckpoint(owner);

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

/** A ball in a seam may be at both of its ends, but one in play is at a single panel. */
function assertEveryBallOnce(panels) {
  const flying = panels.flatMap(({ balls }) => balls.map(({ id }) => id));
  const crossing = new Set(panels.flatMap(({ seams }) => seams.map(({ id }) => id)));
  const served = panels.flatMap(({ cells }) => cells).reduce((sum, cell) => sum + cell.served, 0);
  assert.equal(flying.length + crossing.size, served);
  assert.equal(new Set([...flying, ...crossing]).size, served);
}

function clockPasses(guest, clock) {
  return waitFor(() => guest.latest('snapshot')?.state.clock > clock, 'the wall to play on', {
    intervalMs: 100,
  });
}

async function playWallThroughCrash(owner, urls, crash) {
  const host = await openParty(owner.wsUrl('hall'), { rounds: untimed(MURAL), auto: false });
  const guests = await inTurn(urls, (url) => addGuest(url, BINARY));
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  const { panels } = await command(host, 'start', {}, ({ stage }) => stage === 'play');
  assert.ok(panels > 1);
  await clockPasses(host, FIRST_CROSSINGS_TICKS);
  const before = await Promise.all(guests.map(placeOf));
  const { clock } = host.latest('snapshot').state;
  await nextCheckpoint(owner);

  const url = await crash();
  hangUp(host, guests);
  const again = await rejoin(host, url);
  const restored = (await again.next('snapshot')).state.clock;
  assert.ok(restored >= clock, `The wall went back from ${clock} to ${restored}`);
  // A panel's state is large, so only one guest at each reads it in JSON.
  for (const guest of new Map(guests.map((each, i) => [before[i].heat, each])).values())
    guest.fields = {};
  const back = await inTurn(guests, (guest) => rejoin(guest, url));
  assert.deepEqual(await Promise.all(back.map(placeOf)), before);
  const readers = back.filter(({ fields }) => fields.protocol === undefined);
  await clockPasses(again, restored + SEAM_TICKS);
  const pause = await command(again, 'pause', {}, ({ paused }) => paused);
  const since = () => again.messages.slice(again.messages.indexOf(pause));
  const { tick } = await waitFor(() => since().find(({ type }) => type === 'snapshot'));
  await waitFor(() => readers.every((guest) => guest.latest('snapshot')?.tick > tick));
  const states = readers.map((guest) => guest.latest('snapshot').state);
  assert.equal(new Set(states.map(({ panel }) => panel)).size, panels);
  assert.equal(new Set(states.map((state) => `${state.tick} ${state.clock}`)).size, 1);
  assertEveryBallOnce(states);
  hangUp(again, back);
}

async function killOnDisk(t, play) {
  const args = ['--data', temporaryFolder()];
  const server = await serve(t, args);
  await play(server, Array(GUESTS).fill(server.wsUrl('hall')), async () => {
    await server.kill('SIGKILL');
    return (await serve(t, args)).wsUrl('hall');
  });
}

const SPREAD = Math.min(GUESTS, 256);

async function killInCluster(t, play) {
  const [owner, mirror] = (await startCluster(t)).nodes;
  const urls = Array.from({ length: SPREAD }, (_, i) => [owner, mirror][i % 2].wsUrl('hall'));
  await play(owner, urls, async () => {
    await owner.kill('SIGKILL');
    return mirror.wsUrl('hall');
  });
}

test(`${GUESTS} guests are back at their tables with their scores after a restart`, (t) =>
  killOnDisk(t, playThroughCrash));

test(`so are ${SPREAD} on two processes, when the owner is killed`, (t) =>
  killInCluster(t, playThroughCrash));

describe('a wall goes on with every panel at one tick, and with every ball', {
  concurrency: GUESTS < 100,
}, () => {
  test(`of ${GUESTS} guests, after a restart`, (t) => killOnDisk(t, playWallThroughCrash));
  test(`of ${SPREAD} on two processes`, (t) => killInCluster(t, playWallThroughCrash));
});
