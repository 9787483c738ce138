// The real server, on a free port:
//
//     const server = await startServer({ args: ['--max-rooms', 2] });
//     t.after(() => server.stop());

import assert from 'node:assert/strict';
import { built } from './folders.js';
import { startProcess } from './process.js';
import { waitFor } from './wait.js';

/** The program under test. `CAROM=build/carom-sanitize` runs any test under the sanitizers. */
export const CAROM = process.env.CAROM ?? built('carom');

function parseMetrics(text) {
  const samples = [...text.matchAll(/^([^#\s].*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

/** Waits for the first line of a server that startProcess started, and adds its address to it. */
export async function whenListening(program, { host, ...options } = {}) {
  const started = () => program.output.length > 0 || program.exit;
  await waitFor(started, () => `the server to start:\n${program.report()}`, options);
  const address = program.output[0]?.match(/^listening on (https?):\/\/(\S+):(\d+)$/);
  assert.ok(address, `The server did not start:\n${program.report()}`);
  const [, scheme, announcedHost, port] = address;
  const url = `${scheme}://${host ?? announcedHost}:${port}`;

  let killed = false;
  const { kill } = program;
  return Object.assign(program, {
    url,
    port: Number(port),
    wsUrl: (room) => `${url.replace('http', 'ws')}/ws/${room}`,
    /** The samples of /metrics, by their name with its labels. */
    metrics: async () => parseMetrics(await (await fetch(`${url}/metrics`)).text()),
    kill(signal) {
      killed = true;
      return kill(signal);
    },
    /** Fails unless the server exits cleanly. It may be called twice, and after `kill`. */
    async stop() {
      if (killed) return;
      const exit = await kill('SIGTERM');
      assert.equal(exit.signal ?? exit.code, 0, `The server ended badly:\n${program.report()}`);
    },
  });
}

/** A `--port` among `args` is kept, which is how a test restarts a server at the same address. */
export function startServer({ args = [], binary = CAROM, ...options } = {}) {
  const port = args.includes('--port') ? [] : ['--port', 0];
  return whenListening(startProcess(binary, [...args, ...port], options));
}
