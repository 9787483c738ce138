// The log tells of rooms, results, hosts and the operator.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import {
  addGuest,
  addGuests,
  CATCH,
  command,
  hangUp,
  openParty,
  pastCountdown,
  untimed,
} from '../room/party/guests.js';
import { from, order, serveWithAdmin, winGame } from './operator.js';

const AWKWARD = 'Zoë "a\\b" x=1';

test('as JSON, each room, result and act has a line, with no name and no id', async (t) => {
  const server = await serveWithAdmin(t, ['--log-format', 'json']);
  const game = await winGame(server, 'first', AWKWARD);
  const host = await openParty(server.wsUrl('class'), { rounds: [CATCH], title: 'Class 4' });
  const { guest } = (await addGuest(server.wsUrl('class'), { name: 'Ada' })).welcome;
  host.send({ type: 'command', command: 'pause' });
  host.send({ type: 'command', command: 'configure', options: { password: 'sesame' } });
  host.send({ type: 'command', command: 'rename', guest, name: `Bo\n${'\u0007'.repeat(500)}` });
  await host.next('party', ({ guests }) => guests[0]?.name === 'Bo');
  await order(server, `remove?room=class&guest=${guest}&name=Bo`);
  await order(server, 'close?room=class');
  await server.stop();

  const lines = server.logs.map((line) => JSON.parse(line));
  const events = (name) => lines.filter(({ event }) => event === name);
  assert.ok(lines.every(({ time, level }) => Date.parse(time) > 0 && level));
  assert.ok(lines.some(({ message }) => message === 'stopping on SIGTERM'));
  assert.deepEqual(
    events('room_opened').map(({ room, title }) => [room, title]),
    [
      ['first', undefined],
      ['class', 'Class 4'],
    ],
  );
  const [result] = events('result');
  assert.deepEqual([result.score, result.people], [game.score, 1]);
  assert.deepEqual(
    events('host').map(({ command }) => command),
    ['configure', 'rename'],
  );
  assert.deepEqual(
    events('operator').map(({ act, room, by }) => [act, room, by]),
    [
      ['remove', 'class', '127.0.0.1'],
      ['close', 'class', '127.0.0.1'],
    ],
  );
  assert.equal(events('room_closed').find(({ room }) => room === 'class').guests, 1);
  assert.doesNotMatch(server.logs.join(), new RegExp(`sesame|Zoë|Ada|Bo|${game.replay}`));
});

test('as text, a busy moment loses no room, and a title cannot pass for a fact', async (t) => {
  const server = await serveWithAdmin(t);
  const fields = { world: 'circles', role: 'spectator', rate: 1, options: { title: AWKWARD } };
  for (let n = 0; n < 40; n++)
    await (await join(server.wsUrl(`r${n}`), fields, from('192.0.2.1'))).close();
  const lines = (event) => server.logs.filter((line) => line.includes(` info ${event} `));
  await waitFor(() => lines('room_closed').length === 40);
  assert.equal(lines('room_opened').length, 40);
  assert.equal(
    lines('room_opened')[0].replace(/^\S+ /, ''),
    'info room_opened room=r0 world=circles title="Zoë \\"a\\\\b\\" x=1" address=192.0.2.1',
  );
});

test("a wall's result counts all its players, and not only the leaders", async (t) => {
  const server = await serveWithAdmin(t);
  const rounds = untimed({ world: 'breakout', mode: 'mural' });
  const host = await openParty(server.wsUrl('hall'), { rounds, auto: false });
  const guests = await addGuests(server.wsUrl('hall'), 40, { rate: 1 });
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await pastCountdown(host);
  await command(host, 'skip', {}, ({ phase }) => phase === 'results');
  assert.match(await server.waitForLog(/ result room=hall/), /people=40 bots=0/);
  hangUp(host, guests);
});
