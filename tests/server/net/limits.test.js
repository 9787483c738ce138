// Each limit at its bound and past it, beside an honest player who must not notice.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { connect, join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  ROOM,
  refusals,
  serverWithHonestPlayer,
  upgradeStatus,
  waitForMetric,
} from '../honest-player.js';
import { closeFrame, frame, OPCODE, openWebSocket, request } from './wire.js';

const from = (address) => ({ headers: { 'x-forwarded-for': address } });

function pingOfSize(bytes) {
  const empty = JSON.stringify({ type: 'ping', id: 1, padding: '' });
  return empty.replace('""', `"${'x'.repeat(bytes - empty.length)}"`);
}

async function errorOnJoin(url, fields, options) {
  const client = await connect(url, options);
  client.send({ type: 'join', ...fields });
  return (await client.next('error')).code;
}

describe('the limit on', { concurrency: 4 }, () => {
  for (const [bytes, args] of [
    [4096, []],
    [200, ['--max-message', 200]],
  ]) {
    it(`a message lets ${bytes} bytes in, and closes with 1009 for one more`, async (t) => {
      const { server, honest } = await serverWithHonestPlayer(t, args);
      const client = await join(server.wsUrl(ROOM));
      client.send(pingOfSize(bytes));
      await client.next('pong');
      client.send(pingOfSize(bytes + 1));
      assert.equal((await client.waitForClose()).code, 1009);
      assert.equal(client.all('pong').length, 1);
      await server.waitForLog(/warn 127\.0\.0\.1 .*--max-message$/);
      await honest.gotEveryTick();
    });
  }

  it('a message counts all its fragments, and does not wait for a huge frame', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t);
    const inHalves = (text) =>
      Buffer.concat([
        frame(OPCODE.text, text.slice(0, 2048), { final: false }),
        frame(OPCODE.continuation, text.slice(2048)),
      ]);
    const halves = await openWebSocket(server.port, ROOM);
    await halves.write(inHalves(pingOfSize(4096)));
    await halves.waitFor(/"pong"/);
    await halves.write(inHalves(pingOfSize(4097)));
    await halves.waitFor(closeFrame(1009));

    const huge = await openWebSocket(server.port, ROOM);
    await huge.write(frame(OPCODE.binary, 'x', { length: 2 ** 50 }));
    await huge.waitFor(closeFrame(1009));

    const endless = await openWebSocket(server.port, ROOM);
    const nothing = (opcode) => frame(opcode, '', { final: false });
    const continuations = Array(4096).fill(nothing(OPCODE.continuation));
    await endless.write(Buffer.concat([nothing(OPCODE.text), ...continuations]));
    await endless.waitFor(closeFrame(1009));

    assert.equal(await refusals(server, 'message_size'), 3);
    for (const { socket } of [halves, huge, endless]) socket.destroy();
    await honest.gotEveryTick();
  });

  it('messages lets a burst of 1,000 in, then gives rate_limited and 1008', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t);
    const client = await join(server.wsUrl(ROOM));
    const burst = (count) => {
      for (let id = 1; id <= count; id++) client.send({ type: 'ping', id });
    };
    burst(999);
    await client.next('pong', ({ id }) => id === 999);
    assert.equal(client.latest('error'), undefined);
    burst(10_000);
    assert.equal((await client.waitForClose()).code, 1008);
    assert.equal(client.latest('error').code, 'rate_limited');
    await server.waitForLog(/--max-message-rate/);
    await honest.gotEveryTick();
  });

  it('messages is exact, and lets a client go on at the rate', async (t) => {
    const limits = ['--max-message-burst', 5, '--max-message-rate', 1];
    const { server, honest } = await serverWithHonestPlayer(t, limits);
    const start = performance.now();
    const client = await connect(server.wsUrl(ROOM));
    for (let id = 1; id <= 5; id++) client.send({ type: 'ping', id });
    await client.next('pong', ({ id }) => id === 5);
    await honest.waitTicks(100);
    for (let id = 6; id <= 100; id++) client.send({ type: 'ping', id });
    assert.equal((await client.waitForClose()).code, 1008);
    const earned = client.all('pong').length - 5;
    assert.ok(earned >= 1 && earned <= (performance.now() - start) / 1000, `${earned} more came`);
    await honest.gotEveryTick();
  });

  it('the time to join spares whoever joins, and closes with 1008 after it', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--join-timeout', 2]);
    const start = performance.now();
    const [hesitant, mute] = [await connect(server.wsUrl(ROOM)), await connect(server.wsUrl(ROOM))];
    await honest.waitTicks(20);
    hesitant.send({ type: 'join' });
    assert.equal((await mute.waitForClose()).code, 1008);
    assert.ok(performance.now() - start >= 2000);
    await server.waitForLog(/--join-timeout/);
    await honest.gotEveryTick();
    assert.equal(hesitant.closed, undefined);
  });

  it('silence spares whoever answers pings, and drops the rest but keeps the seat', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--silence-timeout', 3]);
    const quiet = await join(server.wsUrl(ROOM), { role: 'spectator' });
    const start = performance.now();
    const silent = await join(server.wsUrl(ROOM), { name: 'Silent' }, { autoPong: false });
    assert.equal((await silent.waitForClose()).code, 1006);
    assert.ok(performance.now() - start >= 3000);
    await honest.next('roster', ({ players }) => players[1]?.connected === false);
    const back = await join(server.wsUrl(ROOM), { token: silent.welcome.token });
    assert.equal(back.welcome.player, silent.welcome.player);
    await server.waitForLog(/no sign of life within --silence-timeout/);
    await honest.gotEveryTick();
    assert.equal(quiet.closed, undefined);
  });

  it('a dropped seat frees it after --seat-grace', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--seat-grace', 0.5]);
    const client = await join(server.wsUrl(ROOM));
    await honest.next('roster', ({ players }) => players.length === 2);
    const start = performance.now();
    client.socket.terminate();
    await honest.next('roster', ({ players }) => players.length === 1);
    assert.ok(performance.now() - start >= 500);
    const { token } = client.welcome;
    assert.equal(await errorOnJoin(server.wsUrl(ROOM), { token }), 'bad_token');
    await honest.gotEveryTick();
  });

  it("an input's tick lets 120 ahead in, and gives bad_message for 121", async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t);
    const client = await join(server.wsUrl(ROOM));
    // A pong on either side tells the room's tick when the input came, if no tick fell between.
    let id = 0;
    async function isAccepted(lead) {
      for (;;) {
        const { tick } = client.latest('snapshot') ?? client.welcome;
        const errors = client.all('error').length;
        client.send({ type: 'ping', id: ++id });
        client.send({ type: 'input', tick: tick + lead });
        client.send({ type: 'ping', id: ++id });
        const pongs = [await client.next('pong'), await client.next('pong')];
        if (pongs.every(({ now }) => Math.floor(now) === tick && now > tick)) {
          return client.all('error').length === errors;
        }
      }
    }
    assert.equal(await isAccepted(120), true);
    assert.equal(await isAccepted(121), false);
    assert.equal(client.latest('error').code, 'bad_message');
    await server.waitForLog(/--max-input-lead/);
    await honest.gotEveryTick();
  });

  it('a name keeps 24 characters, and cuts the next whole', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t);
    await join(server.wsUrl(ROOM), { name: '🐟'.repeat(24) });
    assert.equal(await refusals(server, 'name_cut'), 0);
    await join(server.wsUrl(ROOM), { name: `\u202e\u0007${'é'.repeat(24)}🐟` });
    const { players } = await honest.next('roster', (roster) => roster.players.length === 3);
    assert.deepEqual(
      players.map(({ name }) => name),
      ['Honest', '🐟'.repeat(24), 'é'.repeat(24)],
    );
    await server.waitForLog(/--max-name/);
    await honest.gotEveryTick();
  });

  it('connections gives 503 past it, but the page and the metrics still answer', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--max-connections', 3]);
    await join(server.wsUrl(ROOM));
    const last = await join(server.wsUrl(ROOM));
    assert.equal(await upgradeStatus(server.wsUrl(ROOM)), 503);
    assert.equal((await request(server.url)).status, 200);
    assert.equal(await refusals(server, 'connections'), 1);
    await server.waitForLog(/warn 127\.0\.0\.1 was refused by --max-connections$/);

    await last.close();
    await waitForMetric(server, 'carom_connections', 2);
    assert.equal(await upgradeStatus(server.wsUrl(ROOM)), 101);
    await honest.gotEveryTick();
  });

  it('connections from one address gives 429 to it alone, and never to loopback', async (t) => {
    const limits = ['--max-connections-per-address', 2, '--trusted-proxy', '127.0.0.1'];
    const { server, honest } = await serverWithHonestPlayer(t, limits);
    const url = server.wsUrl(ROOM);
    const first = await join(url, {}, from('192.0.2.1'));
    await join(url, {}, from('192.0.2.1'));
    assert.equal(await upgradeStatus(url, from('192.0.2.1')), 429);
    await server.waitForLog(/192\.0\.2\.1 was refused by --max-connections-per-address/);
    await join(url, {}, from('192.0.2.2'));
    await join(url);
    await join(url);

    await first.close();
    await waitForMetric(server, 'carom_connections', 5);
    await join(url, {}, from('192.0.2.1'));

    await join(url, {}, from('2001:db8:0:1::1'));
    await join(url, {}, from('2001:db8:0:1::2'));
    assert.equal(await upgradeStatus(url, from('2001:db8:0:1:ffff::3')), 429);
    assert.equal(await upgradeStatus(url, from('2001:db8:0:2::1')), 101);
    await honest.gotEveryTick();
  });

  it('rooms from one address gives rate_limited to it alone', async (t) => {
    const limits = ['--max-rooms-per-address', 2, '--trusted-proxy', '127.0.0.1'];
    const { server, honest } = await serverWithHonestPlayer(t, limits);
    const [fields, address] = [{ world: 'circles' }, from('192.0.2.1')];
    await join(server.wsUrl('one'), fields, address);
    await join(server.wsUrl('two'), fields, address);
    assert.equal(await errorOnJoin(server.wsUrl('three'), fields, address), 'rate_limited');
    await server.waitForLog(/192\.0\.2\.1 .*--max-rooms-per-address/);
    await join(server.wsUrl(ROOM), {}, address);
    await join(server.wsUrl('three'), fields, from('192.0.2.2'));
    for (const room of ['four', 'five']) await join(server.wsUrl(room), fields);
    await honest.gotEveryTick();
  });

  it('rooms gives server_full until one ends, and leaves the others open', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--max-rooms', 2]);
    const second = await join(server.wsUrl('second'), { world: 'circles' });
    assert.equal(await errorOnJoin(server.wsUrl('third'), { world: 'circles' }), 'server_full');
    await server.waitForLog(/--max-rooms$/);
    await join(server.wsUrl(ROOM));

    second.send({ type: 'leave' });
    await second.close();
    await waitForMetric(server, 'carom_rooms', 1);
    await join(server.wsUrl('third'), { world: 'circles' });
    await honest.gotEveryTick();
  });

  it('idleness gives a seat in a full room away after --idle-timeout', async (t) => {
    const { server, honest } = await serverWithHonestPlayer(t, ['--idle-timeout', 2]);
    const url = server.wsUrl('small');
    const idler = await join(url, { world: 'circles', options: { seats: 1 } });
    const newcomer = await connect(url);
    await waitFor(
      () => newcomer.latest('welcome') ?? newcomer.send({ type: 'join' }),
      'a seat for the newcomer',
      { intervalMs: 100 },
    );
    assert.ok(newcomer.latest('welcome').tick >= 60, 'The seat went too soon');
    assert.equal((await idler.next('welcome')).reason, 'idle');
    await honest.gotEveryTick();
  });
});
