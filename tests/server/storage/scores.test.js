// /api/scores where there is far more than one slice of it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { built } from '../../support/folders.js';
import { waitFor } from '../../support/wait.js';
import { CROWDED_STORES } from './crowded.js';
import { getJson, serve } from './games.js';

const [RESULTS, BOARDS] = [6000, 300];
const setName = (n) => `set-${String(n).padStart(5, '0')}`;

function ask(server, request) {
  const socket = connect(server.port, '127.0.0.1');
  socket.write(`${request}\r\n\r\n`);
  return socket;
}

describe('many boards', { concurrency: 2 }, () => {
  for (const [place, fill] of Object.entries(CROWDED_STORES)) {
    test(`in ${place} are given whole, in pages or singly`, async (t) => {
      const store = await fill(RESULTS, BOARDS);
      const server = await serve(t, store.args, { binary: built('carom-sanitize') });
      t.after(store.stop);

      const whole = await getJson(server, 'api/scores?limit=2');
      assert.deepEqual(Object.keys(whole), ['boards']);
      assert.deepEqual(
        whole.boards.map(({ levels, scores }) => [levels, scores.map(({ score }) => score)]),
        Array.from({ length: BOARDS }, (_, n) => {
          const best = RESULTS - ((BOARDS - n) % BOARDS);
          return [setName(n), [best, best - BOARDS]];
        }),
      );
      const old = await text(ask(server, 'GET /api/scores?limit=2 HTTP/1.0'));
      assert.deepEqual(JSON.parse(old.slice(old.indexOf('\r\n\r\n'))), whole);
      assert.equal(await (await fetch(`${server.url}/api/scores`, { method: 'HEAD' })).text(), '');

      const paged = [];
      for (let next = ''; next !== undefined; ) {
        const page = await getJson(
          server,
          `api/scores?world=breakout&limit=2&boards=70&after=${encodeURIComponent(next)}`,
        );
        assert.ok(page.boards.length <= 70);
        paged.push(...page.boards);
        next = page.next;
      }
      assert.deepEqual(paged, whole.boards);
      const last = await getJson(server, `api/scores?limit=2&levels=${setName(BOARDS - 1)}`);
      assert.deepEqual(last.boards, whole.boards.slice(-1));

      // Readers who leave in the middle, or are still there at the stop, leave nothing behind.
      const readers = Array.from({ length: 6 }, () =>
        ask(server, 'GET /api/scores?limit=100 HTTP/1.1'),
      );
      await Promise.all(
        readers.map((socket) =>
          once(
            socket.on('error', () => {}),
            'readable',
          ),
        ),
      );
      for (const socket of readers.slice(3)) socket.destroy();
      await waitFor(async () => (await server.metrics()).carom_http_connections <= 6);
      await server.stop();
      for (const socket of readers) socket.destroy();
    });
  }

  test("cost the lobby's query no more calls to Redis than few do", async (t) => {
    const calls = [];
    for (const [results, boards] of [
      [600, 30],
      [RESULTS, BOARDS],
    ]) {
      const { args, stop, redis } = await CROWDED_STORES.Redis(results, boards);
      const server = await serve(t, args);
      t.after(stop);
      await redis.command('CONFIG', 'RESETSTAT');
      await getJson(server, 'api/scores?world=breakout&mode=arcade&limit=5&boards=12');
      await getJson(server, 'api/scores?world=breakout&mode=classic&limit=5&boards=12');
      calls.push(
        (await redis.command('INFO', 'commandstats')).match(/cmdstat_hmget:calls=(\d+)/)[1],
      );
    }
    assert.deepEqual(calls, ['100', '100']);
  });
});
