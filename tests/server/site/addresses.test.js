import assert from 'node:assert/strict';
import { delimiter } from 'node:path';
import { test } from 'node:test';
import { runProcess } from '../../support/process.js';

const env = { PATH: [process.env.PATH, '/usr/sbin', '/sbin'].join(delimiter) };
const inPrivateNetwork = (...command) =>
  runProcess('unshare', ['--user', '--map-root-user', '--net', ...command], { env });

const probe = await inPrivateNetwork('ip', 'link', 'add', 'type', 'veth');
const skip = probe.code !== 0 && `this system gives no private network: ${probe.stderr}`;

test('on a LAN, the server invites to it and limits each address on it', { skip }, async () => {
  const script = 'tests/server/site/private-network.js';
  const { code, stderr } = await inPrivateNetwork(process.execPath, script);
  assert.equal(code, 0, stderr);
});

test("in a container, a published port's clients read no metrics", { skip }, async () => {
  const script = 'tests/server/site/container-network.js';
  const { code, stderr } = await inPrivateNetwork(process.execPath, script);
  assert.equal(code, 0, stderr);
});
