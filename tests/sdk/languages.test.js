// A game's own catalogues, from the first empty file to the page.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, closePage, launchBrowser, openPage } from '../support/browser.js';
import { startServer } from '../support/server.js';
import { edit, must, newGame, PREFIX, run } from './installed.js';

const BUILD = ['make', 'CFLAGS=-O0', 'WASM_OPT=', 'build/tag'];

test('an author translates a game, also into a language that Carom lacks', async (t) => {
  const game = await newGame('tag');
  const translate = (file, english, translation) =>
    edit(
      game,
      `languages/${file}`,
      `"${english}"\nmsgstr ""`,
      `"${english}"\nmsgstr "${translation}"`,
    );
  // A game of an earlier release marks nothing, and its texts are no messages.
  edit(game, 'scene.c', 'N_("Star")', '"A {star}"');
  mkdirSync(join(game, 'languages/carom'), { recursive: true });
  for (const file of ['de.po', 'nl.po']) writeFileSync(join(game, 'languages', file), '');
  writeFileSync(
    join(game, 'languages/carom/nl.po'),
    readFileSync(join(PREFIX, 'share/carom/languages/carom.pot')),
  );
  assert.match(await must(game, 'make', 'catalogues'), /de\.po: 6 of 6 to translate/);

  translate('de.po', 'The most stars win.', 'Die meisten {stars} gewinnen.');
  const { code, stderr } = await run(game, ...BUILD);
  assert.notEqual(code, 0);
  assert.match(stderr, /languages\/de\.po:\d+: the English has no placeholders, but .* {stars}/);

  edit(game, 'languages/de.po', '{stars}', 'Sterne');
  translate('nl.po', 'The most stars win.', 'De meeste sterren winnen.');
  translate('carom/nl.po', 'Play {game}', 'Speel {game}');
  await must(game, ...BUILD);
  const server = await startServer({ binary: join(game, 'build/tag') });
  const browser = await launchBrowser();
  t.after(() => Promise.all([browser.close(), server.stop()]));

  for (const [locale, play, rule] of [
    ['de', 'Tag spielen', 'Die meisten Sterne gewinnen.'],
    ['nl-BE', 'Speel Tag', 'De meeste sterren winnen.'],
    ['ar', 'العب \u2068Tag\u2069', 'The most stars win.'],
  ]) {
    const page = await openPage(browser, server.url, {
      locale,
      newcomer: true,
      framesPerSecond: 5,
    });
    await button(page, play).click();
    await page.locator('#help').getByText(rule).waitFor();
    await page.locator('#help').getByText('A {star}', { exact: true }).waitFor();
    await closePage(page);
  }
});
