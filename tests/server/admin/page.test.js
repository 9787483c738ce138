// The operator's page, and what a player's page makes of the operator's rules, in Chromium.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { after, test } from 'node:test';
import { layoutFaults } from '../../clients/web/layout.js';
import { startSlowLink } from '../../clients/web/slow-link.js';
import { closePage, launchBrowser, openPage, PHONE, waitForSeat } from '../../support/browser.js';
import { built, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { getJson, serve } from '../storage/games.js';
import { openSmallParty, playRun, statusesOf } from '../storage/sites.js';
import {
  assertTurnedOut,
  from,
  order,
  RUDE_NAME,
  request,
  see,
  serveWithAdmin,
  storedGames,
  TOKEN,
  winGame,
} from './operator.js';

const browser = await launchBrowser();
after(() => browser.close());

async function signIn(page, token) {
  await page.getByLabel('admin token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

test('an operator signs in, sees names as text, and uses every button', async (t) => {
  const server = await serveWithAdmin(t, ['--data', temporaryFolder()]);
  const game = await winGame(server, 'first', RUDE_NAME);
  const fields = {
    world: 'circles',
    rate: 1,
    name: RUDE_NAME,
    options: { title: '<img src=x onerror=alert(1)>' },
  };
  const rude = await join(server.wsUrl('lunch'), fields, from('192.0.2.1'));
  const eve = await join(server.wsUrl('lunch'), { name: 'Eve', rate: 1 }, from('192.0.2.2'));
  const ada = await join(server.wsUrl('lunch'), { name: 'Ada', rate: 1 }, from('192.0.2.3'));

  const page = await openPage(browser, `${server.url}/admin/`);
  const dialogs = [];
  page.on('dialog', (dialog) => dialogs.push(dialog.type()) && dialog.accept());
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await signIn(page, 'wrong');
  await page.getByText('not this server').waitFor();
  await signIn(page, TOKEN);
  await page.locator('#results').getByText(RUDE_NAME).waitFor();
  await page.locator('#rooms').getByText(RUDE_NAME).waitFor();
  await page.locator('#rooms').getByText(fields.options.title).waitFor();
  assert.equal(await page.locator('img').count(), 0);

  const [backup] = await Promise.all([page.waitForEvent('download'), press('Download a backup')]);
  await press(`Remove ${RUDE_NAME}`);
  await assertTurnedOut(rude, /removed you/);
  await press('Ban 192.0.2.2');
  await assertTurnedOut(eve, /banned your address, for another 60 min/);
  await press('Lift the ban on 192.0.2.2');
  await page.getByText('Let 192.0.2.2 back.').waitFor();
  await press('Close lunch');
  await assertTurnedOut(ada, /closed this room/);
  await page.getByRole('button', { name: 'Delete the result of first' }).click();
  await waitFor(async () => (await storedGames(server)).length === 0);
  assert.deepEqual(dialogs, ['confirm', 'confirm', 'confirm', 'confirm']);

  const data = temporaryFolder();
  const restored = await runProcess(built('carom'), [
    'restore',
    '--data',
    data,
    await backup.path(),
  ]);
  assert.equal(restored.code, 0, restored.stderr);
  const { replays } = await getJson(await serve(t, ['--data', data]), 'api/replays');
  assert.deepEqual(
    replays.map(({ replay }) => replay),
    [game.replay],
  );
  await closePage(page);
});

test('a guesser does not lock the page out, which asks twice before it bans everybody', async (t) => {
  const server = await serve(t, ['--admin-token', TOKEN]);
  const ada = await join(server.wsUrl('lunch'), { world: 'circles', rate: 1 }, from('192.0.2.1'));
  const page = await openPage(browser, `${server.url}/admin`);
  await signIn(page, TOKEN);
  const ban = page.getByRole('button', { name: 'Ban 127.0.0.1' });
  await ban.waitFor();
  const guess = () => request(server, 'GET', 'bans', { authorization: 'Bearer wrong' });
  await waitFor(async () => (await guess()).status === 429);

  let isMeant = false;
  page.on('dialog', (dialog) =>
    isMeant || !/every player/.test(dialog.message()) ? dialog.accept() : dialog.dismiss(),
  );
  await ban.click();
  await page.getByText('Nobody was banned.').waitFor();
  assert.equal(ada.closed, undefined);
  isMeant = true;
  await ban.click();
  await assertTurnedOut(ada, /banned your address/);
  await closePage(page);
});

test('an operator finds an unlisted party by a guest, and deletes it with its heat', async (t) => {
  const server = await serveWithAdmin(t);
  const { host } = await openSmallParty(server, 'class', { name: RUDE_NAME, title: 'Class 4' });
  const { paths } = await playRun(server, host);
  const page = await openPage(browser, `${server.url}/admin`);
  page.on('dialog', (dialog) => dialog.accept());
  await signIn(page, TOKEN);
  await page.locator('#results').getByText('unlisted').waitFor();
  await page.getByLabel('Find a room').fill('nobody');
  await page.locator('#parties-note').getByText('None is found.').waitFor();
  await page.getByLabel('Find a room').fill('ONERROR');
  await page.locator('#parties').getByText(RUDE_NAME).waitFor();
  await page.getByRole('button', { name: 'Delete the results of Class 4' }).click();
  await page.locator('#results-note').getByText('None is found.').waitFor();
  assert.deepEqual(await statusesOf(server, paths), [404, 404, 404]);
  await closePage(page);
});

test('a page that stays open', async (t) => {
  const server = await serveWithAdmin(t);
  const link = await startSlowLink(server.port, 0);
  t.after(() => link.stop());
  const prepare = (page) => page.clock.install();
  const page = await openPage(browser, `${link.url}/admin`, { ...PHONE, prepare });
  t.after(() => closePage(page));
  const afterRefreshes = (locator, isVisible = true) =>
    waitFor(async () => {
      await page.clock.fastForward(5000);
      return (await locator.isVisible()) === isVisible;
    }, `${locator}`);
  await signIn(page, TOKEN);
  await page.locator('#results-note').getByText('There are none.').waitFor();
  const { host } = await openSmallParty(server, 'bcd234', {
    name: 'Zoë Øst',
    title: 'Café 4b',
    listed: true,
  });
  const LISTS = ['#rooms', '#parties', '#results'];

  await t.test('shows the results that were made since it loaded', async () => {
    await playRun(server, host);
    for (const list of LISTS) await afterRefreshes(page.locator(list).getByText('Zoë Øst'));
  });

  await t.test('finds a name or a title whatever its case and accents', async () => {
    for (const text of ['zoe', 'OST', 'cafe 4']) {
      await page.getByLabel('Find a room').fill('nobody');
      for (const list of LISTS) await page.locator(`${list}-note`).getByText('None is').waitFor();
      await page.getByLabel('Find a room').fill(text);
      for (const list of LISTS) await page.locator(list).getByText('Zoë Øst').waitFor();
    }
  });

  await t.test('is alone in being told a result’s title', async () => {
    const [game] = (await getJson(server, 'api/replays')).replays;
    assert.deepEqual([game.room, game.title], ['bcd234', undefined]);
  });

  await t.test('names the players and the score before it deletes', async () => {
    const [{ replay, score }] = (await see(server, 'results')).results;
    const questionOf = async (control) => {
      const asked = page.waitForEvent('dialog').then(async (dialog) => {
        await dialog.dismiss();
        return dialog.message();
      });
      await control.tap();
      return asked;
    };
    const game = `Delete the result of Café 4b (${score} points, by Zoë Øst), for good?`;
    assert.equal(await questionOf(page.locator('#results button')), game);
    assert.match(await questionOf(page.locator('#parties button')), /Café 4b \(Zoë Øst\)/);
    await page.locator('#link').fill(`${server.url}/?replay=${replay}`);
    assert.equal(await questionOf(page.locator('#delete button')), game);
  });

  await t.test('fits a phone', async () => {
    await page.setViewportSize({ width: 320, height: 1600 });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/admin.png` });
    assert.deepEqual(await layoutFaults(page, { within: 'body' }), []);
  });

  await t.test('stops saying that the server cannot be reached once it is back', async () => {
    const complaint = page.getByText('The server cannot be reached.');
    link.cut();
    await afterRefreshes(complaint);
    link.mend();
    await afterRefreshes(complaint, false);
  });
});

test('a player with a blocked name is asked for another, and is told of a closed room', async (t) => {
  const words = joinPath(temporaryFolder(), 'words.txt');
  writeFileSync(words, 'turnip');
  const server = await serveWithAdmin(t, ['--blocked-words', words]);
  const ada = await join(server.wsUrl('lunch'), { world: 'circles', name: 'Ada', rate: 1 });
  const page = await openPage(browser, `${server.url}/?room=lunch`, {
    name: 'Turnip',
    framesPerSecond: 5,
  });
  await page.getByText('does not allow').waitFor();
  await page.locator('#answer').fill('Bob');
  await page.keyboard.press('Enter');
  await waitForSeat(page);
  await ada.next('roster', ({ players }) => players[1]?.name === 'Bob');

  await order(server, 'close?room=lunch');
  await page.getByText('operator has closed this room').waitFor();
  await closePage(page);
});

test('the page makes up no code that is blocked, and cuts no character in half', async (t) => {
  // These block three codes in five, so that ten of the page's own would not all pass.
  const words = joinPath(temporaryFolder(), 'words.txt');
  writeFileSync(words, [...'bcdfghjkmnpqrt'].map((sign) => `${sign}*\n`).join(''));
  const server = await serve(t, ['--blocked-words', words]);
  const page = await openPage(browser, server.url, { framesPerSecond: 1 });

  const crew = 'The Tuesday night crew 🇩🇪';
  await page.locator('#name').fill(`${crew}🇫🇷`);
  assert.equal(await page.locator('#name').inputValue(), crew);
  await page.keyboard.press('Home');
  await page.keyboard.type('x');
  assert.equal(await page.locator('#name').inputValue(), crew);

  const codes = await page.evaluate(async () => {
    const made = [];
    while (made.length < 10) {
      await document.getElementById('host-party').onclick();
      made.push(document.getElementById('party-code').value);
    }
    return made;
  });
  for (const code of codes) assert.match(code, /^[vwxz234679]\w{5}$/);
  await closePage(page);
});
