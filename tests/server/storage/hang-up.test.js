// SIGHUP to a server without TLS, which is what a terminal sends as it closes.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { runProcess, startProcess } from '../../support/process.js';
import { startRedis } from '../../support/redis.js';
import { CAROM, startServer, whenListening } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { serve } from './games.js';

const BOARD = { world: 'breakout', rate: 1 };

describe('SIGHUP', { concurrency: 4 }, () => {
  for (const place of ['on disk', 'in Redis']) {
    test(`saves a room that has just opened, ${place}`, async (t) => {
      const redis = place === 'in Redis' && (await startRedis());
      const args = redis ? ['--redis', redis.url, '--lease', 1] : ['--data', temporaryFolder()];
      const first = await startServer({ args });
      const { welcome } = await join(first.wsUrl('new'), BOARD);
      assert.deepEqual(await first.kill('SIGHUP'), { code: 0, signal: null });
      const second = await serve(t, args);
      if (redis) t.after(() => redis.stop());
      await join(second.wsUrl('new'), { token: welcome.token });
    });
  }

  test('from a terminal that is gone, with the output, saves too', async (t) => {
    const folder = temporaryFolder();
    const env = { SHELL: '/bin/sh', PROGRAM: CAROM, CAROM_DATA: folder };
    const command = 'exec "$PROGRAM" --port 0 --log-level warn';
    const terminal = await whenListening(
      startProcess('script', ['-qfc', command, '/dev/null'], { env }),
    );
    const { welcome } = await join(terminal.wsUrl('new'), BOARD);
    await terminal.kill('SIGKILL');
    await waitFor(async () => (await runProcess('flock', ['-n', folder, 'true'])).code === 0);
    assert.throws(() => readFileSync(joinPath(folder, 'carom.db-wal')), /ENOENT/);
    await join((await serve(t, ['--data', folder])).wsUrl('new'), { token: welcome.token });
  });

  test('under nohup changes nothing', async (t) => {
    const server = await whenListening(startProcess('nohup', [CAROM, '--port', 0]));
    t.after(() => server.stop());
    server.process.kill('SIGHUP');
    await join(server.wsUrl('on'), BOARD);
    assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
  });
});
