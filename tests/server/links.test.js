// Every link ends somewhere sensible.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startServer } from '../support/server.js';

const server = await startServer();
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
