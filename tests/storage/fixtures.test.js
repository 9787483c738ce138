// What earlier releases stored still opens. replay_fixtures_test.c plays their replays.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { ROOT, temporaryFolder } from '../support/folders.js';
import { startRedis } from '../support/redis.js';
import { serve } from './games.js';
import { assertStocked } from './stock.js';

const FIXTURES = joinPath(ROOT, 'tests/storage/fixtures');

for (const name of readdirSync(FIXTURES)) {
  const read = (file) => readFileSync(joinPath(FIXTURES, name, file));

  describe(`the scores, replays and rooms of ${name}`, () => {
    test('are in its database', async (t) => {
      const folder = temporaryFolder();
      copyFileSync(joinPath(FIXTURES, name, 'carom.db'), joinPath(folder, 'carom.db'));
      const server = await serve(t, ['--data', folder]);
      await assertStocked(server, JSON.parse(read('expected.json')), read('won.replay'));
    });

    test('are in its Redis keys', async (t) => {
      const redis = await startRedis();
      execFileSync('redis-cli', ['-p', `${redis.port}`, '--pipe'], { input: read('redis.aof') });
      // These are times, which must have passed whatever this machine's clock says.
      await redis.command('DEL', 'carom:processes');
      const server = await serve(t, ['--redis', redis.url]);
      t.after(() => redis.stop());
      const expected = JSON.parse(read('redis.json'));
      await assertStocked(server, expected, Buffer.from(expected.replay, 'base64'));
    });
  });
}
