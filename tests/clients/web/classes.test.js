// One teacher, one party, and tablets that pass from class to class.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { hangUp, pastCountdown } from '../../server/room/party/guests.js';
import { button, nextFrame, PHONE } from '../../support/browser.js';
import { accessFaults } from './access.js';
import { faultsAtEverySize, sizes } from './layout.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();
const LIGHT = { framesPerSecond: 4, reducedMotion: 'reduce' };

const nameField = (page) => page.getByRole('textbox', { name: 'Your name' });

/** The field must not offer the last pupil's name. */
async function giveName(tablet, name) {
  assert.equal(await nameField(tablet).inputValue(), '');
  await nameField(tablet).fill(name);
  await tablet.keyboard.press('Enter');
  await tablet.getByText(`You are in, \u2068${name}\u2069!`).waitFor();
}

async function namesInCsv(page, link) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: link, exact: true }).click(),
  ]);
  const [heading, ...rows] = readFileSync(await download.path(), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(',').map((cell) => cell.replaceAll('"', '')));
  return rows.map((row) => row[heading.findIndex((cell) => /^name$/i.test(cell))]).sort();
}

test('two classes play on the same tablets, and each CSV holds its own class alone', async (t) => {
  const teacher = await shared.visit(t, '/', { ...LIGHT, viewport: { width: 960, height: 540 } });
  await button(teacher, 'Host a party').click();
  await teacher.getByLabel('Title').fill('Games');
  await button(teacher, 'Open the party').click();
  await showsScreen(teacher, 'waiting');
  const code = new URL(teacher.url()).searchParams.get('room');
  const link = `${shared.server.url}/${code}`;

  const tablets = [];
  for (const name of ['Ada', 'Bo', 'Cy']) {
    tablets.push(await shared.visit(t, link, { ...PHONE, ...LIGHT, newcomer: true }));
    await giveName(tablets.at(-1), name);
  }
  const [leftOn, handedOn, closed] = tablets;

  async function playToThePodium() {
    await teacher.getByText('3 guests').waitFor();
    await button(teacher, 'Start').click();
    await button(teacher, 'Start now').click();
    const watcher = await shared.join(t, code, { role: 'spectator', rate: 5 });
    await pastCountdown(watcher);
    hangUp(watcher);
    for (const label of ['Host', 'End party', 'End it']) await button(teacher, label).click();
    await showsScreen(teacher, 'finished');
  }
  await playToThePodium();
  await closed.goto('about:blank');

  await t.test(
    'a pupil who takes a tablet at the podium waits, and changes no result',
    async () => {
      await button(handedOn, 'Join as someone new').click();
      await giveName(handedOn, 'Di');
      await handedOn.getByText('You play when the host starts again.').waitFor();
      await teacher.getByText('1 new guest is waiting.').waitFor();
      assert.deepEqual(await namesInCsv(teacher, 'CSV'), ['Ada', 'Bo', 'Cy']);
      assert.deepEqual(await faultsAtEverySize(handedOn, 'next-run', { at: sizes('320x568') }), []);
    },
  );

  await t.test('after Next group, every tablet asks who plays', async () => {
    await button(teacher, 'Next group').click();
    await button(teacher, 'Empty the list').click();
    await teacher.getByText('Waiting for guests').waitFor();
    await giveName(leftOn, 'Eve');

    assert.equal(await nameField(handedOn).inputValue(), 'Di');
    await button(handedOn, 'Join').click();

    await closed.goto(link);
    await nameField(closed).waitFor();
    await closed.evaluate(() => sessionStorage.clear()); // as in a new tab
    await closed.reload();
    await giveName(closed, 'Flo');
  });

  await t.test(
    'the teacher comes back by the lobby and by the short link, as the host',
    async () => {
      await teacher.goto(shared.server.url);
      await teacher.getByText('You are the host of the party “Games”.').waitFor();
      await teacher.getByRole('link', { name: 'Go back to it' }).click();
      await button(teacher, 'Host').waitFor();
      await teacher.goto(link);
      await button(teacher, 'Host').waitFor();
      assert.equal((await nextFrame(teacher)).token, '');
    },
  );

  await playToThePodium();
  assert.deepEqual(await namesInCsv(teacher, 'CSV'), ['Di', 'Eve', 'Flo']);
  await button(teacher, 'Host').click();
  assert.deepEqual(await namesInCsv(teacher, 'CSV of Run 1 · Games'), ['Ada', 'Bo', 'Cy']);
  const layout = await faultsAtEverySize(teacher, 'earlier-runs', {
    at: sizes('320x568', '1280x720'),
  });
  assert.deepEqual([...layout, ...(await accessFaults(teacher))], []);
});
