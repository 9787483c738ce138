// What earlier releases stored still opens. replay_fixtures_test.c plays their replays.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { ROOT } from '../../support/folders.js';
import { waitFor } from '../../support/wait.js';
import { from, see } from '../admin/operator.js';
import { refusal } from '../room/party/guests.js';
import { assertFirstRelease } from './first-release.js';
import { assertHolds, assertOpenRoom, assertParty } from './fixture-checks.js';
import { readRoute } from './games.js';
import { STORES } from './sites.js';

const FIXTURES = joinPath(ROOT, 'tests/server/storage/fixtures');
/** It had no parties, browser ids or bans, so its fixtures hold less. */
const FIRST_RELEASE = '1.0.0';

const read = (release, file) => readFileSync(joinPath(FIXTURES, release, file));

async function open(t, store, release) {
  const { start, redis } = await STORES[store](t, release);
  const expected = JSON.parse(read(release, store === 'Redis' ? 'redis.json' : 'expected.json'));
  return { server: await start(['--seat-grace', 600]), redis, expected };
}

async function assertBans(server, bans) {
  await waitFor(async () => (await see(server, 'bans')).bans.length > 0, 'the bans to be read');
  assertHolds((await see(server, 'bans')).bans, bans, 'bans');
  const error = await refusal(server.wsUrl('new'), { world: 'circles' }, from(bans[0].address));
  assert.equal(error.code, 'kicked');
}

async function assertWhole(t, { server, expected: { routes, bans, rooms, parties } }) {
  await t.test('the stored routes give the same answers', async () => {
    for (const [path, answer] of Object.entries(routes))
      assertHolds(await readRoute(server, path), answer, path);
  });
  await t.test('the ban holds', () => assertBans(server, bans));
  await Promise.all([
    ...Object.entries(rooms).map(([name, room]) =>
      t.test(`the players of the room "${name}" return`, () => assertOpenRoom(server, name, room)),
    ),
    ...Object.entries(parties).map(([name, party]) =>
      t.test(`the party "${name}" goes on to its podium`, () => assertParty(server, name, party)),
    ),
  ]);
}

test('the rooms of a stopped and a killed process of 1.1.0 are taken over unasked', async (t) => {
  const { server, redis, expected } = await open(t, 'Redis', '1.1.0');
  const count = Object.keys({ ...expected.rooms, ...expected.parties }).length;
  await waitFor(async () => (await server.metrics()).carom_cluster_rooms_taken_total === count);
  assert.equal(await redis.command('KEYS', 'carom:reserved:*'), '');
});

describe('stored data opens whole', { concurrency: 2 }, () => {
  for (const store of Object.keys(STORES)) {
    test(`from ${FIRST_RELEASE}, in ${store}`, async (t) => {
      const { server, expected } = await open(t, store, FIRST_RELEASE);
      const replay = expected.replay && Buffer.from(expected.replay, 'base64');
      await assertFirstRelease(server, expected, replay ?? read(FIRST_RELEASE, 'won.replay'));
    });

    for (const release of readdirSync(FIXTURES).filter((name) => name !== FIRST_RELEASE)) {
      test(`from ${release}, in ${store}`, { concurrency: true }, async (t) =>
        assertWhole(t, await open(t, store, release)),
      );
    }
  }
});
