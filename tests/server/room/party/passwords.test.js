// Which spellings of a password open a party.

import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from '../../../support/folders.js';
import { serve } from '../../storage/games.js';
import { addGuest, hangUp, openParty, refusal } from './guests.js';

async function assertOpens(url, right, wrong) {
  for (const password of right) hangUp(await addGuest(url, { password }));
  for (const password of wrong)
    assert.equal((await refusal(url, { password })).code, 'bad_password', password);
}

test('a password is the same whatever a keyboard makes of it, and no other is', async (t) => {
  const server = await serve(t);
  const cases = [
    ['tiger', ['tiger', 'Tiger', 'TIGER ', 'ｔｉｇｅｒ'], ['tigers', 'tïger', ' ', '']],
    ['Red Fox', ['Red Fox', 'redfox', ' red\u00a0 fox'], ['red-fox', 'Red Fox'.padEnd(513)]],
    [`it's "us"--ok...`, ['It’s “us”—ok…', 'it‘s „us“–ok...'], ['its us ok']],
    ['café', ['Cafe\u0301'], ['cafe']],
    ['iki 42', ['İki ٤٢', 'iki ۴۲'], ['iki 43']],
    ['  ', ['  '], ['', ' ', undefined]],
  ];
  for (const [at, [password, right, wrong]] of cases.entries()) {
    const host = await openParty(server.wsUrl(`party-${at}`), { password });
    await assertOpens(host.url, right, wrong);
    hangUp(host);
  }
});

// Release 1.1.0 was stopped with two parties open: "capitals" and "small", with these passwords.
test('a password that 1.1.0 stored still opens its party', async (t) => {
  const data = temporaryFolder();
  const fixture = join(ROOT, 'tests/server/storage/fixtures/1.1.0/passwords.db');
  copyFileSync(fixture, join(data, 'carom.db'));
  const server = await serve(t, ['--data', data]);
  await assertOpens(server.wsUrl('capitals'), ['Tiger’s Den'], ['Tiger’s', '']);
  await assertOpens(server.wsUrl('small'), ['tiger', 'Tiger '], ['lion']);
});
