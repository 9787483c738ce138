// A real redis-server of the test's own, on a free loopback port:
//
//     const redis = await startRedis({ password: 'open sesame' });
//     t.after(() => redis.stop());
//     const server = await startServer({ args: ['--redis', redis.url] });

import assert from 'node:assert/strict';
import { temporaryFolder } from './folders.js';
import { freePort } from './ports.js';
import { runProcess, startProcess } from './process.js';
import { waitFor } from './wait.js';

/** With `persistent`, what it held is there again after `stop` and `start`. */
export async function startRedis({ password, persistent = false } = {}) {
  const port = await freePort();
  const credentials = password ? `:${encodeURIComponent(password)}@` : '';
  let folder = temporaryFolder();
  let program;

  const redis = {
    port,
    url: `redis://${credentials}127.0.0.1:${port}`,

    /** Starts it again on the same port. `empty` has it forget what it held. */
    async start({ empty = false } = {}) {
      if (empty) folder = temporaryFolder();
      program = startProcess('redis-server', [
        ...['--bind', '127.0.0.1', '--port', port, '--dir', folder, '--save', ''],
        ...['--appendonly', persistent ? 'yes' : 'no'],
        ...(password ? ['--requirepass', password] : []),
      ]);
      const ready = () => program.output.some((line) => /ready to accept/i.test(line));
      await waitFor(() => ready() || program.exit, 'redis-server to start');
      assert.ok(ready(), `redis-server did not start:\n${program.report()}`);
    },

    /** It may be called twice, and while frozen. */
    stop(signal = 'SIGTERM') {
      redis.thaw();
      return program.kill(signal);
    },

    /** Its connections stay open, and nothing answers. */
    freeze: () => program.process.kill('SIGSTOP'),
    thaw: () => program.process.kill('SIGCONT'),

    /** Resolves to the reply as redis-cli prints it: an array has a line for each element. */
    async command(...words) {
      const env = password ? { REDISCLI_AUTH: password } : {};
      const { code, stdout, stderr } = await runProcess('redis-cli', ['-p', port, ...words], {
        env,
      });
      assert.equal(code, 0, stderr);
      return stdout;
    },
  };
  await redis.start();
  return redis;
}
