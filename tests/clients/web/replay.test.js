import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { button, nextFrame, PHONE } from '../../support/browser.js';
import { ROOT, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { CAROM } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { accessFaults } from './access.js';
import { faultsAtEverySize } from './layout.js';
import { allowSuspending, frameWhere, recordFrames } from './recorder.js';
import { shareServerAndBrowser } from './visits.js';

/** One row of explosive bricks: the first ball to reach it wins the game. */
function folderWithShortSet() {
  const folder = temporaryFolder();
  const grid = (row) => Array.from({ length: 18 }, (_, at) => (at === 3 ? row : '.').repeat(14));
  const lines = ['Level:', 'Ann', 'Fuse', 'Bricks:', ...grid('*'), 'Bonus:', ...grid('.')];
  writeFileSync(join(folder, 'Short'), `${lines.join('\n')}\n`);
  return folder;
}

const shared = shareServerAndBrowser({ serverArgs: ['--levels', folderWithShortSet()] });

const NAME = '<b>Ada</b>';

test('a finished game', async (t) => {
  let address;
  let file;
  let launchMs;

  await t.test('shows its results, a link to its replay, and "Play again"', async (t) => {
    const options = { mode: 'arcade', levels: 'Short', seed: 1 };
    const ada = await shared.join(t, 'short', { name: NAME, world: 'breakout', options, rate: 10 });
    await ada.next('snapshot', ({ state }) => state.phase === 'won');
    const states = ada.all('snapshot').map(({ state }) => state);
    launchMs = (states.find(({ balls }) => balls[0].y < states[0].balls[0].y).tick * 1000) / 60;
    const page = await shared.visit(t, '?room=short', PHONE);
    const link = page.getByRole('link', { name: 'Watch the replay' });
    // Whoever comes after the end has not won it.
    await page.getByText('Victory!').waitFor();
    await link.waitFor();
    address = await link.evaluate(({ href }) => href);
    assert.deepEqual(await page.locator('#results .name').allTextContents(), [NAME]);

    const [tab] = await Promise.all([page.waitForEvent('popup'), link.click()]);
    await tab.close();
    assert.equal(await page.evaluate(() => document.activeElement.id), 'board');
    await button(page, 'Play again').tap();
    await ada.next('snapshot', ({ state }) => state.phase === 'countdown');
  });

  await t.test('is among the high scores, and plays with pause, seek and speed', async (t) => {
    const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
    const row = page.locator('#scores li');
    assert.match(await row.textContent(), /<b>Ada<\/b>/);
    assert.match(
      await page.locator('#score-table').inputValue(),
      /Arcade · Short · 1 player · with bots or a chosen seed$/,
    );
    assert.deepEqual(await accessFaults(page), []);
    await row.getByRole('link').click();
    await page.waitForURL(address);

    await button(page, 'Pause').click();
    await button(page, 'Play').waitFor();
    await recordFrames(page);
    const { positionMs, durationMs } = await frameWhere(page);
    assert.equal((await frameWhere(page)).positionMs, positionMs);
    assert.deepEqual(await faultsAtEverySize(page, 'replay'), []);
    assert.deepEqual(await accessFaults(page), []);

    await page.getByLabel('Position').fill('1000');
    await frameWhere(page, (frame) => Math.abs(frame.positionMs - 1000) < 17 && frame.headline);
    await page.getByLabel('Speed').focus();
    await page.getByLabel('Speed').dispatchEvent('pointerdown');
    await page.getByLabel('Speed').selectOption('8');
    await page.keyboard.press('Space');
    const last = await frameWhere(page, (frame) => frame.positionMs === durationMs);
    assert.equal(last.headline, 'Victory!');

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download' }).click(),
    ]);
    assert.match(download.suggestedFilename(), /^carom-\w+\.replay$/);
    file = readFileSync(await download.path());
  });

  await t.test('opens from a file, as far as it goes, or says what is wrong', async (t) => {
    let chosen;
    const prepare = (it) => it.on('filechooser', (chooser) => chooser.setFiles(chosen));
    const page = await shared.visit(t, '/', { reducedMotion: 'reduce', prepare });
    const openFile = (buffer) => {
      chosen = { name: 'game.replay', mimeType: 'application/octet-stream', buffer };
      return button(page, 'Open a replay').click();
    };
    await openFile(Buffer.from('This is no replay.'));
    assert.match(await page.locator('#problem[open] p').textContent(), /replay.*\.$/);
    await page.keyboard.press('Escape');

    await openFile(file.subarray(0, file.length - 50));
    await page.locator('#standings').getByText(NAME).waitFor();
    await waitFor(async () => (await nextFrame(page)).positionMs > 100);
    await page.goBack();
    await page.getByRole('heading', { name: 'Live rooms' }).waitFor();
  });

  await t.test('moves at one speed, and smoothly, at 30, 60 and 144 frames a second', async (t) => {
    const prepare = (it) => allowSuspending(it, true);
    const page = await shared.visit(t, address, { prepare, reducedMotion: 'reduce' });
    await page.locator('#transport').waitFor();
    await recordFrames(page);
    const ends = [];
    for (const [round, rate] of [30, 60, 144].entries()) {
      const frames = await page.evaluate(
        ([startMs, fromMs, count, stepMs]) => {
          window.drawAt(startMs);
          const slider = document.getElementById('seek');
          slider.value = fromMs;
          slider.dispatchEvent(new Event('input'));
          window.drawn.length = 0;
          for (let frame = 0; frame <= count; frame++) window.drawAt(startMs + frame * stepMs);
          return window.drawn;
        },
        [(round + 1) * 1e6, launchMs + 50, rate / 3, 1000 / rate],
      );
      const heights = frames.map(({ discs }) => discs.at(-1).y);
      const steps = heights.slice(1).map((y, at) => heights[at] - y);
      assert.ok(Math.min(...steps) > 0.95 * Math.max(...steps), `At ${rate}: ${steps}`);
      ends.push(heights.at(-1));
    }
    assert.ok(Math.max(...ends) - Math.min(...ends) < 0.5, `The ball got to ${ends}`);
  });
});

test('a replay shows only the start of a pause', async (t) => {
  const options = { mode: 'arcade', levels: 'Short', seed: 1, listed: false };
  const ada = await shared.join(t, 'pausing', { world: 'breakout', options, rate: 30 });
  await ada.next('snapshot', ({ state }) => state.phase === 'playing');
  ada.send({ type: 'input', pause: true });
  const { tick } = await ada.next('snapshot', ({ state }) => state.phase === 'paused');
  await ada.next('snapshot', (snapshot) => snapshot.tick > tick + 3 * 60);
  ada.send({ type: 'input', launch: true });
  const { replay } = await ada.next('result');

  const prepare = (it) => allowSuspending(it, true);
  const page = await shared.visit(t, `?replay=${replay}`, { prepare, reducedMotion: 'reduce' });
  await page.locator('#transport').waitFor();
  await recordFrames(page);
  const headlines = await page.evaluate(() => {
    for (let frame = 0; frame < 100; frame++) window.drawAt(1e6 + frame * 100);
    return window.drawn.map(({ headline }) => headline);
  });
  const tenths = headlines.filter((headline) => headline === 'Paused').length;
  assert.ok(tenths >= 5 && tenths <= 10, `It showed for ${tenths} tenths of a second`);
});

test('a link to a replay that is gone says so', async (t) => {
  const page = await shared.visit(t, `?replay=${'0'.repeat(32)}`);
  await page.getByText('This replay is not here.').waitFor();
  await page.getByRole('link', { name: 'Back to the lobby' }).click();
  await page.getByRole('heading', { name: 'Live rooms' }).waitFor();
});

/** `press` does not wait for the slider, which is hidden while the world's code is fetched. */
async function seekToEnd(page) {
  await page.getByLabel('Position').waitFor();
  await page.getByLabel('Position').press('End');
}

test('a lost game’s replay does not end by saying that the level starts again', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  const file = join(ROOT, 'tests/server/storage/fixtures/1.1.0/lost.replay');
  await page.locator('#replay-file').setInputFiles(file);
  await seekToEnd(page);
  await page.getByText('Out of lives').waitFor();
  assert.equal(await page.locator('#detail').textContent(), '');
});

test('a match that carom sim saved plays from the lobby, with its names and result', async (t) => {
  const [scenario, file] = ['match.json', 'match.replay'].map((name) =>
    join(temporaryFolder(), name),
  );
  const players = [{ player: 0, name: NAME, bot: 'hard' }, { player: 1 }];
  const match = { world: 'circles', mode: 'catch', options: { seconds: 10 }, players, bots: 1 };
  writeFileSync(scenario, JSON.stringify(match));
  const { stdout } = await runProcess(CAROM, ['sim', '--replay', file, scenario]);
  const scores = JSON.parse(stdout).state.players.map(({ score }) => score);

  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open a replay').click();
  await (await chooser).setFiles(file);
  await seekToEnd(page);
  await page.locator('#results .name').first().waitFor();
  const { durationMs, resultRows } = await nextFrame(page);
  assert.equal(durationMs, 13_000);
  assert.deepEqual(Object.fromEntries(resultRows.map(({ name, score }) => [name, score])), {
    [NAME]: scores[0],
    'Player 2': scores[1],
    'Bot 3': scores[2],
  });
});
