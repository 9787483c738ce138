// A party from the waiting room to the podium, over JSON sockets.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../../../support/server.js';
import { join } from '../../../support/socket.js';
import { waitFor } from '../../../support/wait.js';
import {
  addGuest,
  addGuests,
  CATCH,
  CLASSIC,
  command,
  FEAST,
  hangUp,
  openParty,
  partyOf,
  pastCountdown,
  RING,
  rejoin,
  untimed,
} from './guests.js';

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

const inPhase = (phase) => (party) => party.phase === phase;
const inPlay = (party) => party.stage === 'play';

function welcomeOf(client, test) {
  return waitFor(
    () => test(client.latest('welcome')) && client.latest('welcome'),
    () => `a welcome that passes ${test}: ${JSON.stringify(client.latest('welcome'))}`,
  );
}

test('a party waits for start, and then runs by itself to the podium', async () => {
  const url = server.wsUrl('by-itself');
  const options = { rounds: [FEAST], title: 'Klasse 7ä', intro_seconds: 0, result_seconds: 1 };
  const host = await openParty(url, { ...options, bots: 2 });
  const ada = await addGuest(url, { name: 'Ada', world: 'no matter', rate: 30 });
  const watcher = await join(url, { role: 'spectator' });
  assert.match(host.welcome.host_token, /^[0-9a-f]{32}$/);
  assert.equal(host.welcome.guest, undefined);
  assert.deepEqual([ada.welcome.role, ada.welcome.guest], ['spectator', 1]);
  assert.equal(ada.welcome.options.hosted, undefined);

  const waiting = await partyOf(watcher, ({ count }) => count === 1);
  assert.deepEqual([waiting.phase, waiting.title, waiting.rounds], ['waiting', 'Klasse 7ä', 1]);
  ada.send({ type: 'input', move: 1 });
  const held = await ada.next('snapshot', ({ tick }) => tick > ada.welcome.tick + 20);
  assert.equal(held.state.tick, 0);

  const { until } = await command(host, 'start', {}, inPlay);
  const { player, token } = await welcomeOf(ada, ({ role }) => role === 'player');
  assert.equal(token, ada.welcome.token);
  ada.send({ type: 'input', move: -1 });
  await ada.next('snapshot', ({ state }) => state.players[player]?.input.move === -1);
  const last = await ada.next('snapshot', ({ state }) => state.tick === state.contest.last_tick);
  assert.ok(last.tick >= until);

  const end = await partyOf(ada, inPhase('finished'));
  assert.deepEqual(end.result.places.map(({ bot }) => bot === true).sort(), [false, true, true]);
  assert.equal(end.you.points, end.you.result.points);
  assert.deepEqual(
    end.games.map(({ mode, replay }) => [mode, replay]),
    [['feast', end.result.replay]],
  );
  assert.deepEqual((await partyOf(watcher, inPhase('finished'))).result, end.result);
  assert.deepEqual(ada.all('error'), []);
  for (const client of [ada, watcher])
    assert.ok(!JSON.stringify(client.messages).includes(host.welcome.host_token));

  const again = await command(host, 'start', {}, inPhase('playing'));
  assert.equal(again.guests[0].points, 0);
  hangUp(host, ada, watcher);
});

test('forty guests play each round at once, in heats, while the world changes', async () => {
  const url = server.wsUrl('heats');
  const host = await openParty(url, { rounds: untimed(RING, CLASSIC), auto: false });
  const watcher = await join(url, { role: 'spectator' });
  const guests = await addGuests(url, 40);
  assert.equal((await partyOf(host, ({ count }) => count === 40)).guests.length, 40);
  assert.equal((await partyOf(watcher, ({ count }) => count === 40)).guests.length, 10);

  for (const [round, mode, sizes] of [
    [1, 'ring', [20, 20]],
    [2, 'classic', [13, 13, 14]],
  ]) {
    const intro = await command(host, 'start', {}, ({ stage }) => stage === 'intro');
    assert.equal(intro.heats, sizes.length);
    await welcomeOf(watcher, (welcome) => welcome.mode === mode);
    await command(host, 'start', {}, inPlay);
    await pastCountdown(host);
    await command(host, 'skip', {}, inPhase('results'));
    const tables = new Map();
    for (const guest of guests) {
      const isResult = (party) => party.phase === 'results' && party.round === round;
      const { you, heat, result } = await partyOf(guest, isResult);
      const welcome = guest.latest('welcome');
      assert.deepEqual([welcome.mode, welcome.player, welcome.heat], [mode, you.player, heat]);
      assert.deepEqual([result.heat, you.result.guest], [heat, you.guest]);
      tables.set(heat, result.places.length);
    }
    assert.deepEqual([...tables.values()].sort(), sizes);
  }
  const end = await command(host, 'skip', {}, inPhase('finished'));
  assert.deepEqual(
    end.games.map(({ mode, heat }) => [mode, heat]),
    [
      ['ring', 1],
      ['classic', 1],
    ],
  );
  hangUp(host, watcher, guests);
});

test('a pause stops the game and the clock, and play resumes with a countdown', async () => {
  const url = server.wsUrl('pause');
  const options = { rounds: untimed(CATCH), intro_seconds: 0 };
  const host = await openParty(url, options, { role: 'player', rate: 60 });
  await command(host, 'start', {}, inPlay);
  const paused = await command(host, 'pause', {}, (party) => party.paused);
  assert.equal(paused.until, undefined);
  const { tick, state } = host.latest('snapshot');
  assert.equal(paused.ticks_left, state.contest.last_tick - state.tick);
  const later = await host.next('snapshot', (snapshot) => snapshot.tick > tick + 20);
  assert.deepEqual(later.state, state);
  await command(host, 'resume', {}, (party) => !party.paused);
  const resumed = await host.next('snapshot', (snapshot) => snapshot.state.tick > state.tick);
  assert.equal(resumed.state.contest.first_tick, state.tick + 180);
  hangUp(host);
});

test('a guest who reloads keeps seat and points, and a latecomer sits down at once', async () => {
  const url = server.wsUrl('reload');
  const host = await openParty(url, { rounds: untimed(RING, RING), auto: false, teams: 2 });
  const [ada, bob] = await addGuests(url, 2);
  await command(host, 'start', {}, inPhase('playing'));
  await command(host, 'start', {}, inPlay);
  const { player } = await welcomeOf(ada, ({ role }) => role === 'player');
  hangUp(ada);
  await partyOf(host, ({ present }) => present === 1);
  const back = await rejoin(ada);
  assert.deepEqual([back.welcome.guest, back.welcome.player], [1, player]);
  const late = await addGuest(url, { name: 'guest 1' });
  assert.equal(late.welcome.role, 'player');
  assert.equal((await partyOf(late)).you.name, 'guest 1 2');

  const { result } = await command(host, 'skip', {}, inPhase('results'));
  assert.deepEqual(result.places.map(({ team }) => team).sort(), [0, 0, 1]);
  bob.send({ type: 'leave' });
  await command(host, 'rename', { guest: 1, name: 'Lovelace' });
  const next = await command(host, 'skip', {}, ({ round }) => round === 2);
  assert.deepEqual(next.result, {
    ...result,
    places: result.places.map((row) => (row.guest === 1 ? { ...row, name: 'Lovelace' } : row)),
  });
  assert.deepEqual(
    next.guests.map(({ name, points, seated }) => [name, points, seated]),
    [
      ['Lovelace', 60, true],
      ['Guest 2', 60, false],
      ['guest 1 2', 60, true],
    ],
  );
  const tab = await rejoin(back);
  assert.equal((await back.waitForClose()).code, 4000);
  assert.equal((await partyOf(tab)).you.connected, true);
  hangUp(host, tab, bob, late);
});

test('cheers and votes ride in snapshots, and the vote picks the next game', async () => {
  const url = server.wsUrl('votes');
  const host = await openParty(url, { rounds: [RING, CATCH, FEAST], auto: false, voting: true });
  const guests = await addGuests(url, 2);
  const watcher = await join(url, { role: 'spectator' });
  await command(host, 'start', {}, inPhase('playing'));
  assert.deepEqual((await partyOf(watcher, inPhase('playing'))).choices, [2, 3]);

  guests[0].send({ type: 'vote', round: 2 });
  for (const voter of [guests[1], watcher, watcher]) voter.send({ type: 'vote', round: 3 });
  for (let i = 0; i < 200; i++) watcher.send({ type: 'cheer', cheer: 4 });
  const { cheers } = await watcher.next(
    'snapshot',
    (snapshot) => snapshot.votes?.join() === '0,1,2' && snapshot.cheers[4] >= 5,
  );
  assert.ok(cheers[4] < 100, `${cheers[4]} of 200 cheers counted`);

  await command(host, 'skip', {}, inPhase('results'));
  const { plan } = await command(host, 'skip', {}, ({ round }) => round === 2);
  assert.deepEqual(
    plan.map(({ mode }) => mode),
    ['ring', 'feast', 'catch'],
  );
  await watcher.next('snapshot', ({ votes }) => votes?.join() === '0,0,0');
  hangUp(host, watcher, guests);
});

test('the default party is every contest, for about ten minutes', async () => {
  const host = await openParty(server.wsUrl('default'));
  const { plan, total_seconds } = await partyOf(host);
  assert.deepEqual([...new Set(plan.map(({ mode }) => mode))].sort(), [
    'catch',
    'feast',
    'mural',
    'ring',
  ]);
  assert.deepEqual(plan.map(({ mode }) => mode === 'mural').slice(-3), [false, true, false]);
  assert.ok(total_seconds >= 510 && total_seconds <= 690, `${total_seconds} s`);
  hangUp(host);
});
