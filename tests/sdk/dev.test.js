import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextFrame } from '../support/browser.js';
import { waitFor } from '../support/wait.js';
import { edit } from './installed.js';
import { startDeveloping } from './saves.js';

test('make dev', async (t) => {
  const { game, dev, url, page, recolour, close } = await startDeveloping(t);
  const panel = page.locator('#dev');
  const checkedTicks = async () =>
    Number(/^0 of (\d+) checked/.exec(await page.locator('#dev-progress').textContent())?.[1]);

  await t.test('shows a save in the open page, and outlasts a bad one', async () => {
    await waitFor(async () => (await nextFrame(page)).tick > 120, 'the game to run');
    assert.ok((await recolour()).tick > 120, 'The game began again');

    edit(game, 'rules.c', 'game->stars++;', 'game->stars+;');
    await dev.waitForLog(/The last good one still serves/);
    assert.ok((await fetch(url)).ok);
    edit(game, 'rules.c', 'game->stars+;', 'game->stars++;');
    await recolour();
  });

  await t.test('plays with delay and loss, and sound rules raise no alarm there', async () => {
    await panel.locator('summary').click();
    await panel.getByLabel('Added round trip').selectOption('300 ms');
    await panel.getByLabel('Packet loss').selectOption('5%');
    await waitFor(async () => (await nextFrame(page)).roundTripMs >= 290, 'the delay to show');
    const goal = (await waitFor(checkedTicks, 'ticks to be checked')) + 120;
    await page.keyboard.down('ArrowDown');
    await waitFor(async () => (await checkedTicks()) > goal, 'more ticks to be checked');
    await page.keyboard.up('ArrowDown');
    assert.equal(await panel.locator('li').count(), 0);
  });

  await t.test('names the field and the tick where a page predicts otherwise', async () => {
    const drift = 'if (game->base.tick % 50 == 7) game->star = vec2(sizeof(void *), 1);';
    edit(game, 'rules.c', 'double deepest = 0;', `double deepest = 0; ${drift}`);
    const report = await waitFor(
      async () =>
        (
          await panel
            .locator('li')
            .allTextContents()
            .catch(() => [])
        )[0],
      dev.report,
    );
    const [, tick] = /^live, seed \d+, tick (\d+): /.exec(report);
    assert.equal(tick % 50, 7);
    assert.match(report, /: star_x was predicted as 4, but the server has 8\.$/);
    await panel.getByText('Dev · +300 ms · 5% loss · prediction differs').waitFor();
  });

  await t.test('ends cleanly', async () => {
    await close();
    await dev.kill('SIGTERM');
    await assert.rejects(fetch(url));
  });
});
