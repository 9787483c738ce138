// --blocked-words, wherever a visitor can type something that others see.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { addGuest, CATCH, openParty, refusal } from '../party/guests.js';
import { serve } from '../storage/games.js';
import { temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { CAROM } from '../support/server.js';
import { join } from '../support/socket.js';

function listOf(content) {
  const path = joinPath(temporaryFolder(), 'words.txt');
  writeFileSync(path, content);
  return ['--blocked-words', path];
}

const LIST = '\ufeff# vegetables\r\nTurnip\r\n\r\nbrussels sprout\r\n';

test("a name, a title and a room's name may hold no blocked word", async (t) => {
  const server = await serve(t, listOf(LIST));
  const world = 'circles';
  for (const [room, fields, code] of [
    ['a', { world, name: 'Mr T u R n I p' }, 'blocked_name'],
    ['a', { world, options: { title: 'BrusselsSprouts!' } }, 'blocked_room'],
    ['a', { role: 'spectator', options: { hosted: true, title: 'ＴＵＲＮＩＰ' } }, 'blocked_room'],
    ['tur-nip', { world }, 'blocked_room'],
  ]) {
    const error = await refusal(server.wsUrl(room), fields);
    assert.equal(error.code, code, JSON.stringify(fields));
    assert.match(error.message, /word that this server does not allow/);
  }

  const ada = await join(server.wsUrl('a'), { world, name: 'Vegetables', rate: 1 });
  ada.send({ type: 'join', name: 'turnip' });
  assert.equal((await ada.next('error')).code, 'blocked_name');
  const bob = await join(server.wsUrl('a'), { name: 'Bob', rate: 1 });
  const { players } = await bob.next('roster', (roster) => roster.players.length === 2);
  assert.equal(players[0].name, 'Vegetables');
});

test('a host cannot give one either', async (t) => {
  const server = await serve(t, listOf(LIST));
  const host = await openParty(server.wsUrl('class'), { rounds: [CATCH], title: 'Class 4' });
  const { guest } = (await addGuest(server.wsUrl('class'), { name: 'Ada' })).welcome;
  host.send({ type: 'command', command: 'rename', guest, name: 'Turnip' });
  assert.match((await host.next('error')).message, /name holds a word/);
  host.send({ type: 'command', command: 'configure', options: { title: 'turn.ip' } });
  assert.match((await host.next('error')).message, /title holds a word/);
  host.send({ type: 'command', command: 'lock' });
  const party = await host.next('party', ({ locked }) => locked);
  assert.deepEqual([party.title, party.guests[0].name], ['Class 4', 'Ada']);
});

test('a list that cannot be read stops the start, with the cause', async () => {
  for (const [flags, cause] of [
    [['--blocked-words', joinPath(temporaryFolder(), 'absent')], /absent: No such file/],
    [['--blocked-words', temporaryFolder()], /Is a directory/],
    [listOf(Buffer.from('one\r\nr\xfcbe\r\n', 'latin1')), /line 2 is not UTF-8/],
    [listOf('x\n'.repeat(600_000)), /larger than 1 MiB/],
  ]) {
    const run = await runProcess(CAROM, ['--port', 0, ...flags]);
    assert.equal(run.code, 1);
    assert.match(run.stderr, cause);
  }
});
