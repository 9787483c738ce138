import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { built, temporaryFolder } from '../support/folders.js';
import { startServer } from '../support/server.js';
import { succeed } from './command.js';
import { assertPlayable } from './play.js';

test('make install honours DESTDIR and PREFIX, and the copy serves from elsewhere', async (t) => {
  const stage = join(temporaryFolder(), 'a stage');
  const prefix = join(stage, 'opt/games');
  // Other tests are running these programs, so nothing may be rebuilt now.
  const settings = [
    '--old-file=all',
    '--old-file=sdk',
    `BUILD=${built('')}`,
    `DESTDIR=${stage}`,
    'PREFIX=/opt/games',
  ];
  await succeed('make', [...settings, 'install']);
  assert.ok(existsSync(join(prefix, 'share/doc/carom/docs/protocol.md')));
  assert.ok(existsSync(join(prefix, 'share/doc/carom/CHANGELOG.md')));

  const server = await startServer({ binary: join(prefix, 'bin/carom'), cwd: temporaryFolder() });
  t.after(() => server.stop());
  await assertPlayable(server);

  await succeed('make', [...settings, 'uninstall']);
  assert.equal(await succeed('find', [prefix, '-type', 'f']), '');
});
