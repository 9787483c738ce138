// What a proxy in front, named or not, does to limits, bans, the admin token and /metrics.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startRedis } from '../../support/redis.js';
import { connect, join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { request as rawRequest } from '../net/wire.js';
import { serve } from '../storage/games.js';
import { assertTurnedOut, from, order, request, see, serveWithAdmin, TOKEN } from './operator.js';

const CIRCLES = { world: 'circles', rate: 1 };
const bearer = (token) => ({ authorization: `Bearer ${token}` });

test('behind a proxy that is not named the limits hold, and the log says so once', async (t) => {
  const server = await serve(t, ['--max-rooms-per-address', 1]);
  await join(server.wsUrl('first'), CIRCLES, from('192.0.2.1'));
  for (const headers of [
    { 'x-forwarded-for': '192.0.2.2' },
    { 'x-forwarded-for': '127.0.0.1' },
    { forwarded: 'for=192.0.2.2' },
    { 'x-real-ip': '192.0.2.2' },
    { 'x-forwarded-proto': 'https' },
    { host: 'games.example' },
  ]) {
    const client = await connect(server.wsUrl('second'), { headers });
    client.send({ type: 'join', ...CIRCLES });
    await waitFor(() => client.latest('error') ?? client.latest('welcome'));
    assert.equal(client.latest('error')?.code, 'rate_limited', JSON.stringify(headers));
  }
  for (const room of ['own', 'own-too']) await join(server.wsUrl(room), CIRCLES);
  await server.stop();
  assert.equal(server.logs.filter((line) => /--trusted-proxy 127\.0\.0\.1/.test(line)).length, 1);
});

test('a ban that may turn everybody out must be meant', async (t) => {
  const server = await serve(t, ['--admin-token', TOKEN]);
  const ada = await join(server.wsUrl('lunch'), CIRCLES, from('192.0.2.1'));
  const refused = await request(server, 'POST', 'ban?address=127.0.0.1');
  assert.equal(refused.status, 409);
  assert.match((await refused.json()).error, /every player.*everyone=1/);
  assert.deepEqual((await see(server, 'bans')).bans, []);
  assert.equal(ada.closed, undefined);
  await order(server, 'ban?address=127.0.0.1&everyone=1');
  await assertTurnedOut(ada, /banned your address/);
});

test("so must a ban of a named proxy, or of the operator's own network", async (t) => {
  const server = await serveWithAdmin(t, ['--trusted-proxy', '10.0.0.5']);
  const headers = { ...bearer(TOKEN), ...from('2001:db8::1').headers };
  const ban = async (address) =>
    (await request(server, 'POST', `ban?address=${address}`, headers)).status;
  assert.equal(await ban('10.0.0.5'), 409);
  assert.equal(await ban('2001:db8::2'), 409);
  assert.equal(await ban('10.0.0.6'), 200);
});

/** Resolves to the status that `headers` get while the address is not heard. */
async function amidGuesses(server, headers) {
  const status = async (sent) => (await request(server, 'GET', 'bans', sent)).status;
  await waitFor(async () => (await status(bearer('wrong'))) === 429, 'a lockout', {
    intervalMs: 1,
  });
  return status(headers);
}

test('wrong tokens from its own address lock no session out, on any process', async (t) => {
  const redis = await startRedis();
  const flags = ['--redis', redis.url, '--admin-token', TOKEN];
  const nodes = await Promise.all([serve(t, flags), serve(t, flags)]);
  t.after(() => redis.stop());
  await waitFor(async () =>
    (await redis.command('PUBSUB', 'NUMSUB', 'carom:0:admin')).endsWith('2'),
  );
  await waitFor(async () => (await see(nodes[0], 'rooms')).whole);

  // The list of rooms is asked of the other process, which by then has heard of the session.
  const operator = { ...bearer(TOKEN), 'carom-session': 'a-secret-of-the-operator' };
  assert.ok((await (await request(nodes[0], 'GET', 'rooms', operator)).json()).whole);
  for (const node of nodes) assert.equal(await amidGuesses(node, operator), 200);
});

test('a token that is too long to guess is always heard', async (t) => {
  const token = '0123456789abcdef'.repeat(2);
  assert.equal(await amidGuesses(await serve(t, ['--admin-token', token]), bearer(token)), 200);
});

test('through a proxy, only the admin token reads the metrics', async (t) => {
  const server = await serveWithAdmin(t);
  const status = async (headers) => (await rawRequest(`${server.url}/metrics`, { headers })).status;
  for (const proxy of [
    from('192.0.2.1').headers,
    from('10.0.0.1').headers,
    { host: 'a.example' },
  ]) {
    assert.equal(await status(proxy), 404);
    assert.equal(await status({ ...proxy, ...bearer('wrong') }), 401);
    assert.equal(await status({ ...proxy, ...bearer(TOKEN) }), 200);
  }
  const tokenless = await serve(t);
  const headers = { ...from('192.0.2.1').headers, ...bearer('') };
  assert.equal((await rawRequest(`${tokenless.url}/metrics`, { headers })).status, 404);
});
