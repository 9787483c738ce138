// What the storage tests share: games that are over in seconds, and servers that can play them.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { ROOT } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';

/** Its one level is a row of bombs, so the first serve wins. */
export function shortGame(options = {}) {
  return { world: 'breakout', options: { mode: 'arcade', levels: 'Bombs', ...options } };
}

/** A server that knows that level, and is stopped when the test ends. */
export async function serve(t, args = [], options = {}) {
  const levels = ['--levels', joinPath(ROOT, 'tests/server/storage/levels')];
  const server = await startServer({ args: [...levels, ...args], ...options });
  t.after(() => server.stop());
  return server;
}

export async function getJson(server, path) {
  const response = await fetch(`${server.url}/${path}`);
  assert.equal(response.status, 200, path);
  return response.json();
}

export async function download(server, id) {
  const response = await fetch(`${server.url}/api/replays/${id}`);
  return { response, file: Buffer.from(await response.arrayBuffer()) };
}

/** A route's answer in a form that JSON can keep: a replay is the hash of its bytes. */
export async function readRoute(server, path) {
  const response = await fetch(`${server.url}/${path}`);
  assert.equal(response.status, 200, path);
  if (path.endsWith('.csv')) return response.text();
  if (!path.startsWith('api/replays/')) return response.json();
  const file = Buffer.from(await response.arrayBuffer());
  return createHash('sha256').update(file).digest('hex');
}

export async function sqlite(folder, ...commands) {
  const run = await runProcess('sqlite3', [joinPath(folder, 'carom.db'), ...commands]);
  assert.equal(run.code, 0, run.stderr);
  return run.stdout;
}

/** Each file's name and the hash of its bytes. */
export function contentsOf(folder) {
  const hash = (name) => createHash('sha256').update(readFileSync(joinPath(folder, name)));
  return Object.fromEntries(readdirSync(folder).map((name) => [name, hash(name).digest('hex')]));
}

/** What a restored Breakout game holds still while it counts down. */
export function standstill({ level, lives, board, bricks, balls, players }) {
  const flying = balls.filter(({ status }) => status === 'flying');
  const scores = players.map(({ player, score }) => [player, score]);
  return { level, lives, board, bricks, flying, scores };
}
