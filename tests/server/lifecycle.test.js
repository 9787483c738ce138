// Starting, idling, being frozen and stopping.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../support/ports.js';
import { runProcess, startProcess } from '../support/process.js';
import { CAROM, startServer, whenListening } from '../support/server.js';
import { connect, join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { joinHonestly, ROOM, SANITIZED, serverFor, waitForMetric } from './honest-player.js';
import { activityOf, closeFrame, openSocket, openWebSocket, request } from './net/wire.js';

const AS_PROCESS_ONE = ['--user', '--map-root-user', '--pid', '--fork', '--kill-child'];
const hasNamespaces = (await runProcess('unshare', [...AS_PROCESS_ONE, 'true'])).code === 0;

/** Clients of every kind, of which some will never answer a close frame. */
async function gatherCrowd(server) {
  const url = server.wsUrl(ROOM);
  const polite = [await joinHonestly(url), await connect(url)];
  const spectators = Array.from({ length: 50 }, () => join(url, { role: 'spectator', rate: 1 }));
  polite.push(...(await Promise.all(spectators)));
  const rude = await openWebSocket(server.port, ROOM);
  await (await openSocket(server.port)).write('GET / HT');
  return async () => {
    for (const client of polite) assert.equal((await client.waitForClose()).code, 1001);
    assert.match(await rude.ended(), closeFrame(1001));
  };
}

describe('a signal', () => {
  for (const signal of ['SIGTERM', 'SIGINT']) {
    it(`${signal} closes all with 1001, and the server exits with 0`, async () => {
      const server = await startServer({ binary: SANITIZED });
      const assertAllClosed = await gatherCrowd(server);
      assert.deepEqual(await server.kill(signal), { code: 0, signal: null }, server.report());
      await assertAllClosed();
    });
  }

  const skip = !hasNamespaces && 'this system allows no user namespaces';
  it('stops the server within 2 s as process 1, too', { skip }, async () => {
    const wrapper = startProcess('unshare', [...AS_PROCESS_ONE, CAROM, '--port', 0]);
    const server = await whenListening(wrapper);
    const { pid: parent } = wrapper.process;
    const pid = Number(readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8'));
    assert.match(readFileSync(`/proc/${pid}/status`, 'utf8'), /^NSpid:.*\t1$/m);
    const assertAllClosed = await gatherCrowd(server);

    const start = performance.now();
    process.kill(pid, 'SIGTERM');
    assert.deepEqual(await wrapper.ended(), { code: 0, signal: null });
    assert.ok(performance.now() - start < 2000);
    await assertAllClosed();
  });
});

describe('a server', { concurrency: true }, () => {
  it('says where it listens, and how to let others in', async (t) => {
    const server = await serverFor(t);
    assert.equal(server.output[0], `listening on http://127.0.0.1:${server.port}`);
    await waitFor(() => server.output.join(' ').includes('--host 0.0.0.0'));
  });

  it('refuses a taken port or a foreign address, and says what to do', async (t) => {
    const { port } = await serverFor(t);
    for (const [args, message] of [
      [['--port', port], `127.0.0.1:${port}: Address already in use; .* another with --port$`],
      [['--host', '192.0.2.1'], '192.0.2.1:8080: .*; give --host an address of this machine'],
      [['--levels', 'missing'], 'cannot read --levels missing: No such file'],
      [['--port', 0, '--data', '/dev/null/data'], '/dev/null/data'],
    ]) {
      const { code, stdout, stderr } = await runProcess(SANITIZED, args);
      assert.match(stderr, new RegExp(message));
      assert.deepEqual([code, stdout], [1, ''], stderr);
      assert.doesNotMatch(stderr, /Sanitizer/);
    }
  });

  it('can be started again on its port at once', async (t) => {
    const first = await startServer();
    await joinHonestly(first.wsUrl(ROOM));
    await first.stop();
    const second = await serverFor(t, ['--port', first.port]);
    assert.equal((await request(`${second.url}/healthz`)).text, 'ok\n');
  });

  it('does not wake while it has no rooms', async (t) => {
    const server = await startServer({ args: ['--seat-grace', 0] });
    t.after(() => server.stop());
    await (await joinHonestly(server.wsUrl(ROOM))).close();
    await waitForMetric(server, 'carom_rooms', 0);
    await waitFor(async () => {
      const before = activityOf(server.process.pid);
      await sleep(1100);
      const { sleeps, cpuMs } = activityOf(server.process.pid);
      return sleeps === before.sleeps && cpuMs === before.cpuMs;
    }, 'a second without a wake-up');
  });

  it('ticks no faster than 60 Hz, and makes up none of the ticks of a freeze', async (t) => {
    const server = await serverFor(t);
    const start = performance.now();
    const honest = await joinHonestly(server.wsUrl(ROOM));
    server.process.kill('SIGSTOP');
    await sleep(1500);
    server.process.kill('SIGCONT');
    await honest.waitTicks(60);
    const awakeMs = performance.now() - start - 1500;
    assert.ok(honest.tick() <= awakeMs * 0.06 + 15, `${honest.tick()} ticks in ${awakeMs} ms`);
    await honest.gotEveryTick();
  });

  it('that is not ready has its reason repeated by `carom health`', async (t) => {
    const stopping = createServer((_, response) => response.writeHead(503).end('stopping\n'));
    await once(stopping.listen(0, '127.0.0.1'), 'listening');
    t.after(() => stopping.close());
    const url = `http://127.0.0.1:${stopping.address().port}`;
    const { code, stderr } = await runProcess(CAROM, ['health', url]);
    assert.match(stderr, /is not ready: 503 stopping$/);
    assert.equal(code, 1);
  });

  it('answers `carom health`, which fails where there is none', async (t) => {
    const server = await serverFor(t);
    const health = (args, env) => runProcess(CAROM, ['health', ...args], { env });
    for (const path of ['', '/', '/healthz', '/?room=lunch']) {
      assert.equal((await health([server.url + path])).code, 0, path);
    }
    const closed = await freePort();
    const env = { CAROM_HOST: '0.0.0.0', CAROM_PORT: server.port };
    assert.equal((await health([], { ...env, http_proxy: `127.0.0.1:${closed}` })).code, 0);

    const absent = await health([`http://127.0.0.1:${closed}`]);
    assert.match(absent.stderr, /no answer from 127\.0\.0\.1:\d+ .*is a server running there/);
    const misplaced = await health([`${server.url}/elsewhere/`]);
    assert.match(misplaced.stderr, /is not ready: 404/);
    assert.deepEqual([absent.code, misplaced.code, (await health(['lunch'])).code], [1, 1, 2]);
  });
});
