// Runs inside namespaces of its own, which look like a container and lead nowhere.
// addresses.test.js starts it, and it ends with 0 if all is well.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { startServer } from '../../support/server.js';
import { request } from '../net/wire.js';

const [GATEWAY, OWN, NEIGHBOUR, STRANGER] = ['172.17.0.1', '172.17.0.2', '172.17.0.3', '192.0.2.1'];
const [GATEWAY_6, OWN_6, NEIGHBOUR_6] = ['fd00::1', 'fd00::2', 'fd00::3'];
const TOKEN = 'a-token-that-is-long-enough';

// A local route lets a socket take an address that no interface has.
const setUp = `link set lo up
  link add eth0 type veth peer name bridge0
  link set eth0 up
  link set bridge0 up
  address add ${OWN}/16 dev eth0
  address add ${OWN_6}/64 dev eth0 nodad
  route add default via ${GATEWAY}
  route add ::/0 via ${GATEWAY_6}
  ${[GATEWAY, NEIGHBOUR, STRANGER].map((each) => `route add local ${each} dev lo`).join('\n')}`;
execFileSync('ip', ['-batch', '-'], { input: setUp });

const server = await startServer({
  args: ['--host', '::', '--admin-token', TOKEN],
  env: { KUBERNETES_SERVICE_HOST: 'none' },
});
for (const address of [GATEWAY_6, NEIGHBOUR_6]) {
  execFileSync('ip', ['address', 'add', address, 'dev', 'eth0', 'nodad']);
}

async function statusOf(path, localAddress, options = {}) {
  const host = localAddress.includes(':') ? `[${OWN_6}]` : OWN;
  const url = `http://${host}:${server.port}/${path}`;
  return (await request(url, { localAddress, ...options })).status;
}

const headers = { authorization: `Bearer ${TOKEN}` };
for (const address of [NEIGHBOUR, NEIGHBOUR_6]) {
  assert.equal(await statusOf('metrics', address), 200, address);
}
for (const address of [STRANGER, GATEWAY, OWN, GATEWAY_6, OWN_6]) {
  assert.equal(await statusOf('metrics', address), 404, address);
  assert.equal(await statusOf('metrics', address, { headers }), 200, address);
}

const ban = (address) =>
  statusOf(`api/admin/ban?address=${address}`, STRANGER, { method: 'POST', headers });
assert.equal(await ban(GATEWAY), 409);
assert.equal(await ban(NEIGHBOUR), 200);
await statusOf('', NEIGHBOUR, { headers: { 'x-forwarded-for': STRANGER } });
assert.equal(await ban(NEIGHBOUR), 409);
await server.stop();
