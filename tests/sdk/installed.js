// Carom, installed under a scratch prefix, and games built on it with the checkout out of reach.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILD_PATIENCE, succeed } from '../packaging/command.js';
import { built, ROOT, temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';

export const PREFIX = join(temporaryFolder(), 'prefix');
export const env = {
  PKG_CONFIG_PATH: join(PREFIX, 'lib/pkgconfig'),
  MAKEFLAGS: '',
  BUILD: 'build',
};

// Other tests are running these programs, so nothing may be rebuilt now.
const AS_BUILT = ['--old-file=all', '--old-file=sdk', `BUILD=${built('')}`];
await succeed('make', [...AS_BUILT, `PREFIX=${PREFIX}`, 'install']);

// In a mount namespace of its own, an empty folder lies over the checkout.
const HIDE = [
  '--map-root-user',
  '--mount',
  'sh',
  '-c',
  'mount -t tmpfs none "$0" && exec "$@"',
  ROOT,
];
const trial = await runProcess('unshare', [...HIDE, 'test', '!', '-e', join(ROOT, 'Makefile')]);
/** False where the system gives no namespaces, as in an unprivileged container. */
export const CHECKOUT_IS_HIDDEN = trial.code === 0;

/** The command and arguments that run a program as an author would. */
export const outside = (...words) =>
  CHECKOUT_IS_HIDDEN ? ['unshare', [...HIDE, ...words]] : [words[0], words.slice(1)];

export const run = (cwd, ...words) =>
  runProcess(...outside(...words), { cwd, env, ...BUILD_PATIENCE });
export const must = (cwd, ...words) => succeed(...outside(...words), { cwd, env });

/** Resolves to the folder that `carom new` has filled. */
export async function newGame(name) {
  const parent = temporaryFolder();
  await must(parent, join(PREFIX, 'bin/carom'), 'new', name);
  return join(parent, name);
}

/** Replaces text that stands exactly once in a file. */
export function edit(folder, file, before, after) {
  const parts = readFileSync(join(folder, file), 'utf8').split(before);
  assert.equal(parts.length, 2, `${file} has this ${parts.length - 1} times:\n${before}`);
  writeFileSync(join(folder, file), parts.join(after));
}
