// A party that is kind to a class: nicknames, nobody shown last, teams, awards, and names that fit.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  addGuest,
  command,
  hangUp,
  openParty,
  partyOf,
  pastCountdown,
} from '../../server/room/party/guests.js';
import { BIG_SCREEN, button, PHONE, useTool, waitForSeat } from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { waitFor } from '../../support/wait.js';
import { faultsAtEverySize, sizes } from './layout.js';
import { showsScreen, withHostKey } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const words = join(temporaryFolder(), 'words.txt');
writeFileSync(words, 'rude\ncrude\n');
const shared = shareServerAndBrowser({ serverArgs: ['--blocked-words', words] });

const RING = { world: 'breakout', mode: 'ring', seconds: 600 };
const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
const PHONES = { at: sizes('320x568', '390x844', '844x340') };
const HALLS = { at: sizes('1024x768', '1920x1080'), hall: true };

async function party(t, room, options, names = []) {
  const url = shared.server.wsUrl(room);
  const host = await openParty(url, { rounds: [RING], auto: false, ...options }, { rate: 5 });
  const guests = [];
  for (const name of names) guests.push(await addGuest(url, { name }));
  t.after(() => hangUp(host, guests));
  const prepare = withHostKey(room, host.welcome.host_token);
  return { url, host, guests, prepare };
}

/** Shows a page the party's messages as `change` leaves them, for standings that a test must know. */
const withPartyChanged = (change, next) => async (page) => {
  await next?.(page);
  await page.routeWebSocket(/\/ws\//, (socket) => {
    socket.connectToServer().onMessage((data) => {
      const message = typeof data === 'string' && JSON.parse(data);
      socket.send(
        message.type === 'party' ? JSON.stringify({ ...message, ...change(message) }) : data,
      );
    });
  });
};

const NAMES = ['Muhammad', 'Wolfgang-Amadeus', 'Maximiliane', 'Christopher', 'Bartholomew'];
const ranked = (count) =>
  Array.from({ length: count }, (_, at) => ({
    guest: 100 + at,
    name: at < NAMES.length ? NAMES[at] : `Anastasia ${at}`,
    place: at + 1,
    points: 500 - 10 * at,
    score: 3000 - 100 * at,
    player: at,
    team: at % 4,
    connected: true,
  }));

const cutNames = (page, list) =>
  page.$$eval(`${list} .name`, (names) =>
    names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent),
  );

/** Whether it is what a finger would touch at its own middle. */
const isInSight = (row) =>
  row.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test('with nicknames no name is asked for, and one that the browser knows is not sent', async (t) => {
  const { host } = await party(t, 'kind', { nicknames: true });
  const sent = [];
  const prepare = (page) =>
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => sent.push(`${payload}`)),
    );
  const known = await shared.visit(t, '?room=kind', { ...PHONE, name: 'Adalind', prepare });
  const newcomer = await shared.visit(t, '?room=kind', { ...PHONE, newcomer: true });
  for (const page of [known, newcomer]) {
    await page.getByText(/^You are in, .?\w+ \w+.?!$/).waitFor();
    assert.equal(await page.locator('dialog[open], #rename:not([hidden])').count(), 0);
  }
  await command(host, 'reset');
  await button(known, 'Join').click();
  await partyOf(host, ({ guests }) => guests.length === 1 && guests[0].guest === 3);
  assert.ok(sent.filter((text) => text.includes('"join"')).length > 1);
  assert.doesNotMatch(sent.join(), /Adalind/);
});

test('with nicknames only the host is offered the results and replays, which list every place', async (t) => {
  const { host, prepare } = await party(t, 'kept', { nicknames: true });
  const guest = await shared.visit(t, '?room=kept', PHONE);
  await showsScreen(guest, 'waiting');
  await command(host, 'start');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  await pastCountdown(host);
  await command(host, 'end', {}, ({ games }) => games?.[0]?.replay);
  const hall = await shared.visit(t, '?room=kept&watch', { prepare });
  const offers = (page) =>
    page.locator('#open-replays:visible, #csv:visible, #results-link:visible');
  await waitFor(async () => (await offers(hall).count()) === 3, 'the host’s links');
  await showsScreen(guest, 'finished');
  assert.equal(await offers(guest).count(), 0);
});

test('the big screen of a small party never names who is last, and the host can see all', async (t) => {
  const { host, prepare } = await party(t, 'three', { bots: 4 }, ['Ada', 'Bob', 'Cyd']);
  const hall = await shared.visit(t, '?room=three&watch', { prepare });
  await command(host, 'start');
  await command(host, 'start', {}, ({ stage }) => stage === 'play');
  const scores = () =>
    host
      .latest('snapshot')
      .state.players.slice(0, 3)
      .map(({ score }) => score);
  // One more save cannot close this gap before the pause.
  const lead = () => Math.max(...scores()) - Math.min(...scores());
  await waitFor(() => lead() > 100, 'a guest to lead', { timeoutMs: 120_000 });
  await command(host, 'pause', {}, ({ paused }) => paused);
  const listed = async () => (await hall.locator('#standings').textContent()).match(/Ada|Bob|Cyd/g);
  await waitFor(async () => (await listed())?.length < 3, 'the scoreboard to drop the last');

  let guests;
  for (const [name, screen] of Object.entries({ skip: 'results', start: 'finished' })) {
    // At the end a lot may reorder two who shared the lead.
    ({ guests } = await command(host, name, {}, ({ phase }) => phase === screen));
    await showsScreen(hall, screen);
    // An award may go to anyone, and tells no place.
    const text = (await hall.locator('#party-page > :not(#awards):visible').allInnerTexts()).join();
    assert.ok(text.includes(guests[0].name) && !text.includes(guests[2].name), text);
  }
  await button(hall, 'Host').click();
  await button(hall, 'Everyone’s places').click();
  await hall.locator('#all-places li').last().getByText(guests[2].name).waitFor();
});

test('the podium shows whole names, teams of one size and four shapes, and awards', async (t) => {
  const options = { teams: 4, team_names: ['Owls', 'Foxes'], choose_teams: true };
  const { host, prepare } = await party(t, 'podium', options, NAMES);
  const guests = ranked(24);
  const standings = ({ phase, you }) => {
    if (phase === 'waiting') return {};
    const own = you && { ...guests[20], guest: you.guest, name: you.name };
    const all = guests.map((guest, at) => (own && at === 20 ? own : guest));
    const winner = (at) => [{ guest: guests[at].guest, name: guests[at].name }];
    return {
      guests: all,
      you: own,
      count: 24,
      last_place: 24,
      team_points: [410, 400, 390, 380],
      result: { kind: 'places', places: all },
      awards: [
        { award: 'saves', title: 'Most saves', value: 31, guests: winner(1) },
        { award: 'goals', title: 'Most goals', value: 9, guests: [...winner(0), ...winner(4)] },
        { award: 'comeback', title: 'Best comeback', value: 7, guests: winner(2) },
      ],
    };
  };
  const hall = await shared.visit(t, '?room=podium&watch', {
    ...BIG_SCREEN,
    framesPerSecond: 4,
    prepare: withPartyChanged(standings, prepare),
  });
  const phone = await shared.visit(t, '?room=podium', {
    ...SMALL_PHONE,
    name: 'Ada',
    prepare: withPartyChanged(standings),
  });
  const checkLayout = async (screen) => {
    for (const page of [hall, phone]) await showsScreen(page, screen);
    assert.deepEqual(await faultsAtEverySize(hall, `kind-hall-${screen}`, HALLS), []);
    assert.deepEqual(await faultsAtEverySize(phone, `kind-phone-${screen}`, PHONES), []);
  };

  await t.test('a guest chooses a team in the waiting room', async () => {
    await button(phone, 'Owls').click();
    await phone.getByText('You are in team Owls.').waitFor();
    await hall.locator('#party-teams li', { hasText: 'Owls' }).getByText('3').waitFor();
    assert.equal(await phone.locator('#toast').innerText(), '');
    await checkLayout('waiting');
  });

  await command(host, 'start');
  await command(host, 'skip');
  await t.test('a result cuts no name that has room, and keeps the own row in sight', async () => {
    await checkLayout('results');
    assert.deepEqual(await cutNames(hall, '#heat-result'), []);
    assert.ok(await isInSight(phone.locator('#heat-places .you')));
  });

  await command(host, 'start');
  await checkLayout('finished');
  await t.test('a name is not broken within a word', async () => {
    for (const page of [hall, phone]) {
      const lines = await page.$$eval('#podium li:nth-child(odd) bdi', (names) =>
        names.map((name) => {
          const range = document.createRange();
          range.selectNodeContents(name);
          return range.getClientRects().length;
        }),
      );
      assert.deepEqual(lines, [1, 1]);
    }
  });
  await t.test(
    'the fourth team’s chip is as wide as the others, and each has its shape',
    async () => {
      const chips = await phone.$$eval('#party-teams li', (items) =>
        items.map((item) => [item.offsetWidth, getComputedStyle(item.firstElementChild).clipPath]),
      );
      assert.ok(
        chips.every(([width]) => Math.abs(width - chips[0][0]) <= 1),
        `${chips}`,
      );
      assert.equal(new Set(chips.map(([, shape]) => shape)).size, 4);
      assert.equal(await hall.locator('#podium [data-team]').count(), 3);
    },
  );
  await t.test('awards are shown, and a guest’s own place', async () => {
    assert.match(
      await hall.locator('#awards').innerText(),
      /Best comeback\s+Maximiliane\s+up 7 places/,
    );
    assert.match(await phone.locator('#places .you').innerText(), /^21\s+Ada/);
  });
});

test('an open room’s long result shows the own row without scrolling', async (t) => {
  const options = { mode: 'ring', seconds: 5, bots: 31, skill: 'hard' };
  const sinkOwnRow = (page) =>
    page.routeWebSocket(/\/ws\//, (socket) => {
      socket.connectToServer().onMessage((data) => {
        const message = typeof data === 'string' && JSON.parse(data);
        message.places?.sort((a, b) => Boolean(b.bot) - Boolean(a.bot));
        socket.send(message ? JSON.stringify(message) : data);
      });
    });
  const { page } = await shared.play(t, 'breakout', {
    options,
    ...SMALL_PHONE,
    prepare: sinkOwnRow,
  });
  await button(page, 'Play again').waitFor();
  await waitFor(() => isInSight(page.locator('#results .you')), 'the own row to be in sight');
});

test('a host who plays', async (t) => {
  const { host, prepare } = await party(t, 'plays', {}, ['Bo']);
  const page = await shared.visit(t, '?room=plays', { name: 'Ada', prepare });
  await useTool(page, 'Play too');
  await partyOf(host, ({ count }) => count === 2);

  await t.test('does not skip the intro with a double click on Start', async () => {
    await button(page, 'Start').dblclick();
    await button(page, 'Host').click();
    await button(page, 'Lock').click();
    assert.equal((await partyOf(host, ({ locked }) => locked)).stage, 'intro');
  });

  await t.test('is not left behind the Host dialog when play begins', async () => {
    await command(host, 'start');
    await waitForSeat(page);
    await page.locator('#host').waitFor({ state: 'hidden' });
  });
});

test('each refused name gives a sign, and so does a rename that the host has barred', async (t) => {
  const { host } = await party(t, 'names');
  const page = await shared.visit(t, '?room=names', { name: 'Ada' });
  await showsScreen(page, 'waiting');
  await useTool(page, 'Your name');
  for (const name of ['Rude', 'Crude', 'Bo']) {
    await page.locator('#answer').fill(name);
    await button(page, 'Save').click();
    if (name !== 'Bo') await page.getByText(`“${name}” was refused.`).waitFor();
  }
  await page.getByText(/You are in, .?Bo/).waitFor();
  await command(host, 'rename', { guest: 1, name: 'Cy' });
  await page.getByText(/You are in, .?Cy/).waitFor();
  await useTool(page, 'Your name');
  await page.getByText('The host has chosen your name').waitFor();
});

test('the host’s search finds a guest who waits behind more than 64 newer ones', async (t) => {
  const { url, host, guests, prepare } = await party(t, 'many', {}, ['Ada']);
  await command(host, 'start');
  await command(host, 'end');
  guests.push(await addGuest(url, { name: 'Zoë' }));
  guests.push(...(await Promise.all(Array.from({ length: 70 }, () => addGuest(url)))));
  await partyOf(host, ({ others }) => others.at(-1)?.guest === 72);
  const page = await shared.visit(t, '?room=many&watch', { prepare });
  await button(page, 'Host').click();
  await page.getByLabel('Find a guest').fill('zoe');
  await button(page, 'Remove Zoë').waitFor();
});
