// What an operator sees: the metrics and the log.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, it } from 'node:test';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  ROOM,
  serverFor,
  serverWithHonestPlayer,
  upgradeStatus,
  waitForMetric,
} from '../honest-player.js';
import { request } from '../net/wire.js';

const LINE = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z (error|warn|info|debug) \S.*$/;

describe('the metrics', { concurrency: true }, () => {
  it('pass promtool, name no room, and are each in the manual', async (t) => {
    const { server } = await serverWithHonestPlayer(t, ['--data', temporaryFolder()]);
    const { text, headers } = await request(`${server.url}/metrics`);
    assert.match(headers['content-type'], /^text\/plain; version=0\.0\.4/);
    execFileSync('promtool', ['check', 'metrics'], { input: text });
    assert.ok(!text.includes(ROOM));

    const manual = readFileSync(joinPath(ROOT, 'docs/hosting.md'), 'utf8');
    const names = [...text.matchAll(/^# TYPE (\S+)|reason="(\w+)"/gm)].map((m) => m[1] ?? m[2]);
    assert.deepEqual(
      names.filter((name) => !name.startsWith('carom_storage_') && !manual.includes(`\`${name}`)),
      [],
    );
  });

  it('count what happens, and return to zero', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--seat-grace', 0]);
    const spectator = await join(server.wsUrl(ROOM), { role: 'spectator' });
    const other = await join(server.wsUrl('other'), { world: 'breakout', options: { bots: 3 } });
    const before = await server.metrics();
    const inputs = [{ type: 'input', tick: 1 }, { type: 'input' }];
    for (const input of inputs) honest.send(input);
    await waitForMetric(server, 'carom_inputs_total', 2);
    await honest.waitTicks(20);

    const now = await server.metrics();
    const gauges = ['connections', 'rooms', 'players', 'spectators', 'bots'];
    const levels = (metrics) => gauges.map((name) => metrics[`carom_${name}`]);
    const grown = (name) => now[`carom_${name}`] - before[`carom_${name}`];
    assert.deepEqual(levels(now), [3, 2, 2, 1, 3]);
    assert.equal(now.carom_opened_connections_total, 3);
    assert.equal(now.carom_late_inputs_total, 1);
    assert.equal(
      grown('received_bytes_total'),
      inputs.map((i) => JSON.stringify(i)).join('').length,
    );
    assert.ok(grown('ticks_total') >= 15 && grown('snapshot_messages_total') >= 15);
    assert.ok(grown('sent_bytes_total') > 10 * JSON.stringify(other.latest('snapshot')).length);
    assert.equal(now.carom_tick_duration_seconds_count, now.carom_ticks_total);
    assert.ok(now['carom_tick_duration_seconds_bucket{le="1"}'] > 0);

    await Promise.all([honest, spectator, other].map((client) => client.close()));
    await waitFor(async () => levels(await server.metrics()).every((level) => level === 0));
  });
});

describe('the log', { concurrency: true }, () => {
  it("keeps a stranger's text on its line, and holds no token", async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--log-level', 'debug']);
    await request(server.url, { path: '/a%1b%5b2J%ff%e2%80%ae%c2%85%25n%c3%a9' });
    await server.waitForLog(/asks for \/a\\x1b\[2J\\xff\\u202e\\u0085%né$/);
    await request(server.url, { path: `/${'%01'.repeat(1500)}` });
    await join(server.wsUrl(ROOM), { token: honest.welcome.token });
    await server.stop();
    for (const line of server.logs) {
      assert.match(line, LINE);
      assert.ok(line.length < 2048 && !line.includes(honest.welcome.token));
    }
  });

  it('takes twenty lines of a flood, and still tells of something else', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t);
    const start = performance.now();
    const origin = 'https://foreign.example';
    for (let count = 0; count < 200; count++) await upgradeStatus(server.wsUrl(ROOM), { origin });
    (await join(server.wsUrl(ROOM))).send('x'.repeat(5000));
    await server.waitForLog(/--max-message/);

    const written = server.logs.filter((line) => line.includes(origin)).length;
    assert.ok(written >= 20 && written <= 20 + (performance.now() - start) / 10_000, `${written}`);
    assert.equal((await server.metrics()).carom_dropped_log_lines_total, 200 - written);
    await honest.gotEveryTick();
  });

  it('does not stop the game when nobody reads it, and says what it left out', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--log-level', 'debug']);
    server.process.stderr.pause();
    await waitFor(async () => {
      for (let count = 0; count < 20; count++) await request(`${server.url}/${'x'.repeat(900)}`);
      return (await server.metrics()).carom_dropped_log_lines_total > 0;
    });
    await honest.gotEveryTick();
    server.process.stderr.resume();
    const tally = / \(and \d+ more like it\)$/;
    await waitFor(async () => (await server.metrics()) && server.logs.some((l) => tally.test(l)));
  });

  it('is silent below its level', async (t) => {
    const server = await serverFor(t, ['--log-level', 'ERROR']);
    await upgradeStatus(server.wsUrl(ROOM), { origin: 'null' });
    await server.stop();
    assert.deepEqual(server.logs, []);
  });
});
