// The native programs as commands: what they say, and how they exit.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { built, temporaryFolder } from '../../support/folders.js';
import { freePort } from '../../support/ports.js';
import { runProcess } from '../../support/process.js';
import { startMock } from './mock.js';

/** A display that shows nothing is enough here. */
const UNSEEN = { SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy' };

async function expectExit(program, args, code, sentence, env = UNSEEN) {
  const result = await runProcess(built(program), args, { env });
  assert.match(code === 0 ? result.stdout : result.stderr, sentence, `${program} ${args}`);
  assert.equal(result.code, code, `${program} ${args}`);
}

for (const program of ['carom-sdl', 'carom-bot']) {
  test(`${program} has --help and --version`, async () => {
    await expectExit(program, ['--help'], 0, new RegExp(`^usage: ${program} `));
    await expectExit(program, ['--version'], 0, new RegExp(`^${program} \\d+\\.\\d+\\.\\d+$`));
  });

  test(`${program} names the mistake in a wrong call, and exits 2`, async () => {
    await expectExit(program, ['--colour'], 2, /no flag --colour\.\nTry '.* --help'/);
    await expectExit(program, ['localhost', '-name'], 2, /no flag -n/);
    await expectExit(program, ['localhost', '--name'], 2, /--name needs a value/);
    await expectExit(program, ['localhost', '--name', 'Ada', 'L'], 2, /'L' is one argument too/);
    await expectExit(program, ['ftp://localhost'], 2, /begins with http/);
    await expectExit(program, ['localhost/?room=a_b'], 2, /room's name is 1 to 32/);
  });

  test(`${program} says that there is no server, and exits 1`, async () => {
    const server = `http://127.0.0.1:${await freePort()}/`;
    const sentence = new RegExp(`^${program}: No server answers at ${server}\\. .*start one`, 'm');
    for (const link of [server, `${server}?room=lunch`]) {
      await expectExit(program, [link], 1, sentence);
    }
  });

  test(`${program} explains an answer that is not a room`, async (t) => {
    for (const [status, sentence] of [
      [404, /no Carom server at .* \(HTTP 404\)/],
      [301, /has moved \(HTTP 301\)/],
      [502, /out of order \(HTTP 502\)/],
      [200, /is not a Carom server/],
    ]) {
      const mock = await startMock(t, { status, headers: { location: '/elsewhere' } });
      await expectExit(program, [`${mock.url}/?room=lunch`], 1, sentence);
      assert.ok(!mock.paths.includes('/elsewhere'));
    }
    const plain = await startMock(t, {});
    await expectExit(program, [plain.url.replace('http', 'https')], 1, /does not speak TLS/);
  });
}

test('carom-sdl says that there is no display', async () => {
  const env = { DISPLAY: '', WAYLAND_DISPLAY: '', SDL_VIDEODRIVER: '' };
  await expectExit('carom-sdl', [], 1, /There is no display\. .*browser/, env);
});

test('carom-sdl says that there is no font, and takes one from --font', async () => {
  const config = join(temporaryFolder(), 'fonts.conf');
  writeFileSync(config, `<fontconfig><cachedir>${temporaryFolder()}</cachedir></fontconfig>`);
  const env = { ...UNSEEN, FONTCONFIG_FILE: config };
  await expectExit('carom-sdl', [], 1, /There is no font\. Install one/, env);
  await expectExit(
    'carom-sdl',
    ['--font', config],
    1,
    /Cannot read a font from .*fonts\.conf/,
    env,
  );

  const { stdout: font } = await runProcess('fc-match', ['--format=%{file}', 'sans-serif']);
  const link = `127.0.0.1:${await freePort()}`;
  await expectExit('carom-sdl', [link, '--font', font], 1, /No server answers/, env);
});

test('carom-bot refuses numbers and names that it cannot use', async () => {
  for (const [args, sentence] of [
    [['--players', 1025], /--players takes a whole number from 0 to 1024, not '1025'/],
    [['--mode', 'ring', '--option', 'seconds=2'], /"seconds" must be a whole number from 5/],
    [['--mode', 'ring', '--option', 'speed=2'], /speed=2: this game's options are seconds, teams/],
    [['--option', 'seconds'], /write it as NAME=VALUE/],
    [['--spectators', '1,000'], /not '1,000'/],
    [['--seconds', 'nan'], /--seconds takes a number/],
    [['--players', 0], /That makes 0 clients/],
    [['--world', 'pong'], /no world 'pong'\. Choose from: --world breakout/],
    [['--world', 'circles', '--mode', 'arcade'], /with mode arcade/],
    [['--skill', 'superb'], /easy, normal or hard/],
  ]) {
    await expectExit('carom-bot', ['localhost', ...args], 2, sentence);
  }
  await expectExit('carom-bot', [], 2, /Give the link/);
  await expectExit('carom-bot', [`localhost/ws/${'x'.repeat(31)}`, '--rooms', 2], 2, /too long/);
});
