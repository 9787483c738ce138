// A party whose people are spread over the processes of a cluster.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  addGuest,
  CATCH,
  command,
  FEAST,
  openParty,
  partyOf,
  pastCountdown,
  RING,
  refusal,
  rejoin,
  untimed,
} from '../room/party/guests.js';
import { getJson, startCluster } from './cluster.js';

const points = ({ guests }) => guests.map(({ guest, name, points }) => [guest, name, points]);

test('a party is run, cheered and watched through mirrors, and outlives two owners', async (t) => {
  const cluster = await startCluster(t);
  const [owner, near, far] = cluster.nodes.map((node) => node.wsUrl('hall'));
  const options = { auto: false, voting: true, listed: true, title: 'Tea, "hot"', password: 'pw' };
  const opener = await openParty(owner, { ...options, rounds: untimed(RING, CATCH, FEAST) });
  let host = await rejoin(opener, near);
  await opener.close();

  assert.equal((await refusal(far, { role: 'spectator' })).code, 'bad_password');
  const binary = await refusal(far, { password: 'pw' }, { protocol: 'carom.v1.bin' });
  assert.equal(binary.code, 'unsupported');
  const enter = (url, name) => addGuest(url, { name, password: 'pw', rate: 10 });
  let ada = await enter(near, 'Ada');
  let bo = await enter(far, 'Bo');
  const rude = await enter(far, 'Rude');
  const fan = await join(far, { role: 'spectator', password: 'pw' });
  await partyOf(fan, ({ count }) => count === 3);
  assert.equal((await partyOf(bo, ({ you }) => you)).you.name, 'Bo');
  const listed = await waitFor(
    async () => (await getJson(`${cluster.nodes[2].url}/api/rooms`)).rooms[0],
  );
  assert.deepEqual([listed.room, listed.title, listed.hosted], ['hall', options.title, true]);

  await t.test('commands count only from a host', async () => {
    for (const client of [bo, fan]) {
      client.send({ type: 'command', command: 'start' });
      assert.equal((await client.next('error')).code, 'not_host');
    }
    await command(host, 'kick', { guest: rude.welcome.guest }, ({ count }) => count === 2);
    assert.equal((await rude.waitForClose()).code, 4001);
    assert.equal(rude.latest('error').code, 'kicked');
  });

  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  const { player } = await bo.next('welcome', ({ role }) => role === 'player');
  bo.send({ type: 'input', move: 1 });
  await ada.next('snapshot', ({ state }) =>
    state.players.some((each) => each.player === player && each.input.move === 1),
  );

  await t.test("the mirrors' cheers and votes are tallied together", async () => {
    for (const client of [ada, bo, fan]) {
      client.send({ type: 'cheer', cheer: 2 });
      client.send({ type: 'vote', round: 3 });
    }
    for (const client of [ada, fan])
      await client.next('snapshot', ({ cheers, votes }) => cheers?.[2] === 3 && votes?.[2] === 3);
  });

  await pastCountdown(host);
  const first = await command(host, 'skip', {}, ({ phase }) => phase === 'results');
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await fan.next('welcome', ({ mode }) => mode === 'feast');
  await fan.next('snapshot', ({ state }) => state.fish);
  const writes = async () => (await cluster.nodes[0].metrics()).carom_storage_writes_total;
  const written = await writes();
  await waitFor(async () => (await writes()) > written, 'a checkpoint');
  const comeBack = async (url) => {
    await Promise.all([host, ada, bo].map((client) => client.waitForClose()));
    [host, ada, bo] = await Promise.all([host, ada, bo].map((client) => rejoin(client, url)));
    return partyOf(host, ({ present }) => present === 2);
  };

  await cluster.nodes[0].kill('SIGKILL');
  assert.deepEqual(points(await comeBack()), points(first));
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await fan.next('snapshot', ({ state }) => state.fish && state.tick > 5);

  const [second] = await cluster.ownerFirst('hall');
  const last = cluster.nodes.slice(1).find((node) => node !== second);
  await second.stop();
  const moved = await comeBack(last.wsUrl('hall'));
  assert.deepEqual([moved.stage, moved.round, points(moved)], ['play', 2, points(first)]);
  await host.next('snapshot', ({ state }) => state.tick > state.contest.first_tick);
  const end = await command(host, 'end', {}, ({ phase }) => phase === 'finished');
  assert.deepEqual(
    end.games.map(({ mode }) => mode),
    ['ring', 'feast'],
  );
  for (const { replay } of end.games)
    await waitFor(async () => (await fetch(`${last.url}/api/replays/${replay}`)).ok, 'a replay');
});

test('wrong passwords add up over all processes, for the address that sent them', async (t) => {
  const cluster = await startCluster(t);
  const urls = cluster.nodes.map((node) => node.wsUrl('hall'));
  const from = (address) => ({ headers: { 'X-Forwarded-For': address } });
  await openParty(urls[0], { rounds: [RING], password: 'pw' });
  const guess = (_, n) => refusal(urls[n % 3], { password: `guess ${n}` }, from('203.0.113.7'));
  const errors = await Promise.all(Array.from({ length: 120 }, guess));
  const answered = errors.filter(({ code }) => code === 'bad_password').length;
  assert.ok(answered >= 100 && answered <= 110, `${answered} guesses were answered`);
  await join(urls[2], { password: 'pw' }, from('203.0.113.8'));
});

test("a guest on a mirror who only watches after a reset hears of the next group's games", async (t) => {
  const cluster = await startCluster(t);
  const [owner, mirror] = cluster.nodes.map((node) => node.wsUrl('hall'));
  const host = await openParty(owner, { rounds: [RING] });
  const ada = await addGuest(mirror);
  await command(host, 'reset');
  await ada.next('welcome', ({ reason }) => reason === 'reset');
  await command(host, 'configure', { options: { rounds: [FEAST] } });
  await ada.next('welcome', ({ mode }) => mode === 'feast');
});
