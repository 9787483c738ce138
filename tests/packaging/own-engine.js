// A Docker engine for one test file, with images made of this machine's programs, so that no
// registry is needed. Importing this moves the test into a network namespace with no way out, where
// the engine's bridge, firewall rules and published ports stay.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { ROOT, temporaryFolder } from '../support/folders.js';
import { runProcess, startProcess } from '../support/process.js';
import { waitFor } from '../support/wait.js';
import { succeed } from './command.js';

assert.equal(process.getuid(), 0, 'An engine needs root: try it with sudo.');
if (!process.env.IN_OWN_NETWORK) {
  const again = ['--net', process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const env = { ...process.env, IN_OWN_NETWORK: '1' };
  process.exit(spawnSync('unshare', again, { env, stdio: 'inherit' }).status ?? 1);
}
await succeed('ip', ['link', 'set', 'lo', 'up']);

const home = temporaryFolder();
const HOST = `unix://${home}/docker.sock`;
Object.assign(process.env, { DOCKER_HOST: HOST, DOCKER_CONFIG: join(home, 'client') });
writeFileSync(join(home, 'daemon.json'), JSON.stringify({ 'deprecated-key-path': `${home}/key` }));

const engine = startProcess('dockerd', [
  `--host=${HOST}`,
  `--config-file=${home}/daemon.json`,
  `--data-root=${home}/data`,
  `--exec-root=${home}/run`,
  `--pidfile=${home}/pid`,
  '--storage-driver=vfs',
]);
after(() => engine.kill('SIGTERM'));
const answers = async () => (await runProcess('docker', ['version'])).code === 0;
await waitFor(answers, engine.report, { timeoutMs: 120_000, intervalMs: 500 });

export const docker = (...args) => succeed('docker', args);

async function build(context, dockerfile, tags) {
  writeFileSync(join(context, 'Dockerfile'), dockerfile);
  const env = { DOCKER_BUILDKIT: '0' };
  await succeed('docker', ['build', ...tags.map((tag) => `--tag=${tag}`), context], { env });
}

/** The last stage of a checkout's Dockerfile as it is, around a server that is built already. */
export async function buildCarom(checkout, server, tags) {
  const context = temporaryFolder();
  await succeed('docker/collect', [server, join(context, 'image')], { cwd: checkout });
  const text = await succeed('sed', [
    '-n',
    '/^FROM scratch/,$p',
    join(checkout, 'docker/Dockerfile'),
  ]);
  await build(context, `FROM scratch AS build\nCOPY image /image\n${text}\n`, tags);
}

/** Stands in for a public image. `lines` end its Dockerfile. */
export async function buildStandIn(tag, program, name, lines) {
  const context = temporaryFolder();
  const path = await succeed('sh', ['-c', 'command -v "$0"', program], { cwd: ROOT });
  const libraries = (await runProcess('ldd', [path])).stdout.match(/\/\S+/g) ?? [];
  for (const [from, to] of [[path, `/bin/${name}`], ...libraries.map((file) => [file, file])]) {
    mkdirSync(dirname(join(context, 'root', to)), { recursive: true });
    cpSync(from, join(context, 'root', to), { dereference: true });
  }
  await build(context, ['FROM scratch', 'COPY root /', ...lines, ''].join('\n'), [tag]);
}
