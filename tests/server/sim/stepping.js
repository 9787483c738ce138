// `carom sim --step`, as a script drives it: a line in, a line out.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CAROM } from '../../support/server.js';

export function startStepping(...args) {
  const child = spawn(CAROM, ['sim', '--step', ...args], { stdio: ['pipe', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    /** A string goes as it is, and anything else as JSON. */
    async ask(line) {
      child.stdin.write(`${typeof line === 'string' ? line : JSON.stringify(line)}\n`);
      return JSON.parse((await lines.next()).value);
    },
    /** Resolves to the exit status. */
    async end() {
      child.stdin.end();
      return (await closed)[0];
    },
  };
}
