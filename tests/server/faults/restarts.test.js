// Faults after a restart and in a cluster, and a room in which the process itself dies.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { addGuest, command, openParty, partyOf, rejoin, untimed } from '../room/party/guests.js';
import {
  assertReported,
  assertTurnedOut,
  FOUR_MISTAKES,
  makeEveryMistake,
  openFaulty,
  playRing,
  serve,
} from './faults.js';

const STRAY = { place: 'launch', mistake: 'stray' };

async function waitForCheckpoints(server) {
  const writes = async () => (await server.metrics()).carom_storage_writes_total;
  const wanted = (await writes()) + 2 * (await server.metrics()).carom_rooms;
  await waitFor(async () => (await writes()) >= wanted, 'checkpoints', { intervalMs: 100 });
}

/** A stray write of the rules has the server's own code crash. */
async function crash(server, player) {
  await waitForCheckpoints(server);
  player.send({ type: 'input', launch: true });
  assert.equal((await server.ended()).signal, 'SIGSEGV');
  await server.kill();
}

async function assertRingGoesOn(server, ring) {
  const back = Object.assign(ring, { fields: {} });
  const { tick } = (await (await rejoin(back, server.wsUrl('ring'))).next('snapshot')).state;
  assert.ok(tick > 0);
}

async function startRedisFor(t) {
  const redis = await startRedis();
  const start = () => serve(t, ['--redis', redis.url, '--lease', 2]);
  const nodes = await Promise.all([start(), start(), start()]);
  t.after(() => redis.stop());
  await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')) === '0');
  return { redis, nodes };
}

test('a fault in restoring a room closes it for good, and the guard works as before', async (t) => {
  const args = ['--data', temporaryFolder()];
  const first = await serve(t, args);
  const ring = await playRing(first);
  const client = await openFaulty(first, 'resumed', { place: 'resume', mistake: 'loop' });
  await client.next('snapshot');
  await first.stop();

  const second = await serve(t, args);
  await assertReported(second, 0, { place: 'resume', mistake: 'loop', room: 'resumed' });
  await second.waitForLog(/room_closed.*resumed/);
  await assertRingGoesOn(second, ring);
  await makeEveryMistake(second, { mistakes: FOUR_MISTAKES });
  await second.stop();
  const third = await serve(t, args);
  await third.waitForLog(/restored \d rooms?/);
  assert.doesNotMatch(third.logs.join('\n'), /resumed/);
});

test('a crash in a room costs it its game, a second one closes it, and kill -9 costs nothing', async (t) => {
  const args = ['--data', temporaryFolder()];
  let server = await serve(t, args);
  const ring = await playRing(server);
  const rounds = untimed({ world: 'faulty', ...STRAY }, { world: 'faulty', ...STRAY });
  let host = await openParty(server.wsUrl('hall'), { rounds, auto: false });
  let guest = await addGuest(server.wsUrl('hall'));
  const restart = async () => {
    server = await serve(t, args);
    await assertRingGoesOn(server, ring);
  };
  const comeBack = async () => {
    [host, guest] = await Promise.all(
      [host, guest].map((one) => rejoin(one, server.wsUrl('hall'))),
    );
  };
  const playRound = async () => {
    await command(host, 'start', {}, ({ stage }) => stage === 'intro');
    await command(host, 'start', {}, ({ stage }) => stage === 'play');
  };

  await playRound();
  await crash(server, guest);
  await restart();
  await server.waitForLog(/the server crashed in room hall/);
  await comeBack();
  assert.equal((await partyOf(host, ({ phase }) => phase === 'results')).result.failed, true);

  await playRound();
  await waitForCheckpoints(server);
  await server.kill('SIGKILL');
  await restart();
  await comeBack();
  await guest.next('snapshot', ({ state }) => state.players[0]?.score > 0);
  assert.equal((await partyOf(host)).stage, 'play');

  await crash(server, guest);
  await restart();
  await server.waitForLog(/room hall has crashed the server again, so it is closed/);
  assert.equal((await server.metrics()).carom_rooms, 1);
});

test('a new room does not answer for a crash in an earlier one of its name', async (t) => {
  const data = temporaryFolder();
  writeFileSync(`${data}/crashes`, 'hall\nhallway\n\n');
  const first = await serve(t, ['--data', data]);
  const rounds = untimed({ world: 'faulty', ...STRAY });
  const host = await openParty(first.wsUrl('hall'), { rounds, auto: false });
  const guest = await addGuest(first.wsUrl('hall'));
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await crash(first, guest);
  assert.deepEqual(readFileSync(`${data}/crashes`, 'utf8').split(/\n+/), ['hallway', 'hall', '']);

  const second = await serve(t, ['--data', data]);
  await second.waitForLog(/the server crashed in room hall/);
  assert.equal((await second.metrics()).carom_rooms, 1);
});

test('in a cluster, a fault ends one game, and those at other processes are told', async (t) => {
  const { redis, nodes } = await startRedisFor(t);
  const [owner, other] = nodes;
  await makeEveryMistake(owner, { mistakes: FOUR_MISTAKES });

  const first = await openFaulty(owner, 'shared', { place: 'launch', mistake: 'null' });
  await first.next('welcome');
  const player = await join(other.wsUrl('shared'));
  const spectator = await join(other.wsUrl('shared'), { role: 'spectator' });
  player.send({ type: 'input', launch: true });
  await Promise.all([first, player].map(assertTurnedOut));
  assert.equal((await spectator.next('error')).code, 'game_failed');
  await waitFor(async () => (await redis.command('EXISTS', 'carom:checkpoint:shared')) === '0');
});

test('a room that crashes one process of a cluster does not crash the next', async (t) => {
  const { redis, nodes } = await startRedisFor(t);
  const [owner, ...others] = nodes;
  const ring = await playRing(owner);
  // It would make its stray write again wherever it went on from its checkpoint.
  const options = { mistake: 'stray', from_tick: 150, bots: 1 };
  await openFaulty(owner, 'poison', options);
  assert.equal((await owner.ended()).signal, 'SIGSEGV');
  await owner.kill();

  const hasEndedIt = ({ logs }) => logs.some((line) => /crashed in room poison/.test(line));
  await waitFor(() => others.some(hasEndedIt), 'another process to take the room over');
  await waitFor(async () => (await redis.command('EXISTS', 'carom:checkpoint:poison')) === '0');
  await assertRingGoesOn(others[0], ring);
  for (const node of others) assert.ok((await fetch(`${node.url}/healthz`)).ok);
});
