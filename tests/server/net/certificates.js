import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';

export async function openssl(...args) {
  const { code, stderr } = await runProcess('openssl', args);
  assert.equal(code, 0, stderr);
}

/** A new self-signed certificate: the paths `cert` and `key`, and `ca` for a client to trust. */
export async function makeCertificate({ name = 'localhost', folder = temporaryFolder() } = {}) {
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  await openssl(
    ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2'.split(' '),
    ...['-subj', `/CN=${name}`, '-addext', `subjectAltName=DNS:${name},IP:127.0.0.1`],
    ...['-out', cert, '-keyout', key],
  );
  return {
    cert,
    key,
    folder,
    ca: readFileSync(cert),
    args: ['--tls-cert', cert, '--tls-key', key],
  };
}
