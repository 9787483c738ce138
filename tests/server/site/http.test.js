// The routes, and requests that no browser would make.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent } from 'node:http';
import { extname, join as joinPath } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { built, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { joinHonestly, ROOM, SANITIZED, upgradeStatus, waitForMetric } from '../honest-player.js';
import { openSocket, request } from '../net/wire.js';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

describe('HTTP', () => {
  let [server, honest] = [];
  before(async () => {
    server = await startServer({ binary: SANITIZED });
    honest = await joinHonestly(server.wsUrl(ROOM));
  });
  after(() => server.stop());

  const get = (path, options) => request(server.url, { path, ...options });
  const getJson = async (path, options) => JSON.parse((await get(path, options)).text);

  /** All that comes back before the server closes. */
  async function answerTo(text) {
    const wire = await openSocket(server.port);
    await wire.write(text);
    return wire.ended();
  }

  it('serves each file of the page as it was built, with its type, plain and gzipped', async () => {
    const names = readdirSync(built('web')).filter((name) => extname(name) in TYPES);
    assert.ok(names.includes('index.html') && names.some((name) => name.endsWith('.wasm')));
    for (const name of names) {
      const file = readFileSync(joinPath(built('web'), name));
      const plain = await get(`/${name}`);
      assert.equal(plain.headers['content-type'], TYPES[extname(name)]);
      assert.ok(plain.body.equals(file), name);
      if (file.length < 2000) continue;
      const packed = await get(`/${name}`, { headers: { 'accept-encoding': 'br, gzip;q=0.8' } });
      assert.equal(packed.headers['content-encoding'], 'gzip');
      assert.notEqual(packed.headers.etag, plain.headers.etag);
      assert.ok(gunzipSync(packed.body).equals(file), name);
    }
    const declined = await get('/', { headers: { 'accept-encoding': 'gzip;q=0, br' } });
    assert.equal(declined.headers['content-encoding'], undefined);
  });

  it('gives the page for any room, under a strict policy', async () => {
    const { status, headers, text } = await get('/?room=lunch&watch');
    assert.equal(status, 200);
    assert.equal(text, (await get('/index.html')).text);
    assert.equal(headers['x-content-type-options'], 'nosniff');
    assert.match(headers['content-security-policy'], /^default-src 'none'; /);
    assert.doesNotMatch(headers['content-security-policy'], /'unsafe-|\*|https?:/);
  });

  it('gives 304 for a version that the client has, even as a proxy weakened it', async () => {
    const { etag, 'cache-control': caching } = (await get('/')).headers;
    assert.equal(caching, 'no-cache');
    const ask = (tags) => get('/', { headers: { 'if-none-match': tags } });
    for (const tags of [etag, `W/${etag}`, `"old", ${etag}`]) {
      const { status, headers } = await ask(tags);
      assert.deepEqual([status, headers.etag], [304, etag]);
    }
    assert.equal((await ask('"old"')).status, 200);
  });

  it('answers HEAD as GET, but for the body', async () => {
    for (const path of ['/', '/healthz', '/api/rooms', '/no/thing']) {
      const ask = async (method) =>
        (await answerTo(`${method} ${path} HTTP/1.0\r\n\r\n`)).replace(/Date: .*/, 'Date:');
      const whole = await ask('GET');
      assert.equal(await ask('HEAD'), whole.slice(0, whole.indexOf('\r\n\r\n') + 4));
    }
  });

  it('keeps a connection for more requests, also when they come together', async () => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    for (const path of ['/', '/api/scores', '/no/thing', '/core.wasm', '/healthz']) {
      assert.equal((await get(path, { agent })).status, path === '/no/thing' ? 404 : 200);
    }
    assert.equal(Object.values(agent.freeSockets).flat().length, 1);
    agent.destroy();

    const paths = ['/healthz', '/api/scores', '/core.wasm', '/no/thing', '/healthz'];
    const requests = paths.map((path) => `GET ${path} HTTP/1.1\r\nHost: x\r\n`);
    const answers = await answerTo(`${requests.join('\r\n')}Connection: close\r\n\r\n`);
    const statuses = [...answers.matchAll(/HTTP\/1\.1 (\d+) /g)].map((match) => Number(match[1]));
    assert.deepEqual(statuses, [200, 200, 200, 404, 200]);
  });

  it('gives a reader that pauses every byte', async () => {
    const wire = await openSocket(server.port);
    wire.socket.pause();
    const ask = 'GET /core.wasm HTTP/1.1\r\n';
    await wire.write(`${`${ask}\r\n`.repeat(9)}${ask}Connection: close\r\n\r\n`);
    await honest.waitTicks(30);
    wire.socket.resume();
    const heads = (await wire.ended()).split(readFileSync(built('web/core.wasm'), 'latin1'));
    assert.equal(heads.pop(), '');
    assert.equal(
      heads.filter((head) => /^HTTP\/1.1 200 OK(\r\n.+)+\r\n\r\n$/.test(head)).length,
      10,
    );
  });

  it('never leaves the page, whatever dots a path has', async () => {
    const climbs = [
      '/../',
      '/..%2f..%2f',
      '/%2e%2e/%2e%2e/',
      '/api/levels/../../../',
      '//',
      '/..\\',
    ];
    climbs.push('/api/levels/..%2f..%2f..%2f..%2f', '/api/replays/%252e%252e%252f');
    for (const path of climbs.flatMap((climb) => [`${climb}Makefile`, `${climb}etc/passwd`])) {
      const { status, headers } = await get(path);
      assert.ok(status === 404 || headers.location === './?room=makefile', path);
    }
  });

  it('takes cookies of 12 KB, and refuses far larger headers and addresses', async () => {
    const cookies = (size) => ({ headers: { cookie: `a=${'x'.repeat(size)}` } });
    assert.equal((await get('/', cookies(12_000))).status, 200);
    assert.equal(await upgradeStatus(server.wsUrl(ROOM), cookies(12_000)), 101);
    for (const size of [18 * 1024, 100_000]) {
      assert.equal((await get('/', cookies(size))).status, 431);
      assert.equal(await upgradeStatus(server.wsUrl(ROOM), cookies(size)), 431);
    }
    const several = { ...cookies(9000).headers, referer: 'x'.repeat(9000) };
    assert.equal((await get('/', { headers: several })).status, 431);
    assert.equal((await get(`/${'x'.repeat(18_000)}`)).status, 414);
    assert.equal((await get(`/${'x'.repeat(3000)}`)).status, 414);
    assert.equal((await get(`/api/rooms?world=${'x'.repeat(3000)}`)).status, 414);
  });

  it('refuses other methods, bodies and nonsense, and closes', async () => {
    for (const method of ['POST', 'PUT', 'DELETE', 'OPTIONS']) {
      const { status, headers } = await get('/', { method });
      assert.deepEqual([status, headers.allow], [405, 'GET, HEAD'], method);
    }
    for (const header of [
      'Content-Length: 5',
      'Content-Length: -1',
      'Transfer-Encoding: chunked',
    ]) {
      assert.match(
        await answerTo(`GET / HTTP/1.1\r\n${header}\r\n\r\n`),
        /^HTTP\/1.1 400 /,
        header,
      );
    }
    const nonsense = [
      '\x16\x03\x01\x02\x00\x01',
      'BREW / HTTP/1.1',
      'CONNECT localhost:1 HTTP/1.1',
    ];
    nonsense.push('GET /%zz HTTP/1.1', 'GET /%00x  HTTP/1.1', 'GET x HTTP/1.1', 'PRI * HTTP/2.0');
    nonsense.push('GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: gopher');
    nonsense.push(`GET /?${'a&'.repeat(500)} HTTP/1.1`);
    for (const text of nonsense) {
      assert.doesNotMatch(await answerTo(`${text}\r\n\r\n`), /^HTTP\/1.1 [12]/, text);
    }
  });

  it('answers in HTTP/1.1 when offered HTTP/2', async () => {
    const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c' };
    headers['http2-settings'] = 'AAMAAABkAAQCAAAAAAIAAAAA';
    assert.equal((await get('/healthz', { headers })).text, 'ok\n');
  });

  it('upgrades only at the name of a room, and only to a protocol that it knows', async () => {
    assert.equal(await upgradeStatus(server.wsUrl('A-z-09'.padEnd(32, 'x'))), 101);
    for (const room of ['', 'x'.repeat(33), 'a_b', 'a/b', 'caf%C3%A9', 'a%20b']) {
      assert.equal(await upgradeStatus(server.wsUrl(room)), 404, room);
    }
    assert.equal(await upgradeStatus(`ws://127.0.0.1:${server.port}/`), 404);
    assert.equal(await upgradeStatus(server.wsUrl(ROOM), { protocol: 'carom.v1.binary' }), 400);
    const newer = await join(server.wsUrl(ROOM), {}, { protocol: ['carom.v9', 'carom.v1.bin'] });
    assert.equal(newer.socket.protocol, 'carom.v1.bin');
    await newer.close();
    const unupgraded = await get(`/ws/${ROOM}`);
    assert.equal(unupgraded.status, 426);
    assert.match(unupgraded.text, /proxy/);
  });

  it('lists the rooms by the query, and names a bad one', async () => {
    const clients = [
      await join(server.wsUrl('alone'), { world: 'circles', options: { seats: 1 } }),
      await join(server.wsUrl('secret'), { world: 'circles', options: { listed: false } }),
    ];
    await honest.waitTicks(2);
    const names = async (query) => (await getJson(`/api/rooms?${query}`)).rooms.map((r) => r.room);
    assert.deepEqual(await names(''), [ROOM, 'alone']);
    assert.deepEqual(await names('world=circles'), ['alone']);
    assert.deepEqual(await names('&&free'), [ROOM]);
    assert.deepEqual(await names('offset=1&limit=1'), ['alone']);
    assert.deepEqual(await names('offset=4294967295'), []);
    for (const query of ['limit=-1', 'limit=ten', 'limit=', 'limit=99999999999999999999']) {
      const { status, text } = await get(`/api/rooms?${query}`);
      assert.deepEqual([status, JSON.parse(text).error], [400, '"limit" must be a whole number.']);
    }
    await Promise.all(clients.map((client) => client.close()));
  });

  it('finds a level set by its name', async () => {
    assert.equal((await getJson('/api/levels')).sets[0].name, 'Carom');
    assert.equal((await getJson('/api/levels/%43arom')).name, 'Carom');
    assert.match((await getJson('/api/levels/none')).error, /no such level set/);
  });

  it('says which build it is, and that only this machine can reach it', async () => {
    const { version, ...facts } = await getJson('/api/server');
    assert.match(version, /^\d+\.\d+\.\d+$/);
    const { build } = honest.welcome;
    const { route_names: names, ...others } = facts;
    assert.deepEqual(others, { build, public_url: null, local_only: true, addresses: [] });
    assert.deepEqual(names.sort(), ['admin', 'healthz', 'metrics']);
    for (const headers of [{ host: 'tunnel.example' }, { 'x-forwarded-for': '192.0.2.1' }]) {
      assert.equal((await getJson('/api/server', { headers })).local_only, false);
    }
  });

  it('draws a QR code that a scanner reads back', async () => {
    const link = 'https://example.org/games/carom/?room=a-b&watch#x y+z;%';
    const { size, rows } = await getJson(`/api/qr?text=${encodeURIComponent(link)}`);
    const margin = Array(4).fill('0'.repeat(size));
    const lines = [...margin, ...rows, ...margin].flatMap((row) =>
      Array(4).fill(`0000${row}0000`.replace(/./g, '$& $& $& $& ')),
    );
    const picture = joinPath(temporaryFolder(), 'code.pbm');
    writeFileSync(picture, `P1 ${lines.length} ${lines.length}\n${lines.join('\n')}\n`);
    assert.equal((await runProcess('zbarimg', ['--quiet', '--raw', picture])).stdout, link);

    assert.equal((await get(`/api/qr?text=${'x'.repeat(512)}`)).status, 200);
    for (const query of ['', 'text=', `text=${'x'.repeat(513)}`]) {
      assert.equal((await get(`/api/qr?${query}`)).status, 400);
    }
  });

  it('survives clients that leave before their answer', async () => {
    for (const path of ['/api/scores', '/api/replays', '/core.wasm'].flatMap((p) => [p, p, p])) {
      const [reset, closed] = [await openSocket(server.port), await openSocket(server.port)];
      await reset.write(`GET ${path} HTTP/1.1\r\n\r\n`);
      reset.socket.resetAndDestroy();
      closed.socket.end(`GET ${path} HTTP/1.1\r\n\r\n`);
    }
    await waitForMetric(server, 'carom_http_connections', 1);
  });

  it('has let the honest player have every tick throughout', () => honest.gotEveryTick());
});
