// A machine that cannot build a working server is told so, and why.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/folders.js';
import { runProcess } from '../support/process.js';
import { succeed } from './command.js';

function compileOn(version, features = ['LIBUV', 'CUSTOM_HEADERS', 'HTTP_UNCOMMON_HEADERS']) {
  const folder = temporaryFolder();
  const parts = version.split('.');
  const lines = [
    ...['MAJOR', 'MINOR', 'PATCH'].map((name, i) => `LWS_LIBRARY_VERSION_${name} ${parts[i]}`),
    ...features.map((name) => `LWS_WITH_${name}`),
  ];
  writeFileSync(join(folder, 'lws_config.h'), lines.map((line) => `#define ${line}\n`).join(''));
  return runProcess('cc', ['-E', `-I${folder}`, 'server/net/library_needs.h']);
}

test('a libwebsockets that cannot work stops the build', async () => {
  for (const version of ['4.1.6', '4.3.5']) assert.equal((await compileOn(version)).code, 0);
  assert.match((await compileOn('4.0.20')).stderr, /error.*4\.1 or later/);
  assert.match((await compileOn('4.4.0')).stderr, /error.*JSON clients/);
  assert.match((await compileOn('4.4.1')).stderr, /error.*JSON clients/);
  assert.match((await compileOn('4.3.5', [])).stderr, /error.*LWS_WITH_LIBUV/);
});

test('make names the libraries that are missing', async () => {
  const env = { PKG_CONFIG_LIBDIR: temporaryFolder(), PKG_CONFIG_PATH: '' };
  const { code, stderr } = await runProcess('make', ['-n', `BUILD=${temporaryFolder()}`], { env });
  assert.equal(code, 2);
  assert.match(stderr, /libuv libwebsockets .*docs\/hosting\.md/);
});

test('without apt, the installer says what to install', async () => {
  const script = join(temporaryFolder(), 'install');
  const PATH = temporaryFolder();
  symlinkSync(await succeed('sh', ['-c', 'command -v bash']), join(PATH, 'bash'));
  writeFileSync(script, readFileSync('.ci/install'));
  const { stderr } = await runProcess(join(PATH, 'bash'), [script, 'server'], { env: { PATH } });
  assert.match(stderr, /no apt-get here[\s\S]*libwebsockets[\s\S]*esbuild/);
});

test('a checkout on Windows keeps its line ends', async () => {
  const [cwd, folder] = [temporaryFolder(), temporaryFolder()];
  const files = ['Makefile', '.ci/install'];
  for (const file of [...files, '.gitattributes']) cpSync(file, join(cwd, file));
  const git = (...args) => succeed('git', ['-c', 'core.autocrlf=true', ...args], { cwd });
  await git('init', '--quiet');
  await git('add', '.');
  await git('checkout-index', `--prefix=${folder}/`, ...files);
  for (const file of files) assert.ok(!readFileSync(join(folder, file)).includes('\r'), file);
});
