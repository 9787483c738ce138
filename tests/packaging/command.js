import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/folders.js';
import { runProcess } from '../support/process.js';

/** Installing and compiling take minutes, and on a slow mirror many. */
export const BUILD_PATIENCE = { timeoutMs: 45 * 60_000 };

/** Runs a command that must succeed, and resolves to its stdout. */
export async function succeed(command, args, options = {}) {
  const result = await runProcess(command, args, { ...BUILD_PATIENCE, ...options });
  const said = `${result.stdout.slice(-20_000)}\n${result.stderr.slice(-8000)}`;
  assert.equal(result.code, 0, `${command} ${args.join(' ')} failed:\n${said}`);
  return result.stdout;
}

/** Copies the files that git knows or would add, and resolves to `folder`. */
export async function copyCheckout(folder) {
  const files = await succeed('git', ['ls-files', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\n').filter((file) => existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  return folder;
}
