// Every link ends somewhere sensible.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { built } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { openSocket } from '../net/wire.js';

const server = await startServer({ binary: built('carom-sanitize') });
after(() => server.stop());

const get = (path) => fetch(`${server.url}${path}`, { redirect: 'manual' });

/** Where a relative link leads from `path`, if a proxy serves the lobby at /games/. */
const behindProxy = (path, link) => new URL(link, `http://proxy/games${path}`).href;

test('a room has a short address, which also holds under a prefix', async () => {
  for (const [path, query] of [
    ['/friday', '?room=friday'],
    ['/Class-7B/', '?room=class-7b'],
    ['/room=friday', '?room=friday'],
    ['/friday?watch&utm_source=chat', '?room=friday&watch'],
    [`/${'a'.repeat(32)}`, `?room=${'a'.repeat(32)}`],
  ]) {
    const response = await get(path);
    assert.equal(response.status, 302, path);
    assert.equal(
      behindProxy(path, response.headers.get('location')),
      `http://proxy/games/${query}`,
    );
  }
});

test('routes win over rooms', async () => {
  for (const path of ['/healthz', '/metrics']) assert.equal((await get(path)).status, 200);
  const { error } = await (await get('/api/friday')).json();
  assert.match(error, /nothing at this address/);
});

test('any other path is a page whose links lead back to the lobby', async () => {
  for (const path of ['/friday.', '/a/b/c', '/a/b/', `/${'a'.repeat(33)}`, '/%3Cscript%3E']) {
    const response = await get(path);
    const page = await response.text();
    assert.equal(response.status, 404, path);
    assert.match(response.headers.get('content-type'), /^text\/html/);
    assert.doesNotMatch(page, /<script/);
    assert.equal(behindProxy(path, page.match(/<a href="(.*?)"/)[1]), 'http://proxy/games/');
    const style = new URL(page.match(/stylesheet" href="(.*?)"/)[1], response.url);
    assert.match((await fetch(style)).headers.get('content-type'), /^text\/css/);
  }
});

async function answerTo(target, { late = false, before = '' } = {}) {
  const sockets = async () => (await server.metrics()).carom_http_connections;
  const idle = await sockets();
  const wire = await openSocket(server.port);
  if (late) await waitFor(async () => (await sockets()) > idle);
  await wire.write(`${before}GET ${target} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`);
  return wire.ended();
}

test('a stray % or a whole URL gets the page, whenever its bytes come', async () => {
  for (const late of [false, true]) {
    for (const target of [
      '/?room=100%',
      '/?room=party&utm_campaign=50%off',
      '/?a=%%4',
      'http://x:80/?room=a',
      'HTTP://x',
      'https://x?b=%',
    ])
      assert.match(await answerTo(target, { late }), /^HTTP\/1.1 200 .*<title>/s, target);
  }
  assert.match(await answerTo('/50%'), /^HTTP\/1.1 404 .*Go to the lobby/s);
  assert.match(await answerTo('http://[::1]/friday'), /^HTTP\/1.1 302 .*room=friday/s);
});

test('later on a connection it is told why, and a browser asks again on a new one', async () => {
  const answers = await answerTo('/?room=100%', { before: 'GET /healthz HTTP/1.1\r\n\r\n' });
  const refusal = answers.slice(answers.indexOf(' 403 '));
  assert.match(refusal, /refresh: 1\r\n/);
  assert.match(refusal, /x-reason: .*%25/);
  const style = await get(refusal.match(/href="(.*?)"/)[1]);
  assert.match(await style.text(), /write it as %25/);
  assert.equal(style.headers.get('connection'), 'close');
});

test('a link has the tags from which a chat program makes a preview', async () => {
  const page = await (await fetch(`${server.url}/friday`)).text();
  assert.match(page, /property="og:title" content="Carom"/);
  assert.match(page, /property="og:description"[^>]* content="Play together/);
});
