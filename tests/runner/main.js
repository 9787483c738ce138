// Runs the given test files of any kind, one for each core, and ends with the count of their tests.
// Only a failing file's output is shown, unless --verbose is given.

import { spawn, spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { judge, suiteFor } from './suites.js';

const { values: flags, positionals: files } = parseArgs({
  options: { 'build-failed': { type: 'boolean' }, verbose: { type: 'boolean' } },
  allowPositionals: true,
});

/** Only a file that hangs takes this long. The checks that are run with --verbose have their own. */
const FILE_TIMEOUT_MS = 10 * 60_000;

/** A Node test that fails often leaves a socket open, and then its file never ends. */
const SILENCE_AFTER_FAILURE_MS = 90_000;

/** After a failed build, the program that lies there may be an older one. */
function isBuilt(program) {
  if (!program || !flags['build-failed']) return true;
  const build = process.env.BUILD ?? 'build';
  return spawnSync('make', ['--question', `BUILD=${build}`, join(build, program)]).status === 0;
}

function execute({ command: [program, ...args], env }) {
  const child = spawn(program, args, {
    env: { ...process.env, NODE_TEST_CONTEXT: undefined, FORCE_COLOR: '0', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    signal: flags.verbose ? undefined : AbortSignal.timeout(FILE_TIMEOUT_MS),
  });
  let output = '';
  let watchdog;
  const take = (text) => {
    output += text;
    if (flags.verbose) process.stdout.write(text);
    else if (text.includes('✖')) {
      watchdog ??= setTimeout(() => child.kill(), SILENCE_AFTER_FAILURE_MS).unref();
    }
    watchdog?.refresh();
  };
  child.stdout.setEncoding('utf8').on('data', take);
  child.stderr.setEncoding('utf8').on('data', take);
  child.on('error', (error) => take(`${error.message}\n`));
  return new Promise((resolve) => {
    child.on('close', (code, signal) => resolve({ output, status: signal ?? code }));
  });
}

function describe({ passed, failed, skipped }) {
  return `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
}

async function runFile(file) {
  const start = performance.now();
  const suite = suiteFor(file);
  const { output, status } = isBuilt(suite.program)
    ? await execute(suite)
    : { output: '', status: 'not built' };
  const count = judge(suite, output, status === 0);
  const seconds = ((performance.now() - start) / 1000).toFixed(1).padStart(5);
  if (count.failed > 0 && !flags.verbose) console.log(`---- ${file} (${status})\n${output}----`);
  console.log(`  ${count.failed > 0 ? 'FAIL' : 'ok  '} ${seconds} s  ${file}: ${describe(count)}`);
  return count;
}

const total = { passed: 0, failed: flags['build-failed'] ? 1 : 0, skipped: 0 };
const failures = flags['build-failed'] ? ['the build'] : [];
const waiting = [...files];

async function work() {
  for (let file = waiting.shift(); file; file = waiting.shift()) {
    const count = await runFile(file);
    for (const key of Object.keys(total)) total[key] += count[key];
    if (count.failed > 0) failures.push(file);
  }
}

await Promise.all(Array.from({ length: Number(process.env.JOBS) || availableParallelism() }, work));
if (failures.length > 0) console.log(`Failed: ${failures.join(', ')}`);
console.log(describe(total));
process.exitCode = total.failed === 0 && total.passed > 0 ? 0 : 1;
