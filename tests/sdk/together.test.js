// Several games in one server.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { showsScreen } from '../clients/web/party-tour.js';
import { command, hangUp, openParty, RING, untimed } from '../server/room/party/guests.js';
import { closePage, launchBrowser, nextFrame, openPage } from '../support/browser.js';
import { ROOT } from '../support/folders.js';
import { startProcess } from '../support/process.js';
import { whenListening } from '../support/server.js';
import { edit, must, newGame, outside, PREFIX, run } from './installed.js';

const tag = await newGame('tag');
await must(tag, join(PREFIX, 'bin/carom'), 'new', 'games/chase');
const chase = join(tag, 'games/chase');

const FLAGS = ['CFLAGS=-O0 -Werror', 'WASM_OPT=', 'build/tag'];
const LISTED = 'OTHER_GAMES=games/chase';

async function serve(t, ...settings) {
  await must(tag, 'make', ...FLAGS, ...settings);
  const started = startProcess(...outside('build/tag', '--port', 0), { cwd: tag });
  const server = await whenListening(started);
  t.after(() => server.stop());
  return server;
}

async function worldsOf(server) {
  const { worlds } = await (await fetch(`${server.url}/api/worlds`)).json();
  const onPage = await (await fetch(`${server.url}/worlds.json`)).json();
  const names = (list) => [...new Set(list.map(({ world }) => world))];
  assert.deepEqual(names(onPage), names(worlds));
  return names(worlds);
}

async function refusal(...settings) {
  const { code, stderr } = await run(tag, 'make', ...FLAGS, ...settings);
  assert.notEqual(code, 0);
  return stderr;
}

test('two games that carom new began, unedited, play in one party with Ring, in a browser', async (t) => {
  const server = await serve(t, LISTED);
  assert.deepEqual((await worldsOf(server)).slice(0, 3), ['tag', 'chase', 'breakout']);

  const rounds = untimed({ world: 'tag' }, { world: 'chase' }, RING);
  const host = await openParty(server.wsUrl('mix'), { rounds, auto: false }, { rate: 10 });
  const browser = await launchBrowser();
  t.after(() => Promise.all([hangUp(host), browser.close()]));
  let sockets = 0;
  const page = await openPage(browser, `${server.url}/?room=mix`, {
    name: 'Ada',
    framesPerSecond: 10,
    prepare: (opened) => opened.on('websocket', () => sockets++),
  });
  await showsScreen(page, 'waiting');

  for (const [title, key, move] of [
    ['Tag', 'ArrowRight', 1],
    ['Chase', 'ArrowLeft', -1],
    ['Ring', 'ArrowRight', 1],
  ]) {
    await command(host, 'start');
    await showsScreen(page, 'intro');
    await page.locator('#lesson').waitFor();
    await page.getByRole('heading', { name: title }).first().waitFor();
    await command(host, 'start');
    await showsScreen(page, 'play');
    await page.locator('#game.steering').waitFor();
    const { me } = await nextFrame(page);
    await page.keyboard.down(key);
    await host.next('snapshot', ({ state }) => {
      const steered = state.players.find(({ player }) => player === me)?.input.move === move;
      return steered && (title === 'Ring') === (state.dots === undefined);
    });
    await page.keyboard.up(key);
    await command(host, 'skip');
  }
  assert.equal(sockets, 1);
  await closePage(page);
});

test('one line leaves Carom’s own games out', async (t) => {
  edit(tag, 'Makefile', 'OTHER_GAMES :=', 'OTHER_GAMES := ./games/chase/');
  edit(tag, 'Makefile', 'BUILT_IN_GAMES := yes', 'BUILT_IN_GAMES := no');
  assert.deepEqual(await worldsOf(await serve(t)), ['tag', 'chase']);
  assert.match(await refusal('BUILT_IN_GAMES=none'), /must be yes or no/);
});

test('a listed folder that is empty is named', async () => {
  const said = await refusal('OTHER_GAMES=games/chase games/later');
  assert.match(said, /lists games\/later, which has no Makefile.*git submodule update/);
});

test('games may share an asset, but not a name for two different ones', async (t) => {
  for (const game of [tag, chase]) {
    mkdirSync(join(game, 'assets'));
    t.after(() => rmSync(join(game, 'assets'), { recursive: true }));
    cpSync(join(ROOT, 'docs/tutorial/star.png'), join(game, 'assets/star.png'));
  }
  const server = await serve(t);
  assert.ok((await fetch(`${server.url}/assets/star.png`)).ok);
  writeFileSync(join(chase, 'assets/star.png'), 'another');
  assert.match(await refusal(), /assets\/star\.png differs between this game and games\/chase/);
});

test('a world’s name that two games have stops the build', async () => {
  edit(chase, 'rules.c', '.name = "chase"', '.name = "circles"');
  const said = await refusal('BUILT_IN_GAMES=yes');
  assert.match(said, /the world "circles" is in both games\/chase and the built-in games/);
  edit(chase, 'rules.c', '.name = "circles"', '.name = "chase"');
});

test('a world’s default content is in the server, and not in the page', async (t) => {
  const content = (name, text) =>
    `static Bytes ${name}(void) { return bytes_of_string("${text}"); }\n`;
  const [world, scene] = ['const World GAME_WORLD = {', 'static const Scene GAME_SCENE = {'];
  edit(chase, 'rules.c', world, `${content('all', 'Answer: 42')}${world} .default_content = all,`);
  const pageFiles = () => {
    const folder = join(tag, 'build/.work/web/worlds');
    return readdirSync(folder)
      .map((file) => readFileSync(join(folder, file), 'latin1'))
      .join('');
  };
  const hasDemo = async (server) =>
    (await (await fetch(`${server.url}/worlds.json`)).json())[1].demo;

  assert.ok(!(await hasDemo(await serve(t))));
  assert.ok(readFileSync(join(tag, 'build/tag')).includes('Answer: 42'));
  assert.ok(!pageFiles().includes('Answer: 42'));

  edit(chase, 'scene.c', scene, `${content('few', 'Sample: 7')}${scene} .demo_content = few,`);
  assert.ok(await hasDemo(await serve(t)));
  assert.ok(pageFiles().includes('Sample: 7') && !pageFiles().includes('Answer: 42'));
});
