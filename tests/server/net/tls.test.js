// TLS that is built in, and what is said about a certificate that cannot be served.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { before, describe, it } from 'node:test';
import { built } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { joinHonestly, ROOM, SANITIZED, serverFor, upgradeStatus } from '../honest-player.js';
import { makeCertificate, openssl } from './certificates.js';
import { openSocket, request } from './wire.js';

describe('TLS', { concurrency: true }, () => {
  let [good, other] = [];
  before(async () => {
    [good, other] = await Promise.all([makeCertificate(), makeCertificate()]);
  });

  it('serves the page and the game, and closes with 1001', async (t) => {
    const { ca } = good;
    const server = await serverFor(t, good.args);
    assert.match(server.output[0], /^listening on https:/);
    const honest = await joinHonestly(server.wsUrl(ROOM), {}, { ca, origin: server.url });
    const ALPNProtocols = ['h2', 'http/1.1'];
    const { body } = await request(`${server.url}/core.wasm`, { ca, ALPNProtocols });
    assert.ok(body.equals(readFileSync(built('web/core.wasm'))));
    const insecure = server.url.replace('https', 'http');
    assert.equal(await upgradeStatus(server.wsUrl(ROOM), { ca, origin: insecure }), 403);

    const env = { CAROM_PORT: server.port, CAROM_TLS_CERT: good.cert, CAROM_TLS_KEY: good.key };
    assert.equal((await runProcess(CAROM, ['health'], { env })).stdout, 'ready');
    await honest.gotEveryTick();
    await server.stop();
    assert.equal((await honest.waitForClose()).code, 1001);
  });

  it('drops plain HTTP, and a handshake that stops halfway', async (t) => {
    const server = await serverFor(t, [...good.args, '--request-timeout', 2]);
    const honest = await joinHonestly(server.wsUrl(ROOM), {}, { ca: good.ca });
    const openings = ['GET / HTTP/1.1\r\n\r\n', '\x16\x03\x01\x02\x00\x01', ''];
    const wires = await Promise.all(openings.map(() => openSocket(server.port)));
    await Promise.all(wires.map((wire, index) => wire.write(openings[index])));
    for (const wire of wires) assert.doesNotMatch(await wire.ended(), /HTTP\/1.1 200/);
    await server.waitForLog(/--request-timeout/);
    await honest.gotEveryTick();
  });

  it('takes a renewed certificate on SIGHUP, but not a broken one, and play goes on', async (t) => {
    const first = await makeCertificate();
    const server = await serverFor(t, first.args);
    const honest = await joinHonestly(server.wsUrl(ROOM), {}, { ca: first.ca });
    const statusFor = async ({ ca }) => (await request(`${server.url}/healthz`, { ca })).status;

    writeFileSync(first.cert, other.ca);
    server.process.kill('SIGHUP');
    await server.waitForLog(/keeping the old certificate/);
    assert.equal(await statusFor(first), 200);

    const renewed = await makeCertificate({ folder: first.folder });
    server.process.kill('SIGHUP');
    await server.waitForLog(/reloaded the certificate/);
    assert.equal(await statusFor(renewed), 200);
    await assert.rejects(statusFor(first), /self.signed/);
    await honest.gotEveryTick();
  });

  it('reads files with CRLF and a byte order mark, and one that holds both parts', async (t) => {
    const both = joinPath(good.folder, 'both.pem');
    const text = `\ufeff${readFileSync(good.cert)}\n${readFileSync(good.key)}`;
    writeFileSync(both, text.replaceAll('\n', '\r\n'));
    const server = await serverFor(t, ['--tls-cert', both, '--tls-key', both]);
    assert.equal((await request(server.url, { ca: good.ca })).status, 200);
  });

  it('refuses to start with a line that names the file and what to do', async () => {
    const [locked, binary] = ['locked.pem', 'cert.der'].map((name) => joinPath(good.folder, name));
    await openssl('pkey', '-in', good.key, '-aes128', '-passout', 'pass:secret', '-out', locked);
    await openssl('x509', '-in', good.cert, '-outform', 'der', '-out', binary);
    for (const [cert, key, message] of [
      ['missing.pem', good.key, /--tls-cert missing\.pem: No such file.*; check the path/],
      [good.cert, 'missing.pem', /--tls-key missing\.pem: No such file.*; check the path/],
      [good.key, good.cert, /--tls-cert .*key\.pem holds no certificate; give a PEM file/],
      [binary, good.key, /--tls-cert .*cert\.der holds no certificate; give a PEM file/],
      [good.folder, good.key, /--tls-cert .* holds no certificate/],
      [good.cert, good.cert, /--tls-key .*cert\.pem holds no private key; give a PEM file/],
      [good.cert, locked, /--tls-key .*locked\.pem has a passphrase; remove it/],
      [good.cert, other.key, /--tls-key .* is not the key of --tls-cert .*; give a pair/],
    ]) {
      const args = ['--port', 0, '--tls-cert', cert, '--tls-key', key];
      const { code, stdout, stderr } = await runProcess(SANITIZED, args);
      assert.match(stderr, message);
      assert.deepEqual([code, stdout, stderr.split('\n').length], [1, '', 1], stderr);
    }
  });
});
