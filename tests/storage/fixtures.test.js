// The databases that earlier releases wrote still open. replay_fixtures_test.c plays their replays.

import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { ROOT, temporaryFolder } from '../support/folders.js';
import { join } from '../support/socket.js';
import { download, getJson, serve, standstill } from './games.js';

const FIXTURES = joinPath(ROOT, 'tests/storage/fixtures');

/** Later releases may add keys. */
function assertHolds(actual, expected, path) {
  if (typeof expected !== 'object' || expected === null) {
    assert.equal(actual, expected, path);
    return;
  }
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, path);
  for (const [key, value] of Object.entries(expected))
    assertHolds(actual?.[key], value, `${path}.${key}`);
}

for (const name of readdirSync(FIXTURES)) {
  test(`the database of ${name} gives its scores, replays and rooms`, async (t) => {
    const read = (file) => readFileSync(joinPath(FIXTURES, name, file));
    const { scores, rooms } = JSON.parse(read('expected.json'));
    const folder = temporaryFolder();
    copyFileSync(joinPath(FIXTURES, name, 'carom.db'), joinPath(folder, 'carom.db'));
    const server = await serve(t, ['--data', folder]);

    assertHolds(await getJson(server, 'api/scores'), scores, 'scores');
    const { replay } = scores.boards[0].scores[0];
    assert.deepEqual((await download(server, replay)).file, read('won.replay'));

    const clients = {};
    for (const [room, { token, tick, state, ...welcome }] of Object.entries(rooms)) {
      const client = await join(server.wsUrl(room), { token, rate: 10 });
      const first = await client.next('snapshot');
      assertHolds(client.welcome, welcome, room);
      assert.ok(client.latest('roster').players.some((player) => player.name === 'Zoë'));
      assert.ok(first.tick > tick, room);
      if (state) assertHolds(standstill(first.state), state, room);
      clients[room] = client;
    }
    assert.equal((await clients.won.next('result')).replay, replay);
    await clients.unfinished.next('result');
    assert.equal((await getJson(server, 'api/replays')).total, 2);
  });
}
