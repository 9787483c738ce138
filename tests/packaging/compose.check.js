// `make test-compose`: the Compose files, and the manual's commands, on a real engine.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { request } from '../server/net/wire.js';
import {
  addGuests,
  CATCH,
  command,
  hangUp,
  openParty,
  partyOf,
  rejoin,
} from '../server/room/party/guests.js';
import { built, ROOT, temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { join as joinRoom } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { BUILD_PATIENCE, succeed } from './command.js';
import { buildCarom, buildStandIn, docker } from './own-engine.js';

const COMPOSE = process.env.COMPOSE ?? 'docker-compose';
const MANUAL = readFileSync(join(ROOT, 'docs/docker.md'), 'utf8');
const URL = 'http://127.0.0.1:8080';
const wsUrl = (room) => `ws://127.0.0.1:8080/ws/${room}`;
const SLOWLY = { timeoutMs: 120_000, intervalMs: 500 };

// Compose 1 and 2 each name an image in their own way.
const NAMES = ['carom', 'docker'].flatMap((project) =>
  ['', 1, 2, 3].flatMap((n) => [`${project}-carom${n}`, `${project}_carom${n}`]),
);
await buildCarom(ROOT, built('carom'), NAMES);

/** A copy of docker/, and a way to type there. It is taken down with the test. */
function folderOf(t, env = {}) {
  const cwd = join(temporaryFolder(), 'docker');
  cpSync(join(ROOT, 'docker'), cwd, { recursive: true });
  const words = (line) => ['-ec', line.replaceAll('docker compose', COMPOSE)];
  const type = (line) => succeed('sh', words(line), { cwd, env });
  t.after(() => type('docker compose down --volumes --remove-orphans'));
  return Object.assign(type, {
    attempt: (line) => runProcess('sh', words(line), { cwd, env, ...BUILD_PATIENCE }),
    edit: (file, from, to) =>
      writeFileSync(join(cwd, file), readFileSync(join(cwd, file), 'utf8').replace(from, to)),
  });
}

/** The manual's line that holds these words. */
const lineWith = (words) => MANUAL.split('\n').find((line) => line.includes(words));

function ready(url = URL, options = {}) {
  const asked = () => request(`${url}/healthz`, options).catch(() => ({}));
  return waitFor(async () => (await asked()).status === 200, `${url} to be ready`, SLOWLY);
}

/** Plays the first of two rounds, and resolves to the host. */
async function playRound(url) {
  const host = await openParty(url, { rounds: [CATCH, CATCH], auto: false });
  const guests = await addGuests(url, 3);
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start');
  await partyOf(host, ({ phase }) => phase === 'results');
  hangUp(host, guests);
  return host;
}

async function assertIntact(host) {
  const standing = ({ guests, round, result }) => [
    guests.map((g) => [g.name, g.points]),
    round,
    result,
  ];
  const back = await rejoin(host);
  assert.deepEqual(standing(await partyOf(back)), standing(host.latest('party')));
  hangUp(back);
}

test('compose.yaml', async (t) => {
  const type = folderOf(t);
  let host;

  await t.test('starts, turns healthy, and has a volume of its own', async () => {
    type.edit('compose.yaml', '# - /usr/share/games', '- /usr/share/games');
    await type('docker compose up -d --no-build');
    const id = await type('docker compose ps -q carom');
    const health = () => docker('inspect', '--format={{.State.Health.Status}}', id);
    await waitFor(async () => (await health()) === 'healthy', 'health', SLOWLY);
    assert.equal(await docker('volume', 'ls', '--quiet'), 'carom_data');
    assert.ok(JSON.parse((await request(`${URL}/api/levels`)).text).sets.length > 100);
  });

  await t.test('keeps a party through down and up', async () => {
    host = await playRound(wsUrl('kept'));
    await type('docker compose down && docker compose up -d --no-build');
    await ready();
    await assertIntact(host);
  });

  await t.test('is backed up twice, and restored into a new volume that it can write', async () => {
    await type(lineWith('backup - >'));
    await type(lineWith('backup - >'));
    await type('docker compose down --volumes');
    await type(lineWith('restore - <'));
    await ready();
    await assertIntact(host);
    const later = await playRound(wsUrl('later'));
    await type('docker compose restart');
    await ready();
    await assertIntact(later);
  });

  await t.test("refuses a database that was copied in as root's", async () => {
    const id = await type('docker compose ps -q carom');
    await type(`docker compose stop && docker cp backup.db ${id}:/data/carom.db`);
    const { code, stdout, stderr } = await type.attempt('docker compose run --rm -T carom');
    assert.equal(code, 1);
    assert.match(stdout + stderr, /carom restore/);
  });

  await t.test('follows the PORT of a hosting platform', async () => {
    const id = await docker('run', '-d', '--rm', '--env=PORT=5000', '-p', '5000:5000', NAMES[0]);
    await ready('http://127.0.0.1:5000');
    assert.equal(await docker('exec', id, 'carom', 'health'), 'ready');
    await docker('stop', id);
  });
});

test('an upgrade goes on with the volume of the project "docker"', async (t) => {
  const old = folderOf(t);
  old.edit('.env', /^COMPOSE_PROJECT_NAME=.*/m, '');
  await old('docker compose up -d --no-build');
  await ready();
  const ada = await joinRoom(wsUrl('old'), { world: 'breakout', name: 'Ada', rate: 10 });
  const { state } = await ada.next('snapshot');

  const type = folderOf(t);
  await type(lineWith('COMPOSE_PROJECT_NAME=docker'));
  await type('docker compose up -d --no-build');
  await ready();
  const back = await joinRoom(wsUrl('old'), { token: ada.welcome.token });
  assert.equal((await back.next('snapshot')).state.seed, state.seed);
  hangUp(back);
});

test('compose.cluster.yaml keeps a party through down and up', async (t) => {
  await buildStandIn('haproxy:3.0-alpine', 'haproxy', 'haproxy', [
    'CMD ["haproxy", "-db", "-f", "/usr/local/etc/haproxy/haproxy.cfg"]',
  ]);
  await buildStandIn('valkey/valkey:8-alpine', 'redis-server', 'valkey-server', ['WORKDIR /data']);
  const type = folderOf(t, { COMPOSE_FILE: 'compose.cluster.yaml' });
  await type('docker compose up -d --no-build');
  await ready();
  const host = await playRound(wsUrl('shared'));
  await type('docker compose down && docker compose up -d --no-build');
  await ready();
  await assertIntact(host);
});

test('compose.https.yaml serves a domain, with a certificate from Caddy', async (t) => {
  await buildStandIn('caddy:2-alpine', 'caddy', 'caddy', [
    'ENV XDG_DATA_HOME=/data XDG_CONFIG_HOME=/config',
  ]);
  // For a name under localhost, Caddy uses its own authority.
  const DOMAIN = 'games.localhost';
  const type = folderOf(t, { COMPOSE_FILE: 'compose.https.yaml', DOMAIN });
  await type('docker compose up -d --no-build');
  const named = { servername: DOMAIN, headers: { host: DOMAIN } };
  await ready('https://127.0.0.1', { ...named, rejectUnauthorized: false });
  const root = `${await type('docker compose ps -q caddy')}:/data/caddy/pki/authorities/local/root.crt`;
  const trusting = { ...named, ca: await type(`docker cp ${root} root.crt && cat root.crt`) };

  const get = (path) => request(`https://127.0.0.1${path}`, trusting);
  assert.equal(JSON.parse((await get('/api/server')).text).public_url, `https://${DOMAIN}/`);
  assert.equal((await get('/metrics')).status, 404);
  assert.equal((await request('http://127.0.0.1/', named)).headers.location, `https://${DOMAIN}/`);
  const options = { ...trusting, origin: `https://${DOMAIN}` };
  const ada = await joinRoom('wss://127.0.0.1/ws/secure', { world: 'circles' }, options);
  await ada.next('snapshot');
  hangUp(ada);
});
