// The native programs, built with the sanitizers, against a server that makes no sense.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, test } from 'node:test';
import WebSocket from 'ws';
import { built } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { openWindow, startClient } from '../sdl/desktop.js';
import { startMock } from './mock.js';
import { watchRoom } from './spectator.js';

const ESCAPE = '\u001b';
const NAMES = [
  'Zoë 👩‍👩‍👧',
  '%s%n',
  '\u0301'.repeat(200),
  'W'.repeat(999),
  '\ud800',
  '\n\0',
  '\u200d',
];
const ODD_MESSAGES = [
  '',
  '{',
  'null',
  '['.repeat(5000),
  '{"type":"welcome"}',
  '{"type":"welcome","protocol":1,"role":"player","player":1e99,"tick":-5,"token":7}',
  '{"type":"pong","id":0,"now":1e300,"input":{"tick":"x","early":-1e300}}',
  '{"type":"result","replay":"../../etc"}',
  JSON.stringify({ type: 'error', code: 'x'.repeat(99), message: `${ESCAPE}[2J`.repeat(999) }),
  JSON.stringify({
    type: 'roster',
    spectators: 2 ** 40,
    players: Array.from({ length: 16 }, (_, player) => ({ player, name: NAMES[player % 7] })),
  }),
];

/** The same bytes for the same seed. */
const noise = (seed, size) => createHash('shake256', { outputLength: size }).update(seed).digest();

function damage(data, seed) {
  const [where, bits] = noise(seed, 2);
  const copy = Buffer.from(data);
  copy[where % copy.length] ^= bits;
  return copy;
}

/** Each does its worst with one connection, given the real server's `count`th message for it. */
const ABUSES = [
  (socket, data, binary, count) => {
    socket.send(data, { binary });
    if (count > 5) socket.send(ODD_MESSAGES[(count - 6) % ODD_MESSAGES.length]);
  },
  (socket, data, binary, count) =>
    socket.send(binary && count > 8 ? damage(data, `a${count}`) : data, { binary }),
  (socket, data, binary, count) => socket.send(binary ? noise(`b${count}`, 999) : data, { binary }),
  (socket) => socket.send(Buffer.alloc(300_000)),
  (socket) => socket.send(Buffer.from([0x7b, 0xff, 0xc0]), { binary: false }),
  (socket) => socket._socket.write(noise('no frame', 64)),
];
const MESSAGES_PER_ABUSE = 30;

/** Relays to a real server: abusively at first, and then honestly, if in fragments. */
async function startAbusiveRelay(t, server, room) {
  const relay = { connections: 0 };
  const mock = await startMock(t, {
    onJoin(socket, join) {
      const abuse = ABUSES[relay.connections++];
      const real = new WebSocket(server.wsUrl(room), socket.protocol).on('error', () => {});
      let count = 0;
      real.on('open', () => {
        real.send(join);
        if (!abuse) socket.on('message', (data, binary) => real.send(data, { binary }));
      });
      real.on('message', (data, binary) => {
        if (!abuse) {
          socket.send(data.subarray(0, 1), { binary, fin: false });
          socket.send(data.subarray(1), { binary });
        } else if (count < MESSAGES_PER_ABUSE) abuse(socket, data, binary, count++);
        else socket.terminate();
      });
      socket.on('close', () => real.terminate());
    },
  });
  return Object.assign(relay, { link: `${mock.url}/?room=${room}` });
}

describe('with a server that sends nonsense', { concurrency: 2 }, () => {
  test('carom-sdl lives, and plays once the server comes to its senses', async (t) => {
    const server = await startServer();
    t.after(() => server.stop());
    const watcher = await watchRoom(t, server, 'odd');
    const relay = await startAbusiveRelay(t, server, 'odd');
    const window = await openWindow(t, [relay.link, '--name', 'Ada'], { sanitize: true });

    // Enter is "Try again" wherever the client has given up.
    await waitFor(
      async () => {
        await window.send('key', 'Return');
        return relay.connections > ABUSES.length && /Playing/.test(window.logs.at(-1));
      },
      () => `the nonsense to pass:\n${window.report()}`,
      { intervalMs: 200 },
    );
    await window.send('keydown', 'Left');
    await waitFor(() => watcher.state().players.some(({ input }) => input.move === -1));
    await window.quit();
    assert.ok(!window.logs.join().includes(ESCAPE));
  });

  test('carom-bot reports it, and fails', async (t) => {
    let connections = 0;
    const mock = await startMock(t, {
      onJoin(socket, join) {
        socket.send(JSON.stringify({ type: 'welcome', role: JSON.parse(join).role }));
        for (const message of ODD_MESSAGES) socket.send(message);
        socket.send(noise(`c${connections++}`, 999));
        socket.send(Buffer.alloc(300_000));
      },
    });
    const args = [mock.url, '--players', 2, '--spectators', 20, '--seconds', 0.3, '--json'];
    const { code, stdout, stderr } = await runProcess(built('carom-bot-sanitize'), args);
    assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
    assert.equal(code, 1);
    assert.ok(JSON.parse(stdout).problems.bad_stream > 0, stdout);
    assert.ok(!stderr.includes(ESCAPE));
  });

  test('the lobby says that it is no Carom server', async (t) => {
    const answers = [
      [(response) => response.end('<html>Welcome to nginx</html>'), /is not a Carom server/],
      [(response) => response.end(Buffer.alloc(1_000_000)), /sent more than a Carom server/],
      [(response) => response.write('{"rooms":[', () => response.destroy()), /not a Carom server/],
    ];
    for (const [answer, sentence] of answers) {
      const mock = await startMock(t, { onRequest: (_, response) => answer(response) });
      const client = await startClient(t, [mock.url], { sanitize: true });
      assert.equal((await client.ended()).code, 1);
      assert.match(client.logs.at(-1), sentence, client.report());
    }
  });
});
