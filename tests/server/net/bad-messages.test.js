// What no well-made client sends on a WebSocket. Each gets its answer, and disturbs no one else.

import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import { encodeInput } from '../../proto/binary-stream.js';
import { startServer } from '../../support/server.js';
import { connect, join } from '../../support/socket.js';
import { BINARY, joinHonestly, ROOM, SANITIZED, waitForMetric } from '../honest-player.js';
import { closeFrame, frame, OPCODE, openSocket, openWebSocket, upgradeRequest } from './wire.js';

describe('beside an honest player', () => {
  let [server, honest, url] = [];
  before(async () => {
    server = await startServer({ binary: SANITIZED, args: ['--seat-grace', 0] });
    url = server.wsUrl(ROOM);
    honest = await joinHonestly(url);
  });
  afterEach(() => honest.gotEveryTick());
  after(() => server.stop());

  async function assertErrors(client, cases) {
    for (const [message, code] of cases) {
      client.send(message);
      const error = await client.next('error');
      assert.equal(error.code, code, `For ${message}: ${error.message}`);
      assert.ok(error.message.length > 10);
    }
  }

  it('a bad join gets its error, and the connection can still join', async () => {
    const client = await connect(url);
    const malformed = ['', '{', 'null', '[]', '7', '{}', '{"type":7}', '{"type":"dance"}'];
    malformed.push('{"type":"join"} x', '{"TYPE":"join"}', '['.repeat(4000));
    malformed.push('{"type":"join","name":7}', '{"type":"join","rate":61}');
    await assertErrors(client, [
      ...malformed.map((text) => [text, 'bad_message']),
      [{ type: 'join', world: 'circles' }, 'wrong_world'],
      [{ type: 'join', token: '0'.repeat(32) }, 'bad_token'],
      [{ type: 'input', move: 1 }, 'not_a_player'],
    ]);
    client.send({ type: 'join', role: 'spectator', unknown: [1, 2] });
    await client.next('welcome');
    await assertErrors(client, [[{ type: 'input', move: 1 }, 'not_a_player']]);
    await client.close();

    const opener = await connect(server.wsUrl('new'));
    await assertErrors(opener, [
      [{ type: 'join' }, 'no_such_room'],
      [{ type: 'join', world: 'chess' }, 'unknown_world'],
      ['{"type":"join","world":"circles","options":{"seats":1e999}}', 'bad_message'],
    ]);
    assert.equal((await server.metrics()).carom_rooms, 1);
    await opener.close();
  });

  it('a bad input gets bad_message, and changes nothing', async () => {
    const client = await join(url);
    client.send({ type: 'input', move: -1 });
    const members = ['"move":2', '"move":"1"', '"move":0.5', '"target":1e999', '"target":[]'];
    members.push('"touch":{"x":1}', '"touch":{"x":-1e999,"y":0}', '"launch":1', '"tick":1e999');
    await assertErrors(
      client,
      members.map((member) => [`{"type":"input",${member}}`, 'bad_message']),
    );
    const { tick } = client.latest('snapshot') ?? client.welcome;
    const { state } = await client.next('snapshot', (later) => later.tick > tick + 2);
    const { input } = state.players.find(({ player }) => player === client.welcome.player);
    assert.deepEqual([input.move, input.aiming, input.touching], [-1, false, false]);
    await client.close();
  });

  it('a bad binary message gets bad_message', async () => {
    const client = await join(url, {}, BINARY);
    const messages = [Buffer.alloc(0), Buffer.alloc(24, 0xff), encodeInput({ move: 5 })];
    messages.push(encodeInput({}).subarray(0, 23), encodeInput({ tick: 2n ** 64n - 1n }));
    await assertErrors(
      client,
      messages.map((message) => [message, 'bad_message']),
    );
    await client.close();
  });

  it('a full room says so, and can still be watched', async () => {
    const full = server.wsUrl('full');
    const owner = await join(full, { world: 'breakout', options: { seats: 1 } });
    const client = await connect(full);
    await assertErrors(client, [[{ type: 'join' }, 'room_full']]);
    client.send({ type: 'join', role: 'spectator' });
    await client.next('snapshot');
    await Promise.all([owner.close(), client.close()]);
  });

  it('no input moves a paddle faster than a held key does', async () => {
    async function fastestStep(room, inputs) {
      const client = await join(server.wsUrl(room), { world: 'breakout' });
      for (let round = 0; round < 10; round++) {
        for (const input of inputs) client.send({ type: 'input', ...input });
        await client.next('snapshot');
        await client.next('snapshot');
      }
      await client.close();
      const places = client.all('snapshot').map(({ tick, state }) => [tick, state.paddles[0].x]);
      const step = ([tick, x], index) => Math.abs(x - places[index][1]) / (tick - places[index][0]);
      return Math.max(...places.slice(1).map(step));
    }
    const [byKey, byFlood, byPointer, byBoth] = await Promise.all([
      fastestStep('key', [{ move: 1 }]),
      fastestStep('flood', Array(40).fill({ move: 1 })),
      fastestStep('pointer', [{ target: 1000 }]),
      fastestStep('both', [{ move: 1, target: 1000, touch: { x: 1000, y: 0 } }]),
    ]);
    assert.ok(byKey > 0 && byPointer > 0);
    assert.ok(byFlood <= byKey + 1e-9, `${byFlood} against ${byKey}`);
    assert.ok(byBoth <= Math.max(byKey, byPointer) + 1e-9, `${byBoth} against ${byPointer}`);
    assert.ok(byPointer <= byKey + 1e-9, `${byPointer} against ${byKey}`);
  });

  it('a message may come a byte to a fragment, with pings and empty ones between', async () => {
    const wire = await openWebSocket(server.port, ROOM);
    await wire.write(frame(OPCODE.text, '', { final: false }));
    for (const byte of Buffer.from('{"type":"join","name":"Zoë 🐟"}')) {
      await wire.write(frame(OPCODE.continuation, [byte], { final: false }));
      await wire.write(frame(OPCODE.ping, 'hello'));
    }
    await wire.write(frame(OPCODE.continuation, ''));
    await wire.waitFor(/"welcome"/);
    await wire.waitFor(/\x8a.hello/);
    await honest.next('roster', ({ players }) => players.some(({ name }) => name === 'Zoë 🐟'));
    wire.socket.destroy();
  });

  it('a join may come in the same packet as the upgrade', async () => {
    const wire = await openSocket(server.port);
    const upgrade = Buffer.from(upgradeRequest(`/ws/${ROOM.toUpperCase()}`));
    await wire.write(Buffer.concat([upgrade, frame(OPCODE.text, '{"type":"join"}')]));
    await wire.waitFor(/"room":"shared"/);
    wire.socket.destroy();
  });

  it('text that is not UTF-8 is closed with 1007', async () => {
    const [stray, overlong, surrogate, cutOff] = ['ff', 'c0af', 'eda080', 'f09f90'];
    for (const hex of [stray, overlong, surrogate, cutOff, 'f4908080']) {
      const client = await join(url);
      client.socket.send(Buffer.from(`22${hex}`, 'hex'), { binary: false });
      assert.equal((await client.waitForClose()).code, 1007, hex);
    }
  });

  it('a broken frame is closed with 1002, and nothing follows that', async () => {
    const frames = [frame(3, 'x'), frame(OPCODE.continuation, 'x'), frame(0x40 | OPCODE.text, 'x')];
    frames.push(frame(OPCODE.ping, 'x', { final: false }));
    for (const broken of frames) {
      const wire = await openWebSocket(server.port, ROOM);
      await wire.write(frame(OPCODE.text, '{"type":"join"}'));
      await wire.waitFor(/"snapshot"/);
      await wire.write(broken);
      await wire.waitFor(closeFrame(1002));
      await honest.waitTicks(3);
      wire.socket.end();
      assert.doesNotMatch((await wire.ended()).split(closeFrame(1002))[1], /snapshot|roster/);
    }
  });

  it('a close is echoed once, and a token used twice closes the older with 4000', async () => {
    const first = await join(url);
    const second = await join(url, { token: first.welcome.token });
    assert.equal((await first.waitForClose()).code, 4000);
    await second.next('snapshot');
    assert.equal((await second.close()).code, 1000);
  });

  it('every one of those connections is gone', () => waitForMetric(server, 'carom_connections', 1));
});
