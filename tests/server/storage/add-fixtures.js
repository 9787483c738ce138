// Has this build, or $CAROM, write a database, Redis keys and replays, for every later one to open.
// Run it when a release changes a format. It never replaces what an earlier run wrote:
//
//     node tests/server/storage/add-fixtures.js NAME

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { waitFor } from '../../support/wait.js';
import { ADMIN_FLAGS, order, see } from '../admin/operator.js';
import { download, getJson, readRoute, serve, sqlite } from './games.js';
import { describeParty, stockParties } from './stock-parties.js';
import { describeRoom, stockRooms } from './stock-rooms.js';

const YEAR_2100_S = 4_102_444_800;

const folder = joinPath(ROOT, 'tests/server/storage/fixtures', process.argv[2]);
const path = (name) => joinPath(folder, name);
const start = (...args) => serve({ after() {} }, [...ADMIN_FLAGS, ...args]);

async function mapValues(object, change) {
  const entries = Object.entries(object).map(async ([key, value]) => [key, await change(value)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** A ban lasts a year at most, and the fixture must outlast that. So its date is moved. */
function copyWithLastingBan(from, to, { bans: [ban] }) {
  const [before, after] = [ban.until, YEAR_2100_S].map((time) => `"until":${Math.floor(time)}`);
  writeFileSync(to, readFileSync(from, 'latin1').replaceAll(before, after), 'latin1');
  ban.until = YEAR_2100_S + (ban.until % 1);
}

async function readRoutes(server, parties) {
  const paths = ['api/scores', 'api/replays'];
  const games = (await getJson(server, 'api/replays')).replays;
  for (const { party, results } of Object.values(parties)) {
    if (!party.results_id) continue;
    paths.push(`api/parties/${party.results_id}`, `api/parties/${party.results_id}.csv`);
    games.push(...results);
  }
  paths.push(...games.map(({ replay }) => `api/replays/${replay}`));
  const routes = Object.fromEntries(paths.map((each) => [each, each]));
  return mapValues(routes, (each) => readRoute(server, each));
}

/** Stops both servers, which may be one. Another that has the parties is killed. */
async function stock(server, partyServer = server) {
  const partyClients = await stockParties(partyServer);
  await order(server, 'ban?address=192.0.2.7');
  const clients = await stockRooms(server);
  const parties = await mapValues(partyClients, describeParty);
  const routes = await readRoutes(server, parties);
  const { bans } = await see(server, 'bans');
  const won = await download(server, clients.won.seated[0].latest('result').replay);
  if (partyServer !== server) await partyServer.kill('SIGKILL');
  await server.stop();
  const rooms = await mapValues(clients, describeRoom);
  return { expected: { rooms, parties, routes, bans }, clients, won };
}

async function addDatabase() {
  const data = temporaryFolder();
  const { expected, clients, won } = await stock(await start('--data', data));
  copyWithLastingBan(joinPath(data, 'carom.db'), path('carom.db'), expected);

  writeFileSync(path('won.replay'), won.file);
  const isWon = ({ state }) => state.phase === 'won';
  const replays = { 'won.replay': clients.won.seated[0].all('snapshot').find(isWon) };
  for (const room of ['classic', 'ring', 'catch', 'feast']) {
    const chunks = `SELECT hex(chunk) FROM recordings WHERE room = '${room}' ORDER BY start`;
    const hex = (await sqlite(data, chunks)).replaceAll('\n', '');
    writeFileSync(path(`${room}.replay`), Buffer.from(hex, 'hex'));
    replays[`${room}.replay`] = clients[room].seated[0].latest('snapshot');
  }
  writeFileSync(path('expected.json'), JSON.stringify({ ...expected, replays }));
}

/** As plain commands, which any Redis reads. The leases are of a stopped and a killed process. */
async function addRedisKeys() {
  const redis = await startRedis();
  const args = ['--redis', redis.url, '--lease', 5];
  const servers = await Promise.all([start(...args), start(...args)]);
  await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')).trim() === '1');
  await waitFor(async () => (await redis.command('EXISTS', 'carom:grace')).trim() === '0');
  const { expected } = await stock(...servers);
  await redis.command('CONFIG', 'SET', 'aof-use-rdb-preamble', 'no', 'appendonly', 'yes');
  const files = joinPath(
    (await redis.command('CONFIG', 'GET', 'dir')).split('\n')[1],
    'appendonlydir',
  );
  const base = await waitFor(() => readdirSync(files).find((name) => name.endsWith('.base.aof')));
  copyWithLastingBan(joinPath(files, base), path('redis.aof'), expected);
  writeFileSync(path('redis.json'), JSON.stringify(expected));
  await redis.stop();
}

mkdirSync(folder, { recursive: true });
await Promise.all([
  existsSync(path('carom.db')) || addDatabase(),
  existsSync(path('redis.aof')) || addRedisKeys(),
]);
