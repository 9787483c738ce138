// What an author meets: `carom new`, names of their own, and slips in a definition.

import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { succeed } from '../packaging/command.js';
import { temporaryFolder } from '../support/folders.js';
import { startServer } from '../support/server.js';
import { edit, must, newGame, PREFIX, run } from './installed.js';

const carom = (cwd, ...args) => run(cwd, join(PREFIX, 'bin/carom'), ...args);
const make = (game, ...args) => run(game, 'make', 'CFLAGS=-O0', 'WASM_OPT=', ...args);
const RARE = { world: 'web', ticks: 1, state: { stars: 54321 }, expect: [{ tick: 1, state: {} }] };
const CHECKS = 'build/.work/release/checks';

function write(folder, file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
}

test('a game is named after its folder, whatever that is called', async () => {
  const parent = temporaryFolder();
  for (const [folder, name, title] of [
    ['games/air_hockey/', 'air-hockey', 'Air Hockey'],
    ['Café "<b>" $(x) 2', 'cafe-b-x-2', 'Café B X 2'],
  ]) {
    assert.equal((await carom(parent, 'new', folder)).code, 0);
    const makefile = readFileSync(join(parent, folder, 'Makefile'), 'utf8');
    assert.ok(makefile.includes(`NAME := ${name}\nTITLE := ${title}\n`), makefile);
  }
  for (const folder of ['星', 'x'.repeat(32), '']) {
    assert.match((await carom(parent, 'new', folder)).stderr, /needs a name of up to 31/);
  }
});

test('carom new fills a folder that is there, but replaces nothing', async () => {
  const parent = temporaryFolder();
  write(parent, 'tag/scene.c', 'mine');
  const refused = await carom(parent, 'new', 'tag');
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /tag\/scene\.c: is there already/);
  assert.deepEqual(readdirSync(join(parent, 'tag')), ['scene.c']);

  write(parent, 'hide/notes.txt', 'mine');
  assert.match((await carom(join(parent, 'hide'), 'new', '.')).stdout, /^Wrote Hide\./);
});

test('the libraries define no name that the headers do not declare, except UBSan’s hook', async () => {
  const headers = await succeed('grep', ['-rh', '', join(PREFIX, 'include')]);
  const declared = new Set(['main', ...headers.match(/\w+/g)]);
  const symbols = await must(PREFIX, 'sh', '-c', 'nm --defined-only --extern-only -j lib/*.a');
  const names = symbols.match(/^\w+$/gm);
  assert.ok(names.includes('world_step') && names.includes('carom__allocate'));
  assert.deepEqual(
    names.filter((name) => !declared.has(name) && !name.startsWith('carom__')),
    ['__ubsan_default_options'],
  );
});

test('pkg-config alone is enough to step a world', async () => {
  const game = await newGame('plain');
  const main = `#include "state.h"
    int main(void) { static Game game; world_start(&GAME_WORLD, &game, 1, (Bytes){0});
      world_step(&GAME_WORLD, &game, (Bytes){0}); return game.base.tick != 1; }`;
  write(game, 'main.c', main);
  await must(game, 'sh', '-c', 'cc main.c rules.c $(pkg-config --cflags --libs carom) && ./a.out');
});

test("an author's mistakes", async (t) => {
  // The name is also that of a folder which the build needs.
  const game = await newGame('web');

  await t.test('names that Carom uses inside are free, natively and in wasm', async () => {
    const names = ['allocate', 'hub_create', 'history_create', 'outbox_add', 'page_frame'];
    write(game, 'own/names.c', names.map((name) => `int ${name} = 1;\n`).join(''));
    edit(game, 'rules.c', 'place_star(state);', `place_star(state); allocate += 0;`);
    edit(game, 'rules.c', '#define SPEED', 'extern volatile int allocate;\n#define SPEED');
    const { code, stderr } = await make(game, 'build/web');
    assert.equal(code, 0, stderr);
  });

  await t.test('its title is text, and a file of web/ replaces that of the page', async (t) => {
    edit(game, 'Makefile', 'TITLE := Web', `TITLE := Tom & "Jo's" <b>`);
    write(game, 'web/icon.svg', '<svg/>');
    assert.equal((await make(game)).code, 0);
    const server = await startServer({ binary: join(game, 'build/web') });
    t.after(() => server.stop());
    const text = async (file) => (await fetch(`${server.url}/${file}`)).text();
    assert.ok((await text('')).includes(`<title>Tom &#38; &#34;Jo's&#34; &#60;b&#62;</title>`));
    assert.equal(await text('icon.svg'), '<svg/>');
    assert.ok(!(await text('')).includes('id="dev"'), 'Only `make dev` adds its panel');
    assert.ok(readFileSync(join(game, 'build/web-sdl')).includes(`Tom & "Jo's" <b>`));
  });

  const OLD_API =
    '#include "common/version.h"\n#undef CAROM_API_VERSION\n#define CAROM_API_VERSION 1';
  const CRASH = 'static int *volatile nowhere; *nowhere = 1;';
  const SLIPS = [
    [
      'build/web',
      'rules.c',
      '#include "state.h"',
      `${OLD_API}\n#include "state.h"`,
      /version 1 of/,
    ],
    ['build/web', 'rules.c', '.bot = bot,', '', /must have the functions/],
    ['build/web', 'scene.c', '.steer = steer,', '', /its scene has no `steer`/],
    ['build/web', 'scene.c', '.steer =', '.assets = {"a.png"}, .steer =', /"a\.png", which is no/],
    ['test', 'rules.c', 'NUMBER_FIELD("stars", Game, stars),', '', /a member that its table lacks/],
    ['test', 'rules.c', 'game->stars++;', CRASH, /in take_star \S*rules\.c:\d+/],
    ['build/web', 'rules.c', 'place_star(state);', CRASH, /in start \S*rules\.c:\d+/],
    ['test', 'rules.c', 'stride.y, 0, SIDE)', 'stride.y, -1, SIDE)', /out of bounds.*: y/],
    ['test', 'rules.c', 'SPEED 0.6', 'SPEED (0.5 + sizeof(void *) / 64.0)', /wasm disagree/],
  ];
  for (const [target, file, right, wrong, message] of SLIPS) {
    await t.test(`make ${target} says ${message}`, async () => {
      const before = readFileSync(join(game, file));
      edit(game, file, right, wrong);
      const { code, stdout, stderr } = await make(game, target);
      writeFileSync(join(game, file), before);
      assert.notEqual(code, 0);
      assert.match(stdout + stderr, message);
    });
  }

  await t.test('make test names the line of a crash that only a scenario reaches', async () => {
    const before = readFileSync(join(game, 'rules.c'));
    edit(
      game,
      'rules.c',
      'double deepest',
      `if (game->stars == 54321) { ${CRASH} } double deepest`,
    );
    write(game, 'tests/rare.json', JSON.stringify(RARE));
    const { code, stderr } = await make(game, 'test');
    writeFileSync(join(game, 'rules.c'), before);
    assert.notEqual(code, 0);
    assert.match(stderr, /in step \S*rules\.c:\d+/);
  });

  const UNLISTED = [
    {
      name: '`start` sets and only the scene reads',
      'state.h': ['    Vec2 star;', '    uint8_t size;\n    Vec2 star;'],
      'rules.c': ['place_star(state);', 'place_star(state); ((Game *)state)->size = 2;'],
      'scene.c': ['game->star, RADIUS)', 'game->star, RADIUS + game->size)'],
      message: /the scene reads a member that its table lacks.* after the field "stars"/,
    },
    {
      name: 'is in a list, and that only the scene’s events read',
      'state.h': ['    Vec2 position;', '    bool loud;\n    Vec2 position;'],
      'rules.c': ['(Dot){.player', '(Dot){.loud = true, .player'],
      'scene.c': ['.sparks = 16', '.sparks = 16 + after->dots[0].loud'],
      message: /`events` reads a member .* in dots\[0\], after the field "player"/,
    },
    {
      name: 'is drawn too rarely for the checks to see',
      'state.h': ['    Vec2 star;', '    Vec2 star;\n    double size;'],
      'rules.c': ['place_star(state);', 'place_star(state); ((Game *)state)->size = 2;'],
      'scene.c': ['game->star, RADIUS)', 'game->star, game->stars == 9999 ? game->size : RADIUS)'],
      message: /`start` or `join` sets a member .* after the field "star_y"/,
    },
  ];
  for (const { name, message, ...edits } of UNLISTED) {
    await t.test(`the checks place a member outside the table that ${name}`, async () => {
      const files = Object.keys(edits).map((file) => [file, readFileSync(join(game, file))]);
      for (const [file, [right, wrong]] of Object.entries(edits)) edit(game, file, right, wrong);
      await make(game, CHECKS);
      const { code, stdout } = await run(game, CHECKS, '--play');
      for (const [file, before] of files) writeFileSync(join(game, file), before);
      assert.equal(code, 1);
      assert.match(stdout, message);
    });
  }

  await t.test('once pinned, a change of the rules fails the test', async () => {
    assert.equal((await make(game, 'pin', 'test')).code, 0);
    edit(game, 'rules.c', 'SPEED 0.6', 'SPEED 0.7');
    assert.match((await make(game, 'test')).stdout, /raise \.rules/);
  });
});
