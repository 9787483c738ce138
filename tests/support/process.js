// Child processes whose output is kept, and which never outlive the test that started them.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT } from './folders.js';
import { waitFor } from './wait.js';

const running = new Set();
let started = 0;

process.prependListener('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** Every CAROM_* variable is a flag, so one left in the developer's shell would change the tests. */
function environmentWith(additions) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(CAROM_|PORT$)/.test(name));
  // Nor may a server find the data of an earlier one that had the same port.
  const XDG_STATE_HOME = `${process.env.XDG_STATE_HOME}/${++started}`;
  return { ...Object.fromEntries(inherited), XDG_STATE_HOME, ...additions };
}

function collectLines(stream) {
  const lines = [];
  createInterface({ input: stream }).on('line', (line) => lines.push(line));
  // A child that a failed test leaves behind must not keep Node from exiting.
  stream.unref();
  return lines;
}

/**
 * Starts a program. `output` and `logs` are the lines of its stdout and stderr so far, and `exit`
 * becomes `{ code, signal }` once it has ended and both are complete.
 */
export function startProcess(command, args = [], { env = {}, cwd = ROOT } = {}) {
  const child = spawn(command, args.map(String), {
    cwd,
    env: environmentWith(env),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  child.unref();
  running.add(child);

  const program = {
    process: child,
    output: collectLines(child.stdout),
    logs: collectLines(child.stderr),
    exit: undefined,
    /** What it has said lately, for a failure's message. */
    report: () => [...program.output.slice(-20), ...program.logs.slice(-60)].join('\n'),
    ended: (options) =>
      waitFor(
        () => program.exit,
        () => `${command} to end:\n${program.report()}`,
        options,
      ),
    /** Ends it with a signal, and resolves to its `exit`. */
    kill(signal = 'SIGKILL') {
      child.kill(signal);
      return program.ended();
    },
    /** Resolves to the first line of stderr that matches. */
    waitForLog: (pattern) =>
      waitFor(
        () => program.logs.find((line) => pattern.test(line)),
        () => `a log line like ${pattern} among:\n${program.report()}`,
      ),
  };
  child.on('error', (error) => program.logs.push(error.message));
  child.on('close', (code, signal) => {
    running.delete(child);
    program.exit = { code, signal };
  });
  return program;
}

/** Runs a program to its end, and resolves to `{ code, signal, stdout, stderr }`. */
export async function runProcess(command, args = [], { timeoutMs, ...options } = {}) {
  const program = startProcess(command, args, options);
  const exit = await program.ended({ timeoutMs });
  return { ...exit, stdout: program.output.join('\n'), stderr: program.logs.join('\n') };
}
