// Containers with no engine and no image registry: debootstrap makes a bare Debian 12 from this
// machine's mirror, and buildah builds and runs on it with chroot. Both need root.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { temporaryFolder } from '../support/folders.js';
import { startProcess } from '../support/process.js';
import { succeed } from './command.js';

export const BARE_DEBIAN = 'localhost/bare-debian';

const storage = temporaryFolder();
const STORAGE_FLAGS = [
  '--storage-driver=vfs',
  `--root=${join(storage, 'root')}`,
  `--runroot=${join(storage, 'run')}`,
];
const env = { BUILDAH_ISOLATION: 'chroot', BUILDAH_FORMAT: 'docker' };

export function buildah(...args) {
  return succeed('buildah', [...STORAGE_FLAGS, ...args], { env });
}

export function startBuildah(...args) {
  return startProcess('buildah', [...STORAGE_FLAGS, ...args], { env });
}

async function debianMirror() {
  const query = ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian'];
  return (await succeed('apt-get', query)).split('\n').slice(0, 1).filter(Boolean);
}

/** Makes the image BARE_DEBIAN. */
export async function bootstrapDebian() {
  assert.equal(process.getuid(), 0, 'With no Docker engine this needs root: try it with sudo.');
  const container = await buildah('from', 'scratch');
  const root = await buildah('mount', container);
  await succeed('debootstrap', ['--variant=minbase', 'bookworm', root, ...(await debianMirror())]);
  await buildah('commit', '--quiet', '--rm', container, BARE_DEBIAN);
}

/** The first process named carom at or below `pid`. */
function serverBelow(pid, processes) {
  const own = processes.find((entry) => entry.pid === pid);
  if (own.name === 'carom') return own;
  const children = processes.filter(({ parent }) => parent === pid);
  return children.map((child) => serverBelow(child.pid, processes)).find(Boolean);
}

async function listProcesses() {
  const lines = (await succeed('ps', ['-eo', 'pid=,ppid=,uid=,comm='])).split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, uid, name]) => ({ pid: +pid, parent: +parent, uid: +uid, name }));
}

/** `{ pid, uid }` of the server within a running `buildah run`. */
export async function containedServer(program) {
  return serverBelow(program.process.pid, await listProcesses());
}

/** Sends SIGTERM to the server itself, as `docker stop` does, and resolves to its exit. */
export async function stopContained(program) {
  process.kill((await containedServer(program)).pid, 'SIGTERM');
  return program.ended();
}
