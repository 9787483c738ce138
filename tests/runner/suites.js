// For each kind of test file: the command that runs it, and how its output is counted.

import { basename } from 'node:path';
import { built } from '../support/folders.js';

function occurrences(text, pattern) {
  return [...text.matchAll(pattern)].length;
}

/** cmocka announces how many tests it has, so those that a crash cut off are counted too. */
function countCmocka(output) {
  const plans = [...output.matchAll(/^1\.\.(\d+)$/gm)];
  const planned = plans.reduce((sum, [, tests]) => sum + Number(tests), 0);
  const skipped = occurrences(output, /^(not )?ok \d+ # SKIP/gm);
  const passed = occurrences(output, /^ok \d+ - /gm);
  return { passed, failed: planned - passed - skipped, skipped };
}

function countNode(output) {
  const total = (name) => Number(output.match(new RegExp(`^ℹ ${name} (\\d+)$`, 'm'))?.[1] ?? 0);
  return {
    passed: total('pass'),
    failed: total('fail') + total('cancelled'),
    skipped: total('skipped') + total('todo'),
  };
}

function countFuzz(output) {
  return { passed: occurrences(output, /^Done \d+ runs/gm), failed: 0, skipped: 0 };
}

/** `program` is what make builds for the file, if anything. */
export function suiteFor(file) {
  if (file.endsWith('.js')) {
    return { command: [process.execPath, '--test-reporter=spec', file], count: countNode };
  }
  const program = file.replace(/\.c$/, '');
  if (file.endsWith('_fuzz.c')) {
    const command = ['tests/fuzz/run', 'sample', basename(file, '_fuzz.c')];
    return { program, command, count: countFuzz };
  }
  const env = { CMOCKA_MESSAGE_OUTPUT: 'TAP' };
  return { program, command: [built(program)], env, count: countCmocka };
}

/** A file that ends badly, or that holds no test, has failed whatever it printed. */
export function judge(suite, output, exitedCleanly) {
  const count = suite.count(output);
  const empty = count.passed + count.skipped === 0;
  if (count.failed <= 0) count.failed = !exitedCleanly || empty ? 1 : 0;
  return count;
}
