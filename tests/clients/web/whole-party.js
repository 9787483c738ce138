// One party from the lobby to the podium: a projector, a host's phone, two guests' phones and 28
// guests over sockets. One guest reloads, one is removed, one comes late, and the server is killed.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { addGuests, hangUp, partyOf, rejoin } from '../../server/room/party/guests.js';
import {
  button,
  closePage,
  nextFrame,
  openPage,
  PHONE,
  waitForSeat,
} from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen } from './party-tour.js';

const PASSWORD = 'Sésame';
const LIGHT = { framesPerSecond: 3, reducedMotion: 'reduce' };
const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 }, ...LIGHT };

async function openFromLobby(projector) {
  await button(projector, 'Host a party').click();
  await projector.getByLabel('Title').fill('Класс 7б');
  await projector.getByText(/^Games: Ring, Catch, Feast/).click();
  while (await button(projector, 'Remove round 3').count()) {
    await button(projector, 'Remove round 3').click();
  }
  // They end when the host says, however slow this machine is.
  await projector.getByLabel('Minutes', { exact: true }).fill('');
  for (const field of await projector.getByLabel('Seconds').all()) await field.fill('3600');
  await projector.getByText('Teams, password and more').click();
  await projector.getByLabel('Password').fill(PASSWORD);
  await projector.getByLabel('Go on to the next round by itself').uncheck();
  await button(projector, 'Open the party').click();
  await projector.getByRole('heading', { name: 'Класс 7б', level: 2 }).waitFor();
  return new URL(projector.url()).searchParams.get('room');
}

async function answer(page, label, text) {
  await page.getByRole('textbox', { name: label }).fill(text);
  await page.keyboard.press('Enter');
}

async function command(page, ...labels) {
  await button(page, 'Host').click();
  for (const label of labels)
    await page.locator('dialog[open]').getByRole('button', { name: label, exact: true }).click();
}

/** A room is saved every second, and what came after that goes with a crash. */
export async function outlastCheckpoint(watcher) {
  const { tick } = watcher.latest('snapshot');
  await watcher.next('snapshot', (snapshot) => snapshot.tick > tick + 4 * 60);
}

/**
 * `site` has the `url` and `wsUrl` of a server or a load balancer. `crash(watcher)` kills the process
 * that runs the room of that client.
 */
export async function playWholeParty(t, browser, site, crash) {
  const visit = async (address, options) => {
    const page = await openPage(browser, `${site.url}/${address}`, options);
    t.after(() => closePage(page));
    return page;
  };
  const projector = await visit('', { ...LIGHT, viewport: { width: 960, height: 540 } });
  const room = await openFromLobby(projector);

  async function arrive(name) {
    const phone = await visit(room, { ...SMALL_PHONE, newcomer: true });
    await answer(phone, 'Your name', name);
    await answer(phone, 'Password', PASSWORD);
    await phone.locator('#game[data-party]').waitFor();
    return phone;
  }
  const [host, ada, bo] = [await arrive('Host'), await arrive('=Ada'), await arrive('Bo')];
  let crowd = await addGuests(site.wsUrl(room), 28, { password: PASSWORD });
  t.after(() => hangUp(crowd));
  await projector.getByText('31 guests').waitFor();
  assert.equal(await ada.locator('#party-you').textContent(), 'You are in, \u2068=Ada\u2069!');

  await command(projector, 'Make host: Host', 'Make host');
  await projector.keyboard.press('Escape');
  await button(host, 'Start').click();
  await ada.getByText('You play now!').waitFor();
  await button(host, 'Start now').click();
  for (const page of [projector, host, ada, bo]) await showsScreen(page, 'play');
  await waitFor(
    async () => (await nextFrame(projector)).standings.some(({ score }) => score),
    'a score',
  );

  const seat = (await nextFrame(ada)).me;
  await ada.reload();
  await showsScreen(ada, 'play');
  await waitFor(async () => (await nextFrame(ada)).me === seat, 'Ada to have her seat again');

  await command(host, 'Remove Bo', 'Remove', 'Leave it open');
  await host.keyboard.press('Escape');
  await bo.getByText('The host has removed you from this party.').waitFor();
  await bo.reload();
  await bo.getByText('The host has removed you from this party.').waitFor();
  await bo.goto('about:blank');

  const late = await arrive('Late');
  await waitForSeat(late);
  await command(host, 'Skip round');
  await showsScreen(projector, 'results');
  await projector.locator('#leaders li').nth(4).waitFor({ state: 'attached' });
  const standings = await projector.locator('#leaders li').allTextContents();
  const adasResult = await ada.getByText(/ place: \+\d+ points/).textContent();

  await crash(crowd[0]);
  hangUp(crowd);
  crowd = await Promise.all(crowd.map((guest) => rejoin(guest)));
  await partyOf(crowd[0], ({ present }) => present === 31);
  for (const page of [projector, host, ada]) await page.locator('[data-link=live]').waitFor();
  assert.deepEqual(await projector.locator('#leaders li').allTextContents(), standings);
  assert.equal(await ada.locator('#party-you').textContent(), adasResult);

  await button(projector, 'Next round').click();
  await late.getByRole('heading', { name: 'Catch' }).waitFor();
  await late.getByText('You play now!').waitFor();
  await button(host, 'Start now').click();
  await showsScreen(host, 'play');
  await command(host, 'Skip round');
  await button(host, 'To the podium').click();

  const everyone = ['=Ada', 'Host', 'Late', ...crowd.map(({ fields }) => fields.name)].sort();
  await projector.locator('#finale li').nth(4).waitFor({ state: 'attached' });
  await ada.getByText(/^You came \d+\w\w of 31, with \d+ points\.$/).waitFor();

  const keys = await projector.evaluate(() => JSON.parse(localStorage['carom:rooms/'])[0][1]);
  assert.ok(
    keys.hostToken && !(projector.url() + (await projector.content())).includes(keys.hostToken),
  );
  await waitFor(
    async () =>
      (await (await fetch(`${site.url}/api/parties/${keys.results}`)).json().catch(() => ({})))
        .finished,
  );
  const [download] = await Promise.all([
    projector.waitForEvent('download'),
    projector.getByRole('link', { name: 'CSV' }).click(),
  ]);
  assert.match(readFileSync(await download.path(), 'utf8'), /'=Ada/);

  const podium = await projector.locator('#finale li').allTextContents();
  await bo.goto(
    await projector.getByRole('link', { name: 'Results link' }).evaluate(({ href }) => href),
  );
  await showsScreen(bo, 'finished');
  const saved = await bo.locator('#finale li').allTextContents();
  assert.deepEqual(saved.slice(0, podium.length), podium);
  assert.deepEqual((await bo.locator('#finale bdi').allTextContents()).sort(), everyone);
  await button(bo, 'Replays').click();
  await bo.goto(
    await bo.getByRole('link', { name: 'Watch Round 1 · Ring' }).evaluate(({ href }) => href),
  );
  await waitFor(async () => (await nextFrame(bo)).standings.length >= 30, 'the replay to show');
}
