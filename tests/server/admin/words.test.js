// --blocked-words, wherever a visitor can type something that others see.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { addGuest, CATCH, openParty, refusal } from '../room/party/guests.js';
import { getJson, serve } from '../storage/games.js';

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
    ['a', { world, name: 'Cut after all, to turnips' }, 'blocked_name'],
    ['a', { world, options: { title: 'BrusselsSprout!' } }, 'blocked_room'],
    ['a', { role: 'spectator', options: { hosted: true, title: 'ＴＵＲＮＩＰ' } }, 'blocked_room'],
    ['big-turn1p', { world }, 'blocked_room'],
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

test('ordinary names get in, whole, and the log counts the entries', async (t) => {
  const server = await serve(t, listOf('ass\nanal # a remark\nshit\ns&m\nASS\n'));
  await server.waitForLog(/--blocked-words .* has 4 entries/);
  const names = ['Lucas Smith', 'Ana Lopez', 'Harshita', 'Yasmin', 'The Tuesday night crew 🇩🇪'];
  const title = `Class 4B ${'🇩🇪'.repeat(28)}`; // one more flag passes 240 bytes
  const host = await openParty(server.wsUrl('class'), { rounds: [CATCH], title: `${title}🇩🇪` });
  for (const name of names) await addGuest(server.wsUrl('class'), { name });
  const party = await host.next('party', ({ guests }) => guests.length === names.length);
  assert.deepEqual([party.title, ...party.guests.map(({ name }) => name)], [title, ...names]);
  assert.equal((await refusal(server.wsUrl('class'), { name: 'sh1t' })).code, 'blocked_name');
});

test('the server picks a name that it allows among those that a page has made up', async (t) => {
  const server = await serve(t, listOf(LIST));
  const pick = async (among) => (await getJson(server, `api/allowed-room?among=${among}`)).room;
  assert.equal(await pick(`turnip-1,,${'x'.repeat(40)},leek-2,leek-3`), 'leek-2');
  assert.equal(await pick('turnip'), null);
  assert.equal((await fetch(`${server.url}/api/allowed-room`)).status, 400);
});

test('a host cannot give one either', async (t) => {
  const server = await serve(t, listOf(LIST));
  const host = await openParty(server.wsUrl('class'), { rounds: [CATCH], title: 'Class 4' });
  const { guest } = (await addGuest(server.wsUrl('class'), { name: 'Ada' })).welcome;
  host.send({ type: 'command', command: 'rename', guest, name: 'Turnip' });
  assert.match((await host.next('error')).message, /name holds a word/);
  host.send({ type: 'command', command: 'configure', options: { title: 't.u.r.n.i.p' } });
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
    [listOf('one\ntwo, three\n'), /line 2 seems to hold several entries/],
    [listOf('x\n'.repeat(600_000)), /larger than 1 MiB/],
  ]) {
    const run = await runProcess(CAROM, ['--port', 0, ...flags]);
    assert.equal(run.code, 1);
    assert.match(run.stderr, cause);
  }
});
