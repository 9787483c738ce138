// Has this build, or $CAROM, write a database, Redis keys and two replays, for every later one to
// open. Run it when a release changes a format. It never replaces what an earlier run wrote:
//
//     node tests/storage/add-fixtures.js NAME

import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { ROOT } from '../support/folders.js';
import { startRedis } from '../support/redis.js';
import { waitFor } from '../support/wait.js';
import { serve, sqlite } from './games.js';
import { stock } from './stock.js';

const folder = joinPath(ROOT, 'tests/storage/fixtures', process.argv[2]);
const path = (name) => joinPath(folder, name);
const stockWith = async (...args) => stock(await serve({ after() {} }, args));

async function addDatabase() {
  const { scores, rooms, clients, won } = await stockWith('--data', folder);
  const chunks = "SELECT hex(chunk) FROM recordings WHERE room = 'classic' ORDER BY start";
  const recording = Buffer.from((await sqlite(folder, chunks)).replaceAll('\n', ''), 'hex');
  writeFileSync(path('classic.replay'), recording);
  writeFileSync(path('won.replay'), won.file);
  const replays = {
    'won.replay': won.snapshot,
    'classic.replay': clients.classic.latest('snapshot'),
  };
  writeFileSync(path('expected.json'), JSON.stringify({ scores, rooms, replays }));
}

/** As plain commands, which any version of Redis reads. */
async function addRedisKeys() {
  const redis = await startRedis();
  const { scores, rooms, won } = await stockWith('--redis', redis.url);
  await redis.command('CONFIG', 'SET', 'aof-use-rdb-preamble', 'no', 'appendonly', 'yes');
  const files = joinPath(
    (await redis.command('CONFIG', 'GET', 'dir')).split('\n')[1],
    'appendonlydir',
  );
  const base = await waitFor(() => readdirSync(files).find((name) => name.endsWith('.base.aof')));
  copyFileSync(joinPath(files, base), path('redis.aof'));
  writeFileSync(
    path('redis.json'),
    JSON.stringify({ scores, rooms, replay: won.file.toString('base64') }),
  );
  await redis.stop();
}

mkdirSync(folder, { recursive: true });
if (!existsSync(path('carom.db'))) await addDatabase();
if (!existsSync(path('redis.aof'))) await addRedisKeys();
