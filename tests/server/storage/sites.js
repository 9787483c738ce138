// The two kinds of store, as an operator meets them, and parties that have been played in one.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { ADMIN_FLAGS, from } from '../admin/operator.js';
import { addGuest, CLASSIC, command, pastCountdown, untimed } from '../room/party/guests.js';
import { serve, sqlite } from './games.js';

const fixture = (release, file) => joinPath(ROOT, 'tests/server/storage/fixtures', release, file);

/**
 * Each makes a store, which is empty or holds what `release` stored, and gives:
 * - `start(flags)`, which starts a server on it;
 * - `bytes()`, all that a copy of its files would show;
 * - `forgetRooms()`, as if they had ended, and `age(id, days)`. Stop the server for these two.
 */
export const STORES = {
  async SQLite(t, release) {
    const folder = temporaryFolder();
    if (release) copyFileSync(fixture(release, 'carom.db'), joinPath(folder, 'carom.db'));
    return {
      start: (flags = []) => serve(t, [...ADMIN_FLAGS, '--data', folder, ...flags]),
      bytes: async () =>
        Buffer.concat(readdirSync(folder).map((name) => readFileSync(joinPath(folder, name)))),
      forgetRooms: () => sqlite(folder, 'DELETE FROM rooms'),
      age: (id, days) =>
        sqlite(folder, `UPDATE origins SET written = written - ${days * 86400} WHERE id = '${id}'`),
    };
  },

  async Redis(t, release) {
    const redis = await startRedis();
    await redis.command('CONFIG', 'SET', 'rdbcompression', 'no');
    const cli = (words, input) =>
      execFileSync('redis-cli', ['-p', `${redis.port}`, ...words], { input });
    if (release) {
      cli(['--pipe'], readFileSync(fixture(release, 'redis.aof')));
      // These are times, which must have passed whatever this machine's clock says.
      await redis.command('ZUNIONSTORE', 'carom:processes', 1, 'carom:processes', 'WEIGHTS', 0);
      await redis.command('DEL', 'carom:grace');
    }
    const servers = [];
    t.after(async () => {
      await Promise.all(servers.map((server) => server.stop()));
      await redis.stop();
    });
    return {
      redis,
      async start(flags = []) {
        servers.push(await serve(t, [...ADMIN_FLAGS, '--redis', redis.url, ...flags]));
        return servers.at(-1);
      },
      async bytes() {
        await redis.command('SAVE');
        const [, folder] = (await redis.command('CONFIG', 'GET', 'dir')).split('\n');
        return readFileSync(joinPath(folder, 'dump.rdb'));
      },
      async forgetRooms() {
        const keys = await redis.command('KEYS', 'carom:checkpoint*');
        await redis.command('DEL', ...keys.split('\n'));
      },
      async age(id, days) {
        for (const index of ['results', 'parties'])
          await redis.command('ZADD', `carom:written:${index}`, 'XX', 'INCR', -days * 86400, id);
      },
    };
  },
};

export const statusOf = async (server, path) => (await fetch(`${server.url}/${path}`)).status;

export function statusesOf(server, paths) {
  return Promise.all(paths.map((path) => statusOf(server, path)));
}

/** A party of one guest, opened from `address`, whose rounds last until they are ended. */
export async function openSmallParty(server, room, { name, address = '192.0.2.1', ...options }) {
  const url = server.wsUrl(room);
  const fields = {
    role: 'spectator',
    rate: 10,
    options: { hosted: true, rounds: untimed(CLASSIC), auto: false, ...options },
  };
  const host = Object.assign(await join(url, fields, from(address)), { url, fields });
  return { host, guest: await addGuest(url, { name, password: options.password }) };
}

export async function beginHeat(host) {
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
}

/** Plays a run of one heat, and gives its `id` and the `paths` of its page, CSV and replay. */
export async function playRun(server, host, { stored = true } = {}) {
  await beginHeat(host);
  await pastCountdown(host);
  const end = await command(host, 'end', {}, ({ phase }) => phase === 'finished');
  const [id, { replay }] = [end.results_id, end.games[0]];
  await host.next('result', (result) => result.replay === replay);
  const paths = [`api/parties/${id}`, `api/parties/${id}.csv`, `api/replays/${replay}`];
  const isThere = async () => (await statusesOf(server, paths)).every((status) => status === 200);
  if (stored) await waitFor(isThere, 'the results to be stored');
  return { id, replay, paths };
}
