// The load generator is what keeps the benchmarks honest, so it is tested. No speed is.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { built } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { startServer } from '../support/server.js';

async function generate(server, port, seconds, crowd = ['--spectators', 4]) {
  const flags = ['--port', port, '--pid', server.process.pid, ...crowd];
  const timing = ['--warm-up-ms', 0, '--measure-ms', 1000 * seconds];
  return runProcess(built('bench/load'), ['carom', ...flags, ...timing]);
}

/** A relay that loses one snapshot on its way to the first client. */
async function startLossyRelay(server) {
  const relay = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  let clients = 0;
  relay.on('connection', (client, request) => {
    const upstream = new WebSocket(new URL(request.url, server.wsUrl('')), client.protocol);
    const opened = once(upstream, 'open');
    const victim = clients++ === 0;
    let snapshots = 0;
    upstream.on('message', (data, binary) => {
      if (!(victim && binary && ++snapshots === 30)) client.send(data, { binary });
    });
    client.on('message', (data, binary) => opened.then(() => upstream.send(data, { binary })));
    client.on('error', () => {});
    client.on('close', () => upstream.terminate());
  });
  await once(relay, 'listening');
  return relay;
}

test("it decodes Carom's stream, and finds every tick there", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const { code, stdout, stderr } = await generate(server, server.port, 1);
  assert.equal(code, 0, stderr);
  const { steady, lost, clients } = JSON.parse(stdout);
  assert.deepEqual([clients, lost, steady.missedTicks], [8, 0, 0]);
  assert.ok(steady.decodedStates > 0 && steady.ticks > steady.decodedStates, stdout);
  assert.ok(steady.pongs > 0, stdout);
});

test('it fills a wall of panels, and decodes each of them', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const wall = ['--party', 1, '--mode', 'mural', '--news', 1, '--players', 64];
  const { code, stdout, stderr } = await generate(server, server.port, 1, wall);
  assert.equal(code, 0, stderr);
  const { steady, lost, tables } = JSON.parse(stdout);
  assert.deepEqual([tables, lost], [5, 0]);
  assert.ok(steady.decodedStates > 0, stdout);
});

test('it fails when a snapshot is left out', async (t) => {
  const server = await startServer();
  const relay = await startLossyRelay(server);
  t.after(() => relay.close());
  t.after(() => server.stop());
  const { code, stderr } = await generate(server, relay.address().port, 20);
  assert.equal(code, 1);
  assert.match(stderr, /different states|does not decode|did not step/);
});
