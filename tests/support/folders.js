// Where the checkout and its programs are, and scratch folders that clean up after themselves.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The path of something that make has built, such as `built('carom-bot')`. */
export function built(name) {
  return resolve(ROOT, process.env.BUILD ?? 'build', name);
}

const folders = [];

process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** A new empty folder, which is removed when the test file ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'carom-test-'));
  folders.push(folder);
  return folder;
}

// A server with a fixed port keeps its data there, which must never be the developer's home.
process.env.XDG_STATE_HOME = temporaryFolder();
