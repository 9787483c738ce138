// Who may use the operator's routes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { serve } from '../storage/games.js';
import { from, request, see, serveWithAdmin, TOKEN } from './operator.js';

const ROUTES = [
  ['GET', 'rooms'],
  ['GET', 'bans'],
  ['GET', 'backup'],
  ['POST', 'close?room=lunch'],
  ['POST', 'remove?room=lunch&guest=0'],
  ['POST', 'ban?address=127.0.0.1'],
  ['POST', 'unban?address=127.0.0.1'],
  ['POST', `delete?id=${'0'.repeat(32)}`],
];

const bearer = (token, address) => ({ authorization: `Bearer ${token}`, ...from(address).headers });

test('without --admin-token there is no page and no route', async (t) => {
  const server = await serve(t);
  for (const path of ['admin', 'admin/', 'admin/admin.html', 'admin/admin.js']) {
    assert.equal((await fetch(`${server.url}/${path}`, { redirect: 'manual' })).status, 404, path);
  }
  for (const [method, route] of ROUTES) {
    assert.equal((await request(server, method, route)).status, 404, route);
  }
});

test('every route refuses a missing or wrong token, and does nothing', async (t) => {
  const server = await serveWithAdmin(t);
  const ada = await join(server.wsUrl('lunch'), { world: 'circles', name: 'Ada', rate: 1 });
  for (const [index, [method, route]] of ROUTES.entries()) {
    const wrong = ['', 'wrong', TOKEN.slice(0, -1), `${TOKEN}x`];
    const tries = [
      {},
      { cookie: `token=${TOKEN}` },
      ...wrong.map((token) => bearer(token, `192.0.2.${index}`)),
    ];
    for (const headers of tries) {
      assert.equal((await request(server, method, route, headers)).status, 401, route);
    }
  }
  assert.equal((await see(server, 'rooms')).rooms[0].guests[0].name, 'Ada');
  assert.equal(ada.closed, undefined);
  assert.ok(!server.logs.join().includes(TOKEN.slice(0, -1)), 'A token was logged');
});

test('after five wrong tokens an address is not heard, and others still are', async (t) => {
  const server = await serveWithAdmin(t);
  const status = async (token, address) =>
    (await request(server, 'GET', 'bans', bearer(token, address))).status;
  const guesses = await Promise.all([...'abcdefghij'].map((guess) => status(guess, '192.0.2.1')));
  assert.ok(guesses.filter((answer) => answer === 401).length >= 5, String(guesses));
  assert.ok(guesses.includes(429), String(guesses));
  assert.equal(await status(TOKEN, '192.0.2.2'), 200);
  await waitFor(() => /192\.0\.2\.1 gave a wrong --admin-token/.test(server.logs.join()));
});

test("another site's page can neither use the routes nor read their answers", async (t) => {
  const headers = { authorization: `Bearer ${TOKEN}`, origin: 'https://elsewhere.example' };
  const strict = await serveWithAdmin(t);
  for (const [method, route] of ROUTES) {
    assert.equal((await request(strict, method, route, headers)).status, 403, route);
  }
  // A browser asks first whether it may send the header, and needs leave to read the answer.
  const open = await serveWithAdmin(t, ['--allow-origin', '*']);
  for (const method of ['OPTIONS', 'GET']) {
    const answer = await request(open, method, 'rooms', headers);
    assert.equal(answer.headers.get('access-control-allow-origin'), null, method);
  }
  for (const path of ['admin', 'admin/admin.html']) {
    const page = await fetch(`${open.url}/${path}`);
    assert.match(page.headers.get('content-security-policy'), /frame-ancestors 'none'/, path);
  }
});

test('a wrong method or argument is told what was expected', async (t) => {
  const server = await serveWithAdmin(t);
  for (const [method, route, status, words] of [
    ['GET', 'close?room=a', 405, /POST/],
    ['POST', 'rooms', 405, /GET/],
    ['GET', 'nothing', 404, /nothing/],
    ['POST', 'close', 400, /"room"/],
    ['POST', 'close?room=absent', 404, /no such room/],
    ['POST', 'remove?room=a', 400, /"guest"/],
    ['POST', 'remove?room=a&guest=-1', 400, /"guest"/],
    ['POST', 'remove?room=a&guest=1', 404, /no such guest/],
    ['POST', 'ban?address=example.org', 400, /IP address/],
    ['POST', 'ban?address=192.0.2.1&minutes=0', 400, /"minutes"/],
    ['POST', 'delete?id=7', 400, /"id"/],
    ['POST', `delete?id=${'0'.repeat(32)}`, 404, /no such result/],
  ]) {
    const response = await request(server, method, route);
    assert.equal(response.status, status, route);
    assert.match((await response.json()).error, words);
  }
  const withBody = await fetch(`${server.url}/api/admin/close`, { method: 'POST', body: 'room=a' });
  assert.match((await withBody.json()).error, /query/);
  assert.equal((await fetch(`${server.url}/api/rooms`, { method: 'POST' })).status, 405);
});

test("curl's POST, which states no length, is answered", async (t) => {
  const server = await serveWithAdmin(t);
  const url = `${server.url}/api/admin/ban?address=192.0.2.7&minutes=5`;
  const curl = ['-sS', '--noproxy', '*', '-X', 'POST', '-H', `Authorization: Bearer ${TOKEN}`, url];
  assert.equal((await runProcess('curl', curl)).stdout.trim(), '{"done":true}');
});

test('a token that no header could carry is refused at the start, and not repeated', async () => {
  const run = await runProcess(CAROM, ['--admin-token', 'two secret words']);
  assert.equal(run.code, 2);
  assert.match(run.stderr, /--admin-token.*no space/);
  assert.doesNotMatch(run.stderr, /secret/);
});
