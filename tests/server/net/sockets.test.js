// Sockets that dawdle or come in crowds, and a process that has no descriptor left for them.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { runProcess, startProcess } from '../../support/process.js';
import { CAROM, whenListening } from '../../support/server.js';
import { connect } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  joinHonestly,
  ROOM,
  refusals,
  serverWithHonestPlayer,
  upgradeStatus,
  waitForMetric,
} from '../honest-player.js';
import { activityOf, openSocket, request, upgradeRequest } from './wire.js';

async function serverWithDescriptors(t, limits, args = []) {
  const command = [`--nofile=${limits}`, CAROM, '--port', 0, ...args];
  const server = await whenListening(startProcess('prlimit', command));
  t.after(() => server.stop());
  return { server, honest: await joinHonestly(server.wsUrl(ROOM)) };
}

async function assertIdleWhile(server, wait) {
  const [{ cpuMs }, start] = [activityOf(server.process.pid), performance.now()];
  await wait();
  const used = activityOf(server.process.pid).cpuMs - cpuMs;
  assert.ok(used < (performance.now() - start) / 4, `It spun, and used ${used} ms`);
}

describe('a handshake', { concurrency: true }, () => {
  it('may be dripped a byte at a time', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--request-timeout', 100]);
    const wire = await openSocket(server.port);
    for (const byte of upgradeRequest(`/ws/${ROOM}`)) {
      await wire.write(byte);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    await wire.waitFor(/^HTTP\/1.1 101 /);
    wire.socket.destroy();
    await honest.gotEveryTick();
  });

  it('is cut off at --request-timeout, however steadily it drips', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--request-timeout', 2]);
    const start = performance.now();
    const wires = await Promise.all(Array.from({ length: 200 }, () => openSocket(server.port)));
    const [kept, ...dripping] = wires.slice(100);
    await kept.write('GET /healthz HTTP/1.1\r\n\r\n');
    for (const wire of [kept, ...dripping]) wire.write('GET / HTTP/1.1\r\nCookie: ');
    const drip = setInterval(() => {
      for (const wire of [kept, ...dripping]) wire.write('x');
    }, 100);
    t.after(() => clearInterval(drip));

    assert.equal(await upgradeStatus(server.wsUrl(ROOM)), 101);
    await waitFor(() => wires.some(({ socket }) => socket.closed));
    assert.ok(performance.now() - start >= 2000);
    await Promise.all(wires.map((wire) => wire.ended()));
    assert.equal(await refusals(server, 'request_timeout'), 199);
    await server.waitForLog(/--request-timeout/);
    await honest.gotEveryTick();
  });
});

describe('with few descriptors', { concurrency: true }, () => {
  it('the soft limit is raised to what --max-connections needs', async (t) => {
    const { server } = await serverWithDescriptors(t, '64:1024', ['--max-connections', 200]);
    assert.equal((await server.metrics()).carom_max_connections, 200);
    const url = server.wsUrl(ROOM);
    await Promise.all(Array.from({ length: 199 }, () => connect(url)));
    assert.equal(await upgradeStatus(url), 503);
  });

  it('the hard limit lowers --max-connections, and past that comes 503', async (t) => {
    const { server, honest } = await serverWithDescriptors(t, '128:128', ['--join-timeout', 100]);
    const most = (await server.metrics()).carom_max_connections;
    assert.ok(most > 50 && most < 128);
    await server.waitForLog(new RegExp(`--max-connections is ${most}, not 20000, .*ulimit`));
    for (let count = 1; count < most; count++) await connect(server.wsUrl(ROOM));
    assert.equal(await upgradeStatus(server.wsUrl(ROOM)), 503);
    assert.equal((await request(`${server.url}/healthz`)).status, 200);
    await honest.gotEveryTick();
  });

  it('silent sockets that fill them give way to a newcomer', async (t) => {
    const args = ['--request-timeout', 100];
    const { server, honest } = await serverWithDescriptors(t, '128:128', args);
    const wires = await Promise.all(Array.from({ length: 300 }, () => openSocket(server.port)));
    await waitFor(() => wires.filter(({ socket }) => socket.closed).length > 200);
    assert.ok(wires.some(({ received }) => received.startsWith('HTTP/1.1 503 ')));
    await waitFor(async () => (await upgradeStatus(server.wsUrl(ROOM))) === 101, 'a way in', {
      intervalMs: 100,
    });
    for (const { socket } of wires) socket.destroy();
    await honest.gotEveryTick();
  });

  it('having none at all gives 503, spins no core, and passes', async (t) => {
    const { server, honest } = await serverWithDescriptors(t, '256:256');
    const { pid } = server.process;
    async function allow(count) {
      const { code } = await runProcess('prlimit', ['--pid', pid, `--nofile=${count}:256`]);
      assert.equal(code, 0);
    }
    const open = readdirSync(`/proc/${pid}/fd`).map(Number);
    await allow(open.sort((a, b) => a - b).findLastIndex((number, index) => number === index) + 1);
    assert.match(await (await openSocket(server.port)).ended(), /^HTTP\/1.1 503 /);
    await server.waitForLog(/lack of descriptors; raise `ulimit -n`/);

    // Now not even the spare one helps, so the client stays in the kernel's queue.
    await allow(3);
    const waiting = await openSocket(server.port);
    await waiting.write('GET /healthz HTTP/1.0\r\n\r\n');
    await server.waitForLog(/cannot accept a connection: Too many open files/);
    await assertIdleWhile(server, () => honest.waitTicks(40));

    await allow(256);
    assert.match(await waiting.ended(), /^HTTP\/1.1 200 /);
    await waitForMetric(server, 'carom_connections', 1);
    await honest.gotEveryTick();
  });
});

describe('a client that does not read its answers', () => {
  it('is dropped, and does not keep the loop spinning', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--silence-timeout', 3]);
    const wire = await openSocket(server.port);
    wire.socket.pause();
    const nag = async () => {
      await wire.write('GET /core.wasm HTTP/1.1\r\n\r\n');
      return wire.socket.destroyed;
    };
    await assertIdleWhile(server, () => waitFor(nag, 'the connection to be reset'));
    await honest.gotEveryTick();
  });
});
