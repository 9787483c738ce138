// Whose pages may connect, and whose X-Forwarded-* headers count.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { join } from '../../support/socket.js';
import {
  ROOM,
  refusals,
  serverFor,
  serverWithHonestPlayer,
  upgradeStatus,
} from '../honest-player.js';
import { openSocket, request, upgradeRequest } from './wire.js';

describe('an origin', { concurrency: true }, () => {
  it("is let in if it is the page's own or absent, and else gets 403", async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t);
    const statusOf = (origin, headers) => upgradeStatus(server.wsUrl(ROOM), { origin, headers });
    assert.equal(await statusOf(undefined), 101);
    assert.equal(await statusOf(server.url), 101);
    assert.equal(await statusOf('https://Games.Example', { host: 'games.example:443' }), 101);

    const foreign = ['https://foreign.example', 'null', 'http://127.0.0.1', 'http://127.0.0.1:1'];
    foreign.push(`${server.url}.foreign.example`, `${server.url}@foreign.example`, 'x'.repeat(999));
    for (const origin of foreign) assert.equal(await statusOf(origin), 403, origin);
    const forged = { 'x-forwarded-host': 'foreign.example' };
    assert.equal(await statusOf('https://foreign.example', forged), 403);

    assert.equal(await refusals(server, 'origin'), foreign.length + 1);
    await server.waitForLog(/--allow-origin.*: https:\/\/foreign\.example$/);
    await honest.gotEveryTick();
  });

  it('is let in, and may read the API, by --allow-origin or --public-url', async (t) => {
    const args = ['--allow-origin', 'https://one.example/, http://two.example:81'];
    const server = await serverFor(t, [...args, '--public-url', 'https://own.example/carom']);
    async function answersTo(origin) {
      const { headers } = await request(`${server.url}/api/rooms`, { headers: { origin } });
      const status = await upgradeStatus(server.wsUrl(ROOM), { origin });
      return [status, headers['access-control-allow-origin']];
    }
    for (const origin of ['https://one.example', 'http://two.example:81', 'https://own.example']) {
      assert.deepEqual(await answersTo(origin), [101, origin]);
    }
    for (const origin of ['http://one.example', 'http://two.example', 'https://a.one.example']) {
      assert.deepEqual(await answersTo(origin), [403, undefined]);
    }
    const facts = JSON.parse((await request(`${server.url}/api/server`)).text);
    assert.equal(facts.public_url, 'https://own.example/carom/');
  });

  it('of any kind is let in by *', async (t) => {
    const server = await serverFor(t, ['--allow-origin', '*']);
    for (const origin of ['https://any.example', 'null']) {
      assert.equal(await upgradeStatus(server.wsUrl(ROOM), { origin }), 101);
    }
  });
});

describe('X-Forwarded-For', { concurrency: true }, () => {
  const ONE_EACH = ['--max-connections-per-address', 1];
  const claiming = (hops, localAddress) => ({ headers: { 'x-forwarded-for': hops }, localAddress });

  it('from a stranger neither frames another address nor reaches the log', async (t) => {
    const server = await serverFor(t, [...ONE_EACH, '--trusted-proxy', '127.0.0.2']);
    const url = server.wsUrl(ROOM);
    const forger = await join(url, { world: 'circles' }, claiming('192.0.2.1', '127.0.0.3'));
    assert.equal(await upgradeStatus(url, claiming('192.0.2.1', '127.0.0.2')), 101);
    forger.send('x'.repeat(5000));
    await server.waitForLog(/warn 127\.0\.0\.3 sent a message past/);
  });

  it('through a trusted proxy counts only by what the proxies added', async (t) => {
    const proxies = ['--trusted-proxy', '127.0.0.1', '--trusted-proxy', '10.0.0.0/8'];
    const server = await serverFor(t, [...ONE_EACH, ...proxies]);
    const url = server.wsUrl(ROOM);
    await join(url, { world: 'circles' }, claiming('192.0.2.1'));
    const disguises = ['192.0.2.9', '127.0.0.1', '10.0.0.1', 'junk', 'x'.repeat(12_000)];
    for (const disguise of disguises) {
      assert.equal(await upgradeStatus(url, claiming(`${disguise}, 192.0.2.1`)), 429);
      assert.equal(await upgradeStatus(url, claiming(`${disguise}, 192.0.2.1, 10.1.1.1`)), 429);
    }

    const wire = await openSocket(server.port);
    const headers = ['X-Forwarded-For: 192.0.2.9', 'X-Forwarded-For: 192.0.2.1'];
    await wire.write(upgradeRequest(`/ws/${ROOM}`, headers));
    assert.match(await wire.ended(), /^HTTP\/1.1 429 /);
    assert.equal(await upgradeStatus(url, claiming('192.0.2.1, 192.0.2.9')), 101);
  });
});
