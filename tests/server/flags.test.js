// The command line and the environment.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ROOT } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { CAROM } from '../support/server.js';
import { serverFor } from './honest-player.js';

const run = (args, env) => runProcess(CAROM, args, { env });

/** The flags of --help, each with its default if it has one. */
async function listedFlags() {
  const lines = (await run(['--help'])).stdout.matchAll(/^ {2}--([a-z-]+) .*?(?: \((\S+)\))?$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
}

describe('the flags', { concurrency: true }, () => {
  it('have the defaults that the manual gives, and it lacks none of them', async () => {
    const manual = readFileSync(join(ROOT, 'docs/hosting.md'), 'utf8');
    const rows = manual.matchAll(/^\| `--([a-z-]+)[^`]*` \| ([^|]*?) \|/gm);
    const documented = Object.fromEntries([...rows].map(([, name, value]) => [name, value]));
    const flags = await listedFlags();
    assert.deepEqual(Object.keys(documented).sort(), Object.keys(flags).sort());
    for (const [name, value] of Object.entries(flags).filter(([, given]) => given)) {
      assert.equal(documented[name].replace(/[`,]/g, '').split(' ')[0], value, name);
    }
  });

  it('come with --help and --version, for every command', async () => {
    for (const command of [[], ['serve'], ['sim'], ['levels'], ['health']]) {
      const [help, version] = [
        await run([...command, '--help']),
        await run([...command, '--version']),
      ];
      assert.match(help.stdout, /usage: carom/i);
      assert.match(version.stdout, /^carom \d+\.\d+\.\d+$/);
      assert.deepEqual([help.code, version.code], [0, 0]);
    }
  });

  it('are each a variable too', async () => {
    const numeric = Object.entries(await listedFlags()).filter(([, value]) => value);
    assert.ok(numeric.length > 15);
    for (const [name] of numeric) {
      const variable = `CAROM_${name.toUpperCase().replaceAll('-', '_')}`;
      const { code, stderr } = await run([], { [variable]: 'many' });
      assert.match(stderr, new RegExp(`^carom: ${variable} needs .*, not "many"`));
      assert.equal(code, 2);
    }
  });

  it('win over the environment, which may be as untidy as a file makes it', async (t) => {
    for (const [args, value, expected] of [
      [[], '\ufeff "12" \r', 12],
      [['serve', '--max-connections=7'], 'many', 7],
      [['--max-connections', 1, '--max-connections', ' 09 '], '12', 9],
    ]) {
      const env = { CAROM_MAX_CONNECTIONS: value, CAROM_TLS_KEY: '', CAROM_MAX_ROOM: '1' };
      const server = await serverFor(t, args, { env });
      assert.equal((await server.metrics()).carom_max_connections, expected);
      await server.waitForLog(/warn ignoring CAROM_MAX_ROOM, /);
    }
  });

  it('give one line and exit with 2 when they are wrong', async () => {
    const ports = ['65536', '-1', '80.5', '0x50', '1e3', '8 080', 'nan', '9'.repeat(400)];
    const urls = [
      'example.org',
      'ftp://example.org',
      'https://a@b/',
      'https://a/?b',
      'https://a/ b',
    ];
    for (const [args, message] of [
      ...ports.map((port) => [
        ['--port', port],
        '--port needs a whole number from 0 to 65535, not',
      ]),
      ...urls.map((url) => [['--public-url', url], '--public-url needs the address of the lobby']),
      [['--port'], '--port needs a value'],
      [['--data', '--port', 0], '--data needs a value'],
      [['--data='], '--data needs a value'],
      [['--seat-grace', '30s'], '--seat-grace needs a number of seconds from 0 to 86400'],
      [['--seat-grace', '1.2.3'], '--seat-grace needs a number of seconds'],
      [['--max-rooms', 0], '--max-rooms needs a whole number from 1 '],
      [['--host', 'example.org'], '--host needs an IP address'],
      [['--host', 'a\nb'], '--host needs an IP address'],
      [['--log-level', 'loud'], '--log-level needs one of error, warn, info, debug'],
      [['--trusted-proxy', '10.0.0.0/8,10.0.0.0/33'], 'not "10.0.0.0/33"'],
      [
        ['--allow-origin', 'https://example.org/page'],
        '--allow-origin needs a site without a path',
      ],
      [['--tls-cert', 'cert.pem'], '--tls-cert and --tls-key need each other'],
      [['--prot=80'], 'unknown flag "--prot"'],
      [['--Limits', 1], 'unknown flag "--Limits"'],
      [['dance'], 'unknown argument "dance"'],
    ]) {
      const { code, stdout, stderr } = await run(args);
      assert.ok(stderr.includes(message), `${args}: ${stderr}`);
      assert.match(stderr, /^carom: .*; see `carom --help`$/);
      assert.deepEqual([code, stdout], [2, '']);
    }
  });
});
