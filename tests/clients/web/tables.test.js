// What the page does for a party that is too large for one table.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  addGuest,
  addGuests,
  command,
  hangUp,
  openParty,
  partyOf,
  RING,
  untimed,
} from '../../server/room/party/guests.js';
import { button, PHONE } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen, withHostKey } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();

async function party(t, room, options) {
  const url = shared.server.wsUrl(room);
  const host = await openParty(url, { auto: false, ...options });
  t.after(() => hangUp(host));
  const prepare = withHostKey(room, host.welcome.host_token);
  return {
    url,
    host,
    openHost: (device) => shared.visit(t, `?room=${room}&watch`, { prepare, ...device }),
  };
}

test('the form’s party gains a final for a crowd, lasts as it said, and can be given one', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  await button(page, 'Host a party').click();
  const summary = await page.getByText(/^Ring, Catch, Feast, Mural \(/).textContent();
  const [, rounds, length] = summary.match(/\((\d+ rounds), (.*)\)/);
  await button(page, 'Open the party').click();
  await showsScreen(page, 'waiting');
  const guests = await addGuests(
    shared.server.wsUrl(new URL(page.url()).searchParams.get('room')),
    33,
  );
  t.after(() => hangUp(guests));
  await page.getByText(`${rounds} with a final · 2 tables · ${length}`).waitFor();

  await button(page, 'Host').click();
  await button(page, 'Settings').click();
  await page.getByText(/^Games: /).click();
  await page.getByLabel('Final for').last().selectOption('4');
  await button(page, 'Save').click();
  const { plan } = await partyOf(guests[0], ({ plan }) => plan.at(-1).best === 4);
  assert.equal(plan.filter(({ best }) => best).length, 1);
});

test('a guest outside the final backs a finalist, and the podium says what broke the tie', async (t) => {
  const { url, host, openHost } = await party(t, 'final', {
    rounds: untimed({ ...RING, best: 2 }),
  });
  const finalists = await addGuests(url, 2);
  t.after(() => hangUp(finalists));
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  const phone = await shared.visit(t, '?room=final', { ...PHONE, name: 'Ada' });
  await phone.getByText('Pick a finalist to cheer for!').waitFor();
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await command(host, 'pause');
  const hall = await openHost();
  await button(phone, 'Cheer for Guest 2').tap();
  await phone.locator('#favourites [aria-pressed=true]').getByText('♥ 1').waitFor();
  await hall.locator('#standings li', { hasText: 'Guest 2' }).getByText('♥ 1').waitFor();

  await command(host, 'end', {}, ({ phase }) => phase === 'finished');
  await hall.getByText(/^A tie on points and scores: .Guest [12]. is first by lot\.$/).waitFor();
  assert.equal(await hall.locator('#podium [data-place="1"]').count(), 1);
  await phone.locator('#own-place').getByText('3rd of 3').waitFor();
});

test('a host finds a guest whatever the case and accents, in a list that stays put', async (t) => {
  const { url, openHost } = await party(t, 'search');
  const guests = await addGuests(url, 45);
  t.after(() => hangUp(guests));
  for (const name of ['Zoë', 'Zoey', 'Søren Strauß']) guests.push(await addGuest(url, { name }));
  const page = await openHost(PHONE);
  await button(page, 'Host').click();
  await page.getByText('And 8 more.').waitFor();
  const listed = () => page.locator('#host-guests .name').allTextContents();
  for (const [query, names] of [
    ['soren strauss', ['Søren Strauß']],
    ['nobody', []],
    [' ZOE', ['Zoë', 'Zoey']],
  ]) {
    await page.getByLabel('Find a guest').fill(query);
    assert.deepEqual(await listed(), names);
  }

  await button(page, 'Remove Zoey').focus();
  hangUp(guests.at(-2));
  guests.push(await addGuest(url, { name: 'Azoé' }));
  await page.locator('#host-guests').getByText('away').waitFor();
  await waitFor(async () => (await listed()).length === 3, 'the newcomer');
  assert.deepEqual(await listed(), ['Zoë', 'Zoey', 'Azoé']);
  assert.equal(await page.locator(':focus').getAttribute('aria-label'), 'Remove Zoey');
});
