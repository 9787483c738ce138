import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  addGuest,
  addGuests,
  command,
  hangUp,
  openParty,
  partyOf,
  pastCountdown,
  refusal,
} from '../../server/room/party/guests.js';
import { button, nextFrame, PHONE } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen, withHostKey } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser({ serverArgs: ['--public-url', 'http://192.168.1.20:8080'] });

const ROUNDS = [
  { world: 'breakout', mode: 'ring', seconds: 600, seats: 2 },
  { world: 'circles', mode: 'catch', seconds: 600 },
  { world: 'fishbowl', mode: 'feast', seconds: 600 },
];

async function party(t, room, options) {
  const url = shared.server.wsUrl(room);
  const host = await openParty(url, { rounds: ROUNDS, auto: false, ...options });
  t.after(() => hangUp(host));
  const openProjector = () =>
    shared.visit(t, `?room=${room}&watch`, { prepare: withHostKey(room, host.welcome.host_token) });
  return { url, host, openProjector };
}

test('two clicks open a party of about ten minutes, which a new tab hosts too', async (t) => {
  const page = await shared.visit(t, '/', { reducedMotion: 'reduce' });
  await button(page, 'Host a party').click();
  await button(page, 'Open the party').click();
  await page
    .getByText(/^Ring, Catch, Feast, Mural · \d rounds · about (9|1[0-2]) minutes$/)
    .waitFor();
  const room = new URL(page.url()).searchParams.get('room');
  await page.locator('#poster').getByText(`192.168.1.20:8080/${room}`).waitFor();
  assert.ok(await button(page, 'Start').isDisabled());

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await button(tab, 'Host').click();
  await button(tab, 'Hide code').click();
  await page.getByText('The code is hidden.').waitFor();
  assert.ok(!(await page.locator('#game').innerText()).includes(room));
  assert.ok(await page.locator('#poster-code').isHidden());

  await button(tab, 'Settings').click();
  await tab.getByLabel('Title').fill('Later');
  await button(tab, 'Save').click();
  await page.getByRole('heading', { name: 'Later', level: 2 }).waitFor();
});

test('a guest is told to wait after too many wrong passwords, and then gets in', async (t) => {
  const { url } = await party(t, 'guessed', { password: 'x' });
  const page = await shared.visit(t, '?room=guessed', { ...PHONE, name: 'Ada' });
  await page.getByRole('textbox', { name: 'Password' }).fill('x');
  const guess = (_, n) => refusal(url, { password: `guess ${n}` });
  await Promise.all(Array.from({ length: 110 }, guess));
  await button(page, 'Join').click();
  await page.getByText('Too many wrong passwords').waitFor();
  const getsIn = async () => {
    if (await button(page, 'Try again').isVisible()) await button(page, 'Try again').click();
    return (await page.locator('#game').getAttribute('data-link')) === 'live';
  };
  await waitFor(getsIn, 'the guest to get in', { intervalMs: 500 });
});

test('a guest', async (t) => {
  const { url, host, openProjector } = await party(t, 'guest', { password: 'x', voting: true });
  await command(host, 'lock', {}, ({ locked }) => locked);
  const page = await shared.visit(t, '?room=guest', { ...PHONE, name: 'Ada' });

  await t.test(
    'is told of a wrong password and a locked door, and comes in when it opens',
    async () => {
      await page.getByRole('textbox', { name: 'Password' }).fill('y');
      await button(page, 'Join').click();
      await page.getByText('That was not it.').waitFor();
      await page.getByRole('textbox', { name: 'Password' }).fill('x');
      await button(page, 'Join').click();
      await page.getByText('This page joins as soon as it may.').waitFor();
      await command(host, 'unlock');
      await showsScreen(page, 'waiting');
      assert.equal(await page.locator('dialog[open], #open-host:visible, #go:visible').count(), 0);
    },
  );

  await t.test('is the same person in a new tab', async () => {
    const [{ guest }] = (await partyOf(host, ({ count }) => count)).guests;
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await showsScreen(tab, 'waiting');
    await tab.close();
    await button(page, 'Play here').click();
    await page.locator('[data-link=live]').waitFor();
    const { guests } = await partyOf(host, ({ present }) => present);
    assert.deepEqual(
      guests.map((each) => [each.guest, each.name]),
      [[guest, 'Ada']],
    );
    assert.equal(await page.locator('#toast').textContent(), '');
  });

  const projector = await openProjector();
  await t.test('cheers onto the big screen', async () => {
    await showsScreen(projector, 'waiting');
    const seen = projector
      .locator('#applause')
      .getByText('🔥')
      .first()
      .waitFor({ state: 'attached' });
    const tapping = setInterval(
      () =>
        button(page, 'On fire')
          .tap()
          .catch(() => {}),
      500,
    );
    await seen.finally(() => clearInterval(tapping));
  });

  const others = await addGuests(url, 3, { password: 'x' });
  t.after(() => hangUp(others));
  await t.test('tries the controls, until the party begins', async () => {
    await button(page, 'Try Feast').click();
    await page.locator('#buttons').getByText('Dash').waitFor();
    await page.locator('#standings .you').waitFor();
    assert.equal(host.latest('party').phase, 'waiting');
    await command(host, 'start');
    await page.getByText(/^You play now, at table [12]!$/).waitFor();
    assert.match(await page.locator('#own-place').textContent(), /^Table [12]$/);
  });

  await t.test('sees the host’s pause, and the clock', async () => {
    await command(host, 'start', {}, ({ stage }) => stage === 'play');
    await button(projector, 'Pause').click();
    await page.getByText('The host has paused the party.').waitFor();
    assert.match(await page.locator('#clock').textContent(), /^(10:00|9:\d\d)$/);
    await button(projector, 'Play on').click();
    await partyOf(host, ({ paused }) => !paused);
  });

  await t.test('votes for the next game', async () => {
    await command(host, 'skip', {}, ({ phase }) => phase === 'results');
    await page.locator('#votes').getByText('Feast').click();
    await waitFor(
      async () => (await projector.locator('#votes').getByText('Feast').textContent()) === 'Feast1',
    );
    await button(projector, 'Next round').click();
    await page.getByRole('heading', { name: 'Feast' }).waitFor();
  });

  await t.test(
    'is renamed by the host, and is still there when the party is played again',
    async () => {
      await button(projector, 'Host').click();
      await button(projector, 'Rename Ada').click();
      await projector.getByRole('textbox', { name: 'New name' }).fill('Ada L.');
      await projector.keyboard.press('Enter');
      await button(projector, 'Settings').click();
      await projector.getByText('Teams, password and more').click();
      await projector.getByLabel('Keep the password').uncheck();
      await button(projector, 'Save').click();
      await partyOf(host, (party) => !party.has_password);
      await button(projector, 'End party').click();
      await button(projector, 'End it').click();
      await page.locator('#finale').getByText('Ada L.').waitFor();
      const late = await addGuest(url);
      t.after(() => hangUp(late));
      await button(projector, 'Play again').click();
      await button(projector, 'Start').click();
      await page.getByText(/^You play now, at table [123]!$/).waitFor();
      assert.ok((await nextFrame(page)).token);
    },
  );
});

test('a host', async (t) => {
  const { url, host, openProjector } = await party(t, 'care', { teams: 2, voting: true });
  const [cy, other] = [await addGuest(url, { name: 'Cy' }), await addGuest(url, { name: 'Di' })];
  t.after(() => hangUp(other));
  const projector = await openProjector();
  hangUp(cy);

  await t.test('sees who is away before the start', async () => {
    await projector.getByText('\u2068Cy\u2069 is away').waitFor();
    assert.equal(await projector.locator('#arrivals li').first().textContent(), 'Cyaway');
  });

  const phone = await shared.visit(t, '?room=care', { ...PHONE, name: 'Cy' });
  await t.test('gives a guest who has lost their browser’s storage their place back', async () => {
    await phone.getByText('Cy 2').first().waitFor();
    await button(projector, 'Host').click();
    await button(projector, 'Hand over the place of Cy').click();
    await button(projector, 'Hand it over').click();
    await phone.getByText('The host has given you back your place').waitFor();
    const { guests } = await partyOf(host, ({ count }) => count === 2);
    assert.ok(guests.some(({ guest, connected }) => guest === cy.welcome.guest && connected));
  });

  await t.test('is offered the lock after a removal, and undoes the removal', async () => {
    for (const label of ['Remove Cy', 'Remove', 'Lock it']) await button(projector, label).click();
    await partyOf(host, ({ locked }) => locked);
    await button(projector, 'Let back in: Cy').click();
    await partyOf(host, ({ removed }) => !removed.length);
    await button(phone, 'Try again').click();
    await partyOf(host, ({ present }) => present === 2);
  });

  await t.test('edits their own order of the games, and not the voted one', async () => {
    other.send({ type: 'vote', round: 3 });
    await other.next('snapshot', ({ votes }) => votes?.[2]);
    await command(host, 'start', {}, ({ plan }) => plan[0].mode === 'feast');
    await command(host, 'end', {}, ({ phase }) => phase === 'finished');
    await showsScreen(projector, 'finished');
    await button(projector, 'Settings').click();
    await projector.getByText(/^Games: Ring, Catch, Feast/).waitFor();
  });
});

test('a guest is told of a move to another team', async (t) => {
  const { url } = await party(t, 'uneven', { teams: 2 });
  const [first, second] = await addGuests(url, 2);
  t.after(() => hangUp(first, second));
  const phone = await shared.visit(t, '?room=uneven', { ...PHONE, name: 'Ada' });
  await phone.getByText('You are in team Blue.').waitFor();
  second.send({ type: 'leave' });
  await phone.getByText('you are now in team Orange.').waitFor();
});

test('the podium', async (t) => {
  const { host, openProjector } = await party(t, 'podium');
  const page = await shared.visit(t, '?room=podium', { ...PHONE, name: 'Ada' });
  await partyOf(host, ({ count }) => count);
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  const projector = await openProjector();
  await pastCountdown(host);
  const { results_id: id } = await command(host, 'end', {}, ({ phase }) => phase === 'finished');
  const savedStatus = async () => (await fetch(`${shared.server.url}/api/parties/${id}`)).status;

  await t.test('says that its link ends with a server that keeps nothing', async () => {
    await page.getByRole('link', { name: 'Results link' }).waitFor();
    await page.getByText('The results link ends when this server stops.').waitFor();
  });

  await t.test('lets only a host delete the results, and asks first', async () => {
    assert.ok(await button(page, 'Delete results').isHidden());
    await button(projector, 'Delete results').click();
    await button(projector, 'Cancel').click();
    await button(projector, 'Delete results').click();
    await waitFor(async () => (await savedStatus()) === 200, 'the results to be there still');
    await button(page, 'Replays').click();
    await button(projector, 'Delete').click();
    for (const each of [page, projector]) {
      await each.getByText('The host has deleted the results and the replays.').waitFor();
      const remains = '#result-links > :visible, #podium li, dialog[open]';
      await waitFor(async () => (await each.locator(remains).count()) === 0, 'no link to remain');
    }
    await waitFor(async () => (await savedStatus()) === 404, 'the results to be gone');
  });
});

test('a link to results that are gone says so', async (t) => {
  const page = await shared.visit(t, `?results=${'0'.repeat(32)}`);
  await page.getByText('These results are not here.').waitFor();
});

test('a long name on the podium breaks between its words', async (t) => {
  const guests = ['Maximiliana Featherstone', 'Bo', 'Konstantinos'].map((name, at) => ({
    name,
    place: at + 1,
    points: 100 - at,
  }));
  const prepare = (page) =>
    page.route('**/api/parties/*', (route) => route.fulfill({ json: { guests, finished: true } }));
  for (const viewport of [{ width: 1280, height: 720 }, PHONE.viewport]) {
    const page = await shared.visit(t, `?results=${'0'.repeat(32)}`, { prepare, viewport });
    await page.locator('#podium').waitFor();
    const lines = await page.locator('#podium bdi').evaluateAll((names) =>
      names.map((name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        return range.getClientRects().length;
      }),
    );
    assert.deepEqual(lines, [2, 1, 1]);
  }
});

test('a heat that has ended shows no result until the party has one', async (t) => {
  const { host } = await party(t, 'ending', { rounds: [{ ...ROUNDS[0], seconds: 5 }, ROUNDS[1]] });
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const prepare = (page) =>
    page.routeWebSocket(/\/ws\//, (socket) => {
      socket.connectToServer().onMessage(async (message) => {
        if (typeof message === 'string' && JSON.parse(message).phase === 'results') await released;
        socket.send(message);
      });
    });
  const page = await shared.visit(t, '?room=ending', { name: 'Ada', prepare });
  await partyOf(host, ({ count }) => count);
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await waitFor(async () => (await nextFrame(page)).results, 'the heat to end');
  await showsScreen(page, 'play');
  assert.equal(await page.locator('#overlay').innerText(), '');
  release();
  await showsScreen(page, 'results');
});
