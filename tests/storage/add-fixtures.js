// Has this build write a database and two replays, for every later one to open. Run it when a
// release changes a format, and never replace what an earlier run wrote:
//
//     node tests/storage/add-fixtures.js NAME

import { mkdirSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { ROOT } from '../support/folders.js';
import { join } from '../support/socket.js';
import { download, getJson, serve, shortGame, sqlite, standstill } from './games.js';

const folder = joinPath(ROOT, 'tests/storage/fixtures', process.argv[2]);
mkdirSync(folder);
const server = await serve({ after() {} }, ['--data', folder]);
const sit = (room, fields) => join(server.wsUrl(room), { ...fields, name: 'Zoë' });

const clients = {
  classic: await sit('classic', { world: 'breakout', options: { bots: 1, seats: 3 } }),
  arcade: await sit('arcade', { world: 'breakout', options: { mode: 'arcade' } }),
  circles: await sit('circles', { world: 'circles' }),
  fishbowl: await sit('fishbowl', { world: 'fishbowl' }),
  won: await sit('won', shortGame()),
};
const { replay } = await clients.won.next('result');
const won = await clients.won.next('snapshot', ({ state }) => state.phase === 'won');
writeFileSync(joinPath(folder, 'won.replay'), (await download(server, replay)).file);
clients.unfinished = await sit('unfinished', shortGame());
await clients.unfinished.next('snapshot', ({ state }) => state.balls[0]?.status === 'flying');
const scores = await getJson(server, 'api/scores');
await server.stop();

const rooms = {};
for (const [room, client] of Object.entries(clients)) {
  await client.waitForClose();
  const { tick, state } = client.latest('snapshot');
  const { world, mode, seats, token } = client.welcome;
  rooms[room] = { world, mode, seats, token, tick, state: state.balls && standstill(state) };
}
const chunks = "SELECT hex(chunk) FROM recordings WHERE room = 'classic' ORDER BY start";
const recording = Buffer.from((await sqlite(folder, chunks)).replaceAll('\n', ''), 'hex');
writeFileSync(joinPath(folder, 'classic.replay'), recording);

const replays = { 'won.replay': won, 'classic.replay': clients.classic.latest('snapshot') };
writeFileSync(joinPath(folder, 'expected.json'), JSON.stringify({ scores, rooms, replays }));
