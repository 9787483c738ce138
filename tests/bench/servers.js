// The servers that are measured. Each starts afresh for every run, pinned to one core.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { built, ROOT, temporaryFolder } from '../support/folders.js';
import { runProcess, startProcess } from '../support/process.js';
import { CAROM, whenListening } from '../support/server.js';

const [SERVER_CORE, LOAD_CORE] = (process.env.BENCH_CORES ?? '0,1').split(',');
const BUN = join(ROOT, 'tests/bench/node_modules/.bin/bun');
const peer = (file) => join(ROOT, 'tests/bench/peers', file);

/** Colyseus needs Node.js 22, which Debian 12 does not have. */
async function recentNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  const prefix = built('bench/node');
  const node = join(prefix, 'bin/node');
  if (!existsSync(node)) {
    const create = ['create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=22'];
    await runProcess('micromamba', create, { timeoutMs: 600_000 });
  }
  if (existsSync(node)) return node;
  throw new Error(
    'Colyseus needs Node.js 22. Run this with it, or install micromamba to fetch it.',
  );
}

const carom = (...flags) => [CAROM, '--port', 0, ...flags];

const NEWS = { news: 1 };

const party = (title, mode) => ({
  title: `Carom with --data, ${title}`,
  dialect: 'carom',
  command: () => carom('--data', temporaryFolder()),
  asks: { ...NEWS, party: 1, mode },
});

/** Another build of Carom, such as the last release, to measure beside this one. */
export const BASELINE = process.env.BENCH_BASELINE;

/** `asks` are flags for the load generator. */
export const SERVERS = {
  floor: { title: 'bare send()', dialect: 'plain', command: () => [built('bench/floor')] },
  batched: {
    title: 'bare send(), three ticks a message',
    dialect: 'plain',
    command: () => [built('bench/floor'), 3],
    asks: { batch: 3 },
  },
  baseline: {
    title: 'Carom, the baseline build',
    dialect: 'carom',
    command: () => [BASELINE, '--port', 0],
    asks: NEWS,
  },
  ring: party('Ring', 'ring'),
  catch: party('Catch', 'catch'),
  feast: party('Feast', 'feast'),
  mural: party('Mural', 'mural'),
  carom: { title: 'Carom', dialect: 'carom', command: carom, asks: NEWS },
  every: { title: 'Carom, a message each tick', dialect: 'carom', command: carom },
  strict: {
    title: 'Carom with --forgive 0',
    dialect: 'carom',
    command: () => carom('--forgive', 0),
    asks: NEWS,
  },
  late: {
    title: 'Carom, 1 input in 20 late',
    dialect: 'carom',
    command: carom,
    asks: { ...NEWS, 'late-percent': 5 },
  },
  stored: {
    title: 'Carom with --data',
    dialect: 'carom',
    command: () => carom('--data', temporaryFolder()),
    asks: NEWS,
  },
  bun: { title: 'Bun', dialect: 'plain', command: () => [BUN, peer('bun.js')] },
  bundled: { title: 'Bun, bundled', dialect: 'plain', command: () => [BUN, peer('bun.js'), 6] },
  colyseus: {
    title: 'Colyseus',
    dialect: 'colyseus',
    command: async () => [await recentNode(), peer('colyseus.js')],
  },
};

export async function startPinned(name, env = {}) {
  const command = await SERVERS[name].command();
  return whenListening(
    startProcess('taskset', ['--cpu-list', SERVER_CORE, ...command], {
      env: { NODE_ENV: 'production', DO_NOT_TRACK: '1', ...env },
    }),
  );
}

/** Runs the load generator with `flags` against a new server, and resolves to its report. */
export async function load(name, flags) {
  const server = await startPinned(name);
  const settings = Object.entries({
    port: server.port,
    pid: server.process.pid,
    ...SERVERS[name].asks,
    ...flags,
  });
  const command = [built('bench/load'), SERVERS[name].dialect];
  for (const [flag, value] of settings) command.push(`--${flag}`, value);
  const result = await runProcess('taskset', ['--cpu-list', LOAD_CORE, ...command], {
    timeoutMs: 600_000,
  });
  await server.kill();
  if (result.code !== 0) throw new Error(`${name}: ${result.stderr}\n${server.report()}`);
  if (result.stderr) console.error(result.stderr);
  return JSON.parse(result.stdout);
}
