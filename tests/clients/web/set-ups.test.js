// The forms that open a party or a room: minutes, set-ups, teams, and what they keep.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addGuest, hangUp, partyOf } from '../../server/room/party/guests.js';
import { button, PHONE, waitForSeat } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { faultsAtEverySize, sizes } from './layout.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();

const SIZES = sizes('320x568', '1024x768');
const field = (page, label) => page.locator('dialog[open]').getByLabel(label, { exact: true });
const unfold = (page, summary) => page.getByText(summary).click();

/** The party that the page has opened, as a spectator is told of it. */
async function partyOpenedBy(t, page, fields = {}) {
  await showsScreen(page, 'waiting');
  const url = shared.server.wsUrl(new URL(page.url()).searchParams.get('room'));
  const watcher = await addGuest(url, { role: 'spectator', ...fields });
  t.after(() => hangUp(watcher));
  return partyOf(watcher);
}

test('three clicks open a party that fits six minutes, and the form remembers that', async (t) => {
  const page = await shared.visit(t, '/');
  await button(page, 'Host a party').click();
  await button(page, '6 minutes').click();
  await button(page, 'Open the party').click();
  const party = await partyOpenedBy(t, page);
  assert.equal(party.minutes, 6);
  assert.ok(party.total_seconds > 300 && party.total_seconds <= 345, `${party.total_seconds} s`);
  await page.locator('#plan').getByText('about 6 minutes').waitFor();

  await page.goto(shared.server.url);
  await button(page, 'Host a party').click();
  await page.getByText(`(${party.rounds} rounds, about 6 minutes)`).waitFor();
  assert.equal(await button(page, '6 minutes').getAttribute('aria-pressed'), 'true');
});

test('a set-up is saved under a name, and shared as a link without its password', async (t) => {
  const page = await shared.visit(t, '/');
  await button(page, 'Host a party').click();
  await field(page, 'Minutes').fill('4');
  await field(page, 'Title').fill('Class <7b> & 100%');
  await page.getByLabel('Give everyone a nickname').check();
  await unfold(page, 'Games:');
  await page.locator('#rounds [name=seconds]').first().fill('500');
  await page.getByText('shortened to fit 4 minutes').waitFor();
  await unfold(page, 'Games:');
  await unfold(page, 'Teams, password and more');
  await page.locator('#party-options [name=teams]').selectOption('3');
  await field(page, 'Name of team 2').fill('Owls');
  await page.getByLabel('Everyone may choose their team').check();
  await field(page, 'Password').fill('tiger');
  await unfold(page, 'Saved set-ups and sharing');
  await field(page, 'Name of this set-up').fill('Friday');
  await button(page, 'Save set-up').click();
  await button(page, 'Share a link').click();
  const link = await field(page, 'Link to this set-up').inputValue();
  assert.deepEqual(await faultsAtEverySize(page, 'set-up', { at: SIZES }), []);
  assert.doesNotMatch(link + (await page.evaluate(() => JSON.stringify(localStorage))), /tiger/);

  const other = await shared.visit(t, link);
  await button(other, 'Open the party').click();
  const party = await partyOpenedBy(t, other);
  const { minutes, title, nicknames, teams, team_names, choose_teams, has_password } = party;
  assert.deepEqual(
    [minutes, title, nicknames, teams, team_names, choose_teams, has_password],
    [4, 'Class <7b> & 100%', true, 3, ['', 'Owls'], true, false],
  );
  assert.ok(party.plan[0].seconds > 3 * party.plan[1].seconds && party.total_seconds <= 225);

  await page.reload();
  await button(page, 'Host a party').click();
  assert.deepEqual(await faultsAtEverySize(page, 'party-form', { at: SIZES }), []);
  await unfold(page, 'Saved set-ups and sharing');
  await page.getByLabel('Use a saved set-up').selectOption('Friday');
  await page.getByText('shortened to fit 4 minutes').waitFor();
  assert.equal(await field(page, 'Name of team 2').inputValue(), 'Owls');
  await button(page, 'Delete').click();
  await page.getByLabel('Use a saved set-up').waitFor({ state: 'hidden' });

  await other.goto('about:blank');
  await other.goto(link.slice(0, -9));
  await other.getByText('This set-up’s link is damaged.').waitFor();
});

test('a set-up’s link opens in a lobby that is showing, from the address bar or the Join box', async (t) => {
  const linkOf = (title) =>
    `${shared.server.url}/#set-up=${encodeURIComponent(JSON.stringify({ title }))}`;
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  await button(page, 'Host a party').waitFor();
  await page.goto(linkOf('Maths'));
  assert.equal(await field(page, 'Title').inputValue(), 'Maths');
  await page.keyboard.press('Escape');

  const box = page.getByPlaceholder('Party code or room');
  await box.fill(`Try ${linkOf('Art')}.`);
  await box.press('Enter');
  assert.equal(await field(page, 'Title').inputValue(), 'Art');
});

test('a host who opens a party on a phone is asked for a name', async (t) => {
  const page = await shared.visit(t, '/', { ...PHONE, newcomer: true });
  await button(page, 'Host a party').click();
  await button(page, 'Open the party').click();
  await field(page, 'Your name').fill('Ms Okafor');
  await button(page, 'Join').last().click();
  assert.equal((await partyOpenedBy(t, page)).guests[0].name, 'Ms Okafor');
});

test('changing the game keeps what was typed, as far as the new game allows', async (t) => {
  const page = await shared.visit(t, '/');
  await button(page, 'Host a party').click();
  await unfold(page, 'Games:');
  const seconds = page.locator('#rounds [name=seconds]').first();
  await seconds.fill('33');
  await field(page, 'Game of round 1').selectOption({ label: 'Fishbowl · Feast' });
  assert.equal(await seconds.inputValue(), '33');

  await page.goto(`${shared.server.url}/?room=typed`);
  await button(page, 'Open it').click();
  const value = (name) => page.locator(`#room-form [name=${name}]`);
  await page.locator('#world').selectOption({ label: 'Breakout · Ring' });
  await value('seconds').fill('45');
  await value('seats').fill('20');
  await value('bots').fill('3');
  await page.locator('#world').selectOption({ label: 'Breakout · Arcade' });
  assert.equal(await value('seats').inputValue(), '16');
  await page.locator('#world').selectOption({ label: 'Circles · Catch' });
  const kept = await Promise.all(
    ['seconds', 'seats', 'bots'].map((name) => value(name).inputValue()),
  );
  assert.deepEqual(kept, ['45', '20', '3']);
});

test('an open room takes no more teams than seats, and its players choose among them', async (t) => {
  const page = await shared.visit(t, '?room=sides', { ...PHONE, name: 'Ada' });
  await button(page, 'Open it').click();
  await page.locator('#world').selectOption({ label: 'Circles · Catch' });
  const seats = page.locator('#room-form [name=seats]');
  await page.locator('#room-form [name=teams]').selectOption('4');
  await seats.fill('2');
  await button(page, 'Open and play').click();
  assert.ok(await seats.evaluate(({ validity }) => validity.rangeUnderflow));

  await seats.fill('8');
  await field(page, 'Name of team 3').fill('Owls');
  await page.getByLabel('Everyone may choose their team').check();
  await button(page, 'Open and play').click();
  const me = await waitForSeat(page);
  await button(page, 'Owls').click();
  const watcher = await shared.join(t, 'sides', { role: 'spectator' });
  const own = () => watcher.latest('snapshot')?.state.players.find(({ player }) => player === me);
  await waitFor(() => own()?.team === 2, 'the player to change teams');
  await page.locator('#standings .you [data-team="2"]').waitFor();
  assert.equal(await page.locator('#toast').innerText(), '');
  assert.deepEqual(await faultsAtEverySize(page, 'open-teams', { at: SIZES }), []);
});

test('options that the server refuses lead back to the form', async (t) => {
  const rounds = [{ world: 'breakout', mode: 'ring', seconds: 60, levels: 'nowhere' }];
  const page = await shared.visit(t, `/#set-up=${encodeURIComponent(JSON.stringify({ rounds }))}`);
  await button(page, 'Open the party').click();
  await page.getByText('There is no such level set.').waitFor();
  await button(page, 'Change it').click();
  await unfold(page, 'Games:');
  await button(page, 'Use the usual games').click();
  await page.getByText('about 10 minutes').waitFor();
  await button(page, 'Open the party').click();
  await showsScreen(page, 'waiting');
});
