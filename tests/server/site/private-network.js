// Runs inside a network namespace of its own, where this machine has addresses that are not loopback
// and nothing leads outside. addresses.test.js starts it, and it ends with 0 if all is well.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { startProcess } from '../../support/process.js';
import { whenListening } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { joinHonestly, ROOM, SANITIZED, upgradeStatus } from '../honest-player.js';
import { openSocket, request } from '../net/wire.js';

const [LAN, NEIGHBOUR, BRIDGE] = ['192.0.2.1', '192.0.2.2', '198.51.100.1'];
const inContainer = ['/.dockerenv', '/run/.containerenv'].some(existsSync);

async function addressesFor(url) {
  const facts = JSON.parse((await request(`${url}/api/server`)).text);
  assert.equal(facts.local_only, false);
  return facts.addresses;
}

async function checkInvitation(server) {
  const links = inContainer ? [] : [`http://${LAN}:${server.port}/`];

  assert.deepEqual(await addressesFor(server.url), links);
  assert.deepEqual(await addressesFor(`http://${LAN}:${server.port}`), []);
  assert.match(server.output.join('\n'), inContainer ? /CAROM_PUBLIC_URL/ : new RegExp(links[0]));
}

async function checkLimitsOnOneAddress(server) {
  const url = server.wsUrl(ROOM);
  const honest = await joinHonestly(url);
  await join(url, {}, { localAddress: LAN });
  const headers = { 'x-forwarded-for': '127.0.0.1' };
  assert.equal(await upgradeStatus(url, { localAddress: LAN, headers }), 429);

  // One WebSocket's worth, and 64 for loading the page.
  const silent = [];
  for (let count = 0; count < 66; count++) {
    silent.push(await openSocket(server.port, { localAddress: NEIGHBOUR }));
  }
  assert.match(await silent.pop().ended(), /^HTTP\/1.1 429 /);
  assert.ok(silent.every(({ socket }) => !socket.closed));
  assert.equal((await request(server.url, { localAddress: LAN })).status, 200);
  for (const { socket } of silent) socket.destroy();
  await waitFor(async () => (await upgradeStatus(url, { localAddress: NEIGHBOUR })) === 101);
  await honest.gotEveryTick();
}

async function checkBothFamilies(server) {
  assert.equal(server.output[0], `listening on http://[::]:${server.port}`);
  assert.equal((await request(`http://[::1]:${server.port}/healthz`)).status, 200);
}

const setUp = `link set lo up
  address add ${NEIGHBOUR}/32 dev lo
  link add lan0 type veth peer name docker0
  address add ${LAN}/32 dev lan0
  address add ${BRIDGE}/32 dev docker0
  link set lan0 up
  link set docker0 up`;
execFileSync('ip', ['-batch', '-'], { input: setUp });
await waitFor(() => /lan0.*state UP/.test(execFileSync('ip', ['link'])));

const args = ['--host', '::', '--port', 0, '--max-connections-per-address', 1];
const server = await whenListening(startProcess(SANITIZED, args), { host: '127.0.0.1' });
await checkBothFamilies(server);
await checkInvitation(server);
await checkLimitsOnOneAddress(server);
await server.stop();
