// What Kubernetes, hosting platforms, proxies and other sites expect of the server.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { launchBrowser, openPage } from '../../support/browser.js';
import { freePort } from '../../support/ports.js';
import { runProcess, startProcess } from '../../support/process.js';
import { CAROM, whenListening } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { ROOM, serverFor, upgradeStatus } from '../honest-player.js';
import { request } from './wire.js';

async function serveWith(t, env, ...args) {
  const server = await whenListening(startProcess(CAROM, args, { env }));
  t.after(() => server.stop());
  return server;
}

test("PORT counts, unless the port is given in the server's own way", async (t) => {
  const PORT = String(await freePort());
  assert.equal((await serveWith(t, { PORT, CAROM_PORT: '' })).port, Number(PORT));
  assert.equal((await runProcess(CAROM, ['health'], { env: { PORT } })).stdout, 'ready');
  // That port is taken now, so these start only by passing it over.
  await serveWith(t, { PORT, CAROM_PORT: '0' });
  await serveWith(t, { PORT: 'web' }, '--port', 0);
  const { code, stderr } = await runProcess(CAROM, [], { env: { PORT: 'web' } });
  assert.equal(code, 2);
  assert.match(stderr, /^carom: PORT needs a whole number/);
});

test('the variables of a Kubernetes Service called carom are passed over in silence', async (t) => {
  const link = 'tcp://127.0.0.1:1';
  const server = await serveWith(t, {
    PORT: '0',
    CAROM_PORT: link,
    CAROM_PORT_8080_TCP: link,
    CAROM_PORT_8080_TCP_PROTO: 'tcp',
    CAROM_SERVICE_HOST: '127.0.0.1',
    CAROM_SERVICE_PORT_HTTP: '1',
    CAROM_REDIS_PORT: link,
    CAROM_REDIS_SERVICE_PORT: '1',
    CAROM_ZPROT: '1',
  });
  await server.waitForLog(/ignoring CAROM_ZPROT/);
  assert.equal(server.logs.filter((line) => line.includes('ignoring')).length, 1);
});

test('X-Forwarded-Port completes the host, but only from a trusted proxy', async (t) => {
  const statusOf = (server, origin, more) =>
    upgradeStatus(server.wsUrl(ROOM), {
      origin,
      headers: { host: 'games.example', 'x-forwarded-port': '8443', ...more },
    });
  const [own, inner] = ['https://games.example:8443', { host: 'inner' }];
  const trusting = await serverFor(t, ['--trusted-proxy', '127.0.0.1']);
  assert.equal(await statusOf(trusting, own), 101);
  assert.equal(
    await statusOf(trusting, own, { ...inner, 'x-forwarded-host': 'games.example' }),
    101,
  );
  assert.equal(await statusOf(trusting, own, inner), 403);
  assert.equal(await statusOf(trusting, 'https://games.example:8444'), 403);

  const wary = await serverFor(t);
  assert.equal(await statusOf(wary, own), 403);
  await wary.waitForLog(/behind a proxy, set --trusted-proxy or --public-url.*:8443$/);
});

test('no proxy publishes the metrics, however it names its client', async (t) => {
  const server = await serverFor(t);
  const get = (path, headers) => request(server.url + path, { headers });
  assert.equal((await get('/metrics')).status, 200);
  for (const headers of [{ Forwarded: 'for=192.0.2.1' }, { 'X-Real-IP': '192.0.2.1' }]) {
    assert.equal((await get('/metrics', headers)).status, 404);
    assert.equal(JSON.parse((await get('/api/server', headers)).text).local_only, false);
  }
});

test('every answer is dated', async (t) => {
  const server = await serverFor(t);
  for (const path of ['/', '/api/scores', '/no/thing', '/lunch']) {
    const before = Date.now() - 1000;
    const { date } = (await request(server.url + path)).headers;
    assert.equal(new Date(date).toUTCString(), date);
    assert.ok(Date.parse(date) >= before - 1000 && Date.parse(date) <= Date.now(), date);
  }
});

test('a site that the host allows shows the game in a frame, and another cannot', async (t) => {
  let game;
  const site = createServer((_, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(`<iframe src="${game.url}/?room=framed" width="700" height="450"></iframe>`);
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const { port } = site.address();
  game = await serverFor(t, ['--allow-origin', `https://a.example/,http://localhost:${port}`]);
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), site.close()]));
  const ada = await join(game.wsUrl('framed'), { world: 'circles', rate: 10 });

  // A frame of another site may store nothing, so the page asks for a name.
  const visit = (host) =>
    openPage(browser, `http://${host}:${port}/`, { newcomer: true, framesPerSecond: 5 });
  const frame = (await visit('localhost')).frames()[1];
  await frame.getByRole('button', { name: 'Join', exact: true }).click();
  await ada.next('snapshot', ({ state }) => state.players.length === 2);
  const other = await visit('127.0.0.1');
  await waitFor(
    () => other.frames()[1].url().startsWith('chrome-error:'),
    'the frame to be refused',
  );
});
