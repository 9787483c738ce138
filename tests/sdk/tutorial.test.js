// The manual's tutorial, from `carom new` to a game in Chromium that outlives a kill.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { test } from 'node:test';
import { closePage, launchBrowser, nextFrame, openPage, waitForSeat } from '../support/browser.js';
import { temporaryFolder } from '../support/folders.js';
import { startProcess } from '../support/process.js';
import { whenListening } from '../support/server.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { CHECKOUT_IS_HIDDEN, must, newGame, outside } from './installed.js';
import { blocksOf, follow, PAGE, STEPS } from './tutorial.js';

const game = await newGame('star-chase');
const source = () =>
  ['state.h', 'rules.c', 'scene.c'].map((file) => readFileSync(joinPath(game, file))).join('');
const serve = (...flags) =>
  whenListening(startProcess(...outside('build/star-chase', ...flags), { cwd: game }));
const make = (...targets) => must(game, 'make', 'CFLAGS=-O1 -Werror', 'WASM_OPT=', ...targets);

/** Steers for the star until `done(state)`, and resolves to that snapshot. */
async function chase(player, done, buttons = []) {
  let star;
  return player.next('snapshot', ({ state }) => {
    const touch = { x: state.star_x, y: state.star_y };
    if (star !== state.stars) player.send({ type: 'input', touch, buttons });
    star = state.stars;
    return done(state);
  });
}

test('the tutorial shows the template, and each of its steps builds', async (t) => {
  t.diagnostic(
    CHECKOUT_IS_HIDDEN ? 'The checkout is hidden' : 'The checkout cannot be hidden here',
  );
  const excerpts = blocksOf(PAGE).filter(({ kind }) => kind === 'c');
  assert.ok(excerpts.length > 0 && STEPS.length > 0);
  for (const { code } of excerpts) assert.ok(source().includes(code), code);

  await make('build/star-chase');
  for (const step of STEPS) {
    await follow(game, step);
    await make('build/star-chase');
  }
  const lines = source().split('\n').length;
  t.diagnostic(`${lines} lines`);
  assert.ok(lines < 400);
});

test('the finished game passes its checks, and has its own native client and bot', async () => {
  const said = await make('all', 'test');
  assert.match(said, /^ok - a contest ends on time/m);
  assert.match(said, /^ok - .* clang and wasm agree/m);
  assert.match(said, /star\.json: 1 expectation met/);
  assert.match(await must(game, 'build/star-chase-sdl', '--help'), /Plays in a window/);
  assert.match(await must(game, 'build/star-chase-bot', '--help'), /usage/i);
  assert.doesNotMatch(await must(game, 'nm', 'build/star-chase'), /SCENES|canvas_/);
});

test('a JSON client sets the option, dashes, and hears which team has won', async (t) => {
  const server = await serve('--port', 0);
  t.after(() => server.stop());
  const { worlds } = await (await fetch(`${server.url}/api/worlds`)).json();
  assert.deepEqual(
    worlds.slice(0, 2).map(({ world }) => world),
    ['star-chase', 'breakout'],
  );
  assert.ok(worlds[0].options.some(({ label }) => label === 'Stars to win'));

  const ada = await join(server.wsUrl('win'), { world: 'star-chase', options: { goal: 1 } });
  await join(server.wsUrl('win'), {});
  await chase(ada, (state) => state.dots[0].rested_at > 0, ['dash']);
  const outcome = await ada.next('outcome');
  const { teams } = (await ada.next('snapshot', ({ state }) => state.stars === 1)).state.contest;
  assert.deepEqual([teams.length, teams[outcome.winning_team].score], [2, 1]);
});

test('it is played in Chromium and over JSON, through a kill -9', async (t) => {
  const flags = ['--data', temporaryFolder()];
  let server = await serve(...flags, '--port', 0);
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));

  const options = { goal: 99, seconds: 3600 };
  const ada = await join(server.wsUrl('duel'), { name: 'Ada', world: 'star-chase', options });
  const loaded = [];
  const watching = {
    name: 'Bo',
    framesPerSecond: 10,
    prepare: (page) => page.on('response', (got) => got.ok() && loaded.push(got.url())),
  };
  const lobby = await openPage(browser, server.url, watching);
  await lobby.getByText('Be the first to reach the star.').waitFor();
  await lobby.getByRole('link', { name: /duel/ }).first().waitFor();
  await closePage(lobby);
  assert.doesNotMatch(loaded.join(), /assets/);

  const page = await openPage(browser, `${server.url}/?room=duel`, watching);
  const me = await waitForSeat(page);
  assert.match(await page.title(), /Star Chase/);
  assert.doesNotMatch(await page.title(), /Carom/);
  for (const file of ['star.png', 'chime.wav']) {
    await waitFor(() => loaded.includes(`${server.url}/assets/${file}`), `${file} to load`);
  }

  const scored = await chase(ada, (state) => state.players[0].score > 0);
  const mine = (state) => state.dots.find(({ player }) => player === me);
  await page.keyboard.down('ArrowUp');
  await page.keyboard.down('Space');
  await ada.next('snapshot', ({ state }) => mine(state).y === 0 && mine(state).rested_at > 0);
  await page.keyboard.up('ArrowUp');
  await page.keyboard.up('Space');

  // A checkpoint is written each second, on a thread that a loaded machine may keep waiting.
  await ada.next('snapshot', ({ tick }) => tick > scored.tick + 300);
  await server.kill('SIGKILL');
  server = await serve(...flags, '--port', server.port);

  const back = await join(server.wsUrl('duel'), { token: ada.welcome.token });
  const restored = (await back.next('snapshot')).state;
  assert.equal(back.welcome.player, ada.welcome.player);
  assert.equal(restored.goal, 99);
  assert.ok(restored.players[0].score > 0);
  await back.next('snapshot', ({ state }) => state.players[1].present);
  await page.keyboard.down('ArrowDown');
  await back.next('snapshot', ({ state }) => mine(state).y > 60);
  assert.equal((await nextFrame(page)).me, me);
  await closePage(page);
});
