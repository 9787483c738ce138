// Guessing a party's password is slow, and mistyping it is not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer } from '../../../support/server.js';
import { connect, join } from '../../../support/socket.js';
import { hangUp, openParty, RING, refusal } from './guests.js';

const OPTIONS = { rounds: [RING], auto: false, password: 'sesame' };

const from = (address) => ({ headers: { 'X-Forwarded-For': address } });

async function start(t) {
  const server = await startServer({ args: ['--trusted-proxy', '127.0.0.1'] });
  t.after(() => server.stop());
  const url = server.wsUrl('hall');
  return { server, url, host: await openParty(url, OPTIONS) };
}

/** Sends 160 guesses over 40 connections, and gives the errors. */
async function guess(url, addressOf) {
  const links = await Promise.all(
    Array.from({ length: 40 }, (_, n) => connect(url, from(addressOf(n)))),
  );
  const errors = [];
  for (let round = 0; round < 4; round++) {
    for (const [n, link] of links.entries()) link.send({ type: 'join', password: `${round} ${n}` });
    errors.push(...(await Promise.all(links.map((link) => link.next('error')))));
  }
  hangUp(links);
  return errors;
}

for (const [who, addressOf, neighbour] of [
  ['one address', () => '203.0.113.7', '203.0.113.8'],
  ['one IPv6 /64', (n) => `2001:db8:0:1::${n + 1}`, '2001:db8:0:2::1'],
]) {
  test(`${who} is slowed over all its connections, and its neighbour is not`, async (t) => {
    const { server, url } = await start(t);
    const errors = await guess(url, addressOf);
    const slowed = errors.filter(({ code }) => code === 'rate_limited');
    // A slow machine earns the guesser a few more tries.
    assert.ok(slowed.length >= 50 && slowed.length <= 60, `${slowed.length} were slowed`);
    assert.match(slowed[0].message, /wrong passwords.*try again/);
    const metrics = await server.metrics();
    assert.equal(metrics['carom_refusals_total{reason="password_guesses"}'], slowed.length);
    await join(url, { password: 'sesame' }, from(neighbour));
  });
}

test('a slowed address still returns to the party, and enters other parties', async (t) => {
  const { server, url, host } = await start(t);
  const school = from('203.0.113.7');
  const ada = await join(url, { password: 'sesame', browser: 'a phone' }, school);
  assert.equal((await guess(url, () => '203.0.113.7')).at(-1).code, 'rate_limited');

  const { token, guest } = ada.welcome;
  const { host_token } = host.welcome;
  for (const key of [{ token }, { browser: 'a phone' }])
    assert.equal((await join(url, { password: 'old', ...key }, school)).welcome.guest, guest);
  await join(url, { role: 'spectator', password: 'old', host_token }, school);
  assert.equal((await refusal(url, {}, school)).code, 'bad_password');

  await openParty(server.wsUrl('annex'), OPTIONS);
  await join(server.wsUrl('annex'), { password: 'sesame' }, school);
});
