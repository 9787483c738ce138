// What a host can do, and every way of being refused.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../../../support/server.js';
import { connect, join } from '../../../support/socket.js';
import { waitFor } from '../../../support/wait.js';
import {
  addGuest,
  addGuests,
  CATCH,
  CLASSIC,
  command,
  hangUp,
  openParty,
  partyOf,
  RING,
  refusal,
  rejoin,
  untimed,
} from './guests.js';

const COMMANDS = `start pause resume skip end lock unlock kick rename promote bots hide_code
  show_code configure`.split(/\s+/);

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

async function errorOf(client, name, keys = {}) {
  client.send({ type: 'command', command: name, ...keys });
  return (await client.next('error')).code;
}

async function codeOf(...join) {
  return (await refusal(...join)).code;
}

async function listedRooms(query = '') {
  return (await (await fetch(`${server.url}/api/rooms${query}`)).json()).rooms;
}

test('every command of anyone but a host is refused', async () => {
  const url = server.wsUrl('not-host');
  const host = await openParty(url, { rounds: [RING] });
  const guest = await addGuest(url);
  const before = await partyOf(host, ({ count }) => count === 1);
  const others = [
    guest,
    await join(url, { role: 'spectator' }),
    await connect(url),
    await join(server.wsUrl('open'), { world: 'circles', rate: 1 }),
  ];
  const keys = { guest: 1, name: 'X', bots: 3, options: { title: 'X' } };
  for (const other of others) {
    for (const name of COMMANDS) assert.equal(await errorOf(other, name, keys), 'not_host', name);
  }
  assert.equal(await codeOf(url, { host_token: guest.welcome.token }), 'not_host');
  const second = await join(url, { role: 'spectator', options: { hosted: true } });
  assert.equal(second.welcome.host_token, undefined);
  assert.deepEqual(await command(host, 'unlock'), before);
  hangUp(host, second, others);
});

test('a command that does not apply, or is malformed, says so', async () => {
  const host = await openParty(server.wsUrl('bad'), { rounds: [RING] });
  for (const name of ['start', 'pause', 'resume', 'skip'])
    assert.equal(await errorOf(host, name), 'bad_command', name);
  assert.equal(await errorOf(host, 'kick', { guest: 9 }), 'bad_command');
  assert.equal(await errorOf(host, 'kick', { guest: 'Ada' }), 'bad_message');
  assert.equal(await errorOf(host, 'dance'), 'bad_message');
  const rounds = [{ world: 'breakout', mode: 'arcade', levels: 'none' }];
  assert.equal(await errorOf(host, 'configure', { options: { rounds } }), 'unknown_levels');
  hangUp(host);
});

test('wrong options open no party', async () => {
  const url = server.wsUrl('wrong');
  const open = (options) => refusal(url, { options: { hosted: true, ...options } });
  assert.equal((await open({ rounds: [{ world: 'chess' }] })).code, 'unknown_world');
  assert.match((await open({ rounds: [RING, { ...RING, seconds: 4 }] })).message, /^round 2: .*5/);
  assert.equal((await open({ rounds: Array(21).fill(RING) })).code, 'bad_message');
  assert.equal((await open({ password: 'x'.repeat(65) })).code, 'bad_message');
  assert.equal(await codeOf(url, { role: 'spectator' }), 'no_such_room');
});

test('a password keeps out newcomers and spectators, and cannot be guessed at leisure', async () => {
  const url = server.wsUrl('password');
  const host = await openParty(url, { rounds: [RING], password: 'größe' });
  assert.equal(await codeOf(url, {}), 'bad_password');
  assert.equal(await codeOf(url, { role: 'spectator', password: 'grosse' }), 'bad_password');
  const guest = await addGuest(url, { password: 'größe' });
  const back = await addGuest(url, { token: guest.welcome.token });
  assert.equal((await partyOf(back)).has_password, true);
  assert.ok(!JSON.stringify([host.messages, back.messages]).includes('größe'));

  const guesser = await connect(url);
  for (let i = 0; i < 8; i++) guesser.send({ type: 'join', password: `guess ${i}` });
  assert.equal((await guesser.waitForClose()).code, 1008);
  assert.deepEqual(
    guesser.messages.map(({ code }) => code),
    Array(5).fill('bad_password'),
  );
  hangUp(host, back);
});

test('a lock keeps out new guests, and a kick keeps out that guest', async () => {
  const url = server.wsUrl('kick');
  const host = await openParty(url, { rounds: [RING], auto: false });
  const ada = await addGuest(url, { name: 'Ada' });
  const eve = await addGuest(url, { name: 'Eve', browser: 'a phone' });
  await command(host, 'lock', {}, ({ locked }) => locked);
  assert.equal(await codeOf(url, {}), 'locked');
  const back = await rejoin(ada);
  await command(host, 'unlock', {}, ({ locked }) => !locked);

  await command(host, 'start', {}, ({ phase }) => phase === 'playing');
  await command(host, 'kick', { guest: eve.welcome.guest }, ({ count }) => count === 1);
  assert.equal((await eve.waitForClose()).code, 4001);
  assert.equal(eve.latest('error').code, 'kicked');
  assert.equal(await codeOf(url, { token: eve.welcome.token }), 'kicked');
  assert.equal(await codeOf(url, { browser: 'a phone' }), 'kicked');
  await waitFor(() => {
    const { players } = host.latest('roster');
    return players.length > 0 && players.every(({ name }) => name !== 'Eve');
  }, "Eve's seat to be freed");
  hangUp(host, back, await addGuest(url, { browser: 'the next phone' }));
});

test('a promoted guest hosts until they are kicked, and so does a second screen', async () => {
  const url = server.wsUrl('promote');
  const host = await openParty(url, { rounds: [RING] });
  const guests = await addGuests(url, 12);
  await command(host, 'promote', { guest: 1 }, (party) => party.guests[0].host);
  const { host_token } = await guests[0].next('welcome');
  assert.notEqual(host_token, host.welcome.host_token);
  const hidden = await command(guests[0], 'hide_code', {}, ({ code_hidden }) => code_hidden);
  assert.deepEqual([hidden.guests.length, hidden.you.guest], [12, 1]);
  const screen = await join(url, { role: 'spectator', host_token });
  await command(screen, 'show_code', {}, ({ code_hidden }) => !code_hidden);

  await command(host, 'kick', { guest: 1 }, ({ count }) => count === 11);
  assert.equal((await screen.next('welcome')).host_token, undefined);
  assert.equal(await errorOf(screen, 'lock'), 'not_host');
  assert.equal(await codeOf(url, { host_token }), 'not_host');
  hangUp(host, screen, guests);
});

test('a host changes the plan, the bots and the listing, and ends the party', async () => {
  const url = server.wsUrl('configure');
  const host = await openParty(url, { rounds: [RING], auto: false }, { role: 'player' });
  const isOurs = ({ room }) => room === 'configure';
  assert.equal((await listedRooms()).find(isOurs), undefined);
  const options = { rounds: untimed(CATCH, CLASSIC), title: 'Open day', listed: true };
  await command(host, 'configure', { options }, ({ rounds }) => rounds === 2);
  assert.equal(host.latest('welcome').mode, 'catch');
  assert.equal((await listedRooms()).find(isOurs).title, 'Open day');
  assert.equal((await listedRooms('?free')).find(isOurs), undefined);

  await command(host, 'start', {}, ({ phase }) => phase === 'playing');
  await command(host, 'bots', { bots: 3, skill: 'hard' }, ({ skill }) => skill === 'hard');
  await host.next('roster', ({ players }) => players.filter(({ bot }) => bot).length === 3);
  assert.equal(await errorOf(host, 'configure', { options: { teams: 2 } }), 'bad_command');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  const end = await command(host, 'end', {}, ({ phase }) => phase === 'finished');
  assert.deepEqual([end.next, end.result.places.length], [0, 4]);
  await command(host, 'configure', { options: { teams: 2 } }, ({ phase }) => phase === 'waiting');
  hangUp(host);
});

test('a binary client is turned away from a party with a game that it lacks', async () => {
  const url = server.wsUrl('unsupported');
  const binary = { protocol: 'carom.v1.bin' };
  const host = await openParty(url, { rounds: [CLASSIC, RING] });
  const knows = ['party', 'breakout/classic', 'breakout/ring'];
  assert.match((await refusal(url, {}, binary)).message, /cannot play breakout in mode ring/);
  assert.equal(await codeOf(url, { knows: knows.slice(0, 2) }, binary), 'unsupported');
  const guest = await join(url, { knows }, binary);
  await partyOf(host, ({ count }) => count === 1);
  await command(host, 'configure', { options: { rounds: [CATCH] } }, ({ count }) => count === 0);
  assert.equal((await guest.next('error')).code, 'unsupported');
  hangUp(host, guest);
});
