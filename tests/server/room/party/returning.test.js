// Parties that nobody is connected to, and joins that only claim to be coming back.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer } from '../../../support/server.js';
import { join } from '../../../support/socket.js';
import { waitFor } from '../../../support/wait.js';
import {
  addGuest,
  command,
  hangUp,
  openParty,
  partyOf,
  RING,
  refusal,
  rejoin,
  untimed,
} from './guests.js';

async function start(t) {
  const server = await startServer();
  t.after(() => server.stop());
  return server;
}

test('only a token that the room knows gets a fresh join past room_exists', async (t) => {
  const server = await start(t);
  const [party, open] = [server.wsUrl('party'), server.wsUrl('open')];
  const host = await openParty(party, { rounds: [RING], auto: false });
  const guest = await addGuest(party);
  const player = await join(open, { world: 'breakout' });
  const { host_token } = host.welcome;

  const claims = [
    ['a made-up host token, in an open room', open, { host_token: 'x' }],
    ['the same from a spectator', open, { host_token: 'x', role: 'spectator' }],
    ["another room's host token", open, { host_token }],
    ['a made-up token, in an open room', open, { token: 'x' }],
    ["a party's token, in an open room", open, { token: guest.welcome.token }],
    ['a made-up host token, in a party', party, { host_token: 'x' }],
    ["a guest's token as a host token", party, { host_token: guest.welcome.token }],
    ['a made-up token, in a party', party, { token: 'x' }],
    ["an open room's token, in a party", party, { token: player.welcome.token }],
  ];
  for (const [name, url, claim] of claims) {
    await t.test(name, async () => {
      // A stale token may be named as such, since that is what makes a client drop it.
      const codes = ['room_exists', claim.token ? 'bad_token' : 'not_host'];
      const { code } = await refusal(url, { fresh: true, ...claim });
      assert.ok(codes.includes(code), `The join got ${code}`);
    });
  }
  const asParty = { role: 'spectator', options: { hosted: true }, host_token: 'x' };
  await t.test('an open room is not taken for the party that a join would open', async () => {
    assert.match((await refusal(open, asParty)).code, /^(room_exists|not_host)$/);
  });

  await join(open, { fresh: true, token: player.welcome.token });
  await join(party, { fresh: true, token: guest.welcome.token });
  await join(party, { fresh: true, role: 'spectator', host_token });
});

test('a server with only abandoned parties stops ticking, and they go on as they were', async (t) => {
  const server = await start(t);
  const url = server.wsUrl('hall');
  const host = await openParty(url, { rounds: untimed(RING), auto: false, title: 'Tea' });
  const ada = await addGuest(url, { name: 'Ada' });
  const before = await command(host, 'start', {}, ({ phase }) => phase === 'playing');
  const { player } = await ada.next('welcome', ({ role }) => role === 'player');
  hangUp(host, ada, await openParty(server.wsUrl('never-started')));

  // A server that ticks at all does so between two looks that are this far apart.
  let ticks;
  const standsStill = async () => {
    const earlier = ticks;
    const metrics = await server.metrics();
    ticks = metrics.carom_ticks_total;
    assert.equal(metrics.carom_rooms, 2);
    return ticks === earlier;
  };
  await waitFor(standsStill, () => `the ticks to stop, at ${ticks}`, { intervalMs: 500 });

  const [hostAgain, adaAgain] = [await rejoin(host), await rejoin(ada)];
  assert.equal(adaAgain.welcome.guest, ada.welcome.guest);
  assert.equal(adaAgain.welcome.player, player);
  const course = ({ title, phase, round, heat, guests }) => ({
    title,
    phase,
    round,
    heat,
    guests: guests.map(({ guest, name, points }) => ({ guest, name, points })),
  });
  assert.deepEqual(course(await partyOf(hostAgain)), course(before));
  const { tick } = await adaAgain.next('snapshot');
  await adaAgain.next('snapshot', (snapshot) => snapshot.tick > tick);
  await command(hostAgain, 'end', {}, ({ phase }) => phase === 'finished');
});
