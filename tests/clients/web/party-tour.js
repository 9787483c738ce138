// Takes a projector and a guest's phone through every phase of a party, and checks each screen.

import { command, openParty, partyOf, pastCountdown } from '../../server/room/party/guests.js';
import { closePage, openPage, PHONE } from '../../support/browser.js';
import { accessFaults } from './access.js';
import { inviteCrowd } from './crowd.js';
import { faultsAtEverySize } from './layout.js';

export const showsScreen = (page, screen) =>
  page.locator(`#game[data-party="${screen}"]`).waitFor();

/** For `prepare`: the page holds a party's key, as the one that opened it would. */
export const withHostKey = (room, hostToken) => (page) =>
  page.addInitScript(
    (keys) => {
      localStorage['carom:rooms/'] ??= JSON.stringify(keys);
    },
    [[room, { hostToken }]],
  );

const ROUNDS = [
  { world: 'breakout', mode: 'ring', seconds: 300 },
  { world: 'circles', mode: 'catch', seconds: 300 },
  { world: 'fishbowl', mode: 'feast', seconds: 300 },
  { world: 'circles', mode: 'catch', seconds: 300, best: 8 },
];

/**
 * Resolves to the faults that were found.
 * `hallSizes` and `phoneSizes` are where to look; `access` asks axe-core too; `playTicks` is how
 * long each round is played; `locale` is the browsers'; `prepare` runs for both pages before they load.
 */
export async function tourParty(
  browser,
  server,
  { guests, teams = 0, hallSizes, phoneSizes, access, playTicks, locale = 'en', prepare },
) {
  const room = `tour${guests}${locale.toLowerCase()}`;
  const url = server.wsUrl(room);
  const options = {
    title: 'Friday games, class 7b',
    rounds: ROUNDS,
    auto: false,
    voting: true,
    teams,
  };
  const host = await openParty(url, options, { rate: 5 });
  const link = `${server.url}/?room=${room}`;
  const both = { locale, prepare, framesPerSecond: 4 };
  const hall = await openPage(browser, `${link}&watch`, {
    ...both,
    prepare: (page) =>
      Promise.all([withHostKey(room, host.welcome.host_token)(page), prepare?.(page)]),
  });
  const phone = await openPage(browser, link, { ...PHONE, ...both, name: 'Ada' });
  await showsScreen(phone, 'waiting');
  const crowd = await inviteCrowd(url, guests - 1);

  const faults = [];
  async function check(page, title, { isHall = page === hall } = {}) {
    const at = page === hall ? hallSizes : phoneSizes;
    const name = `${guests}-${page === hall ? 'hall' : 'phone'}-${title}`;
    faults.push(...(await faultsAtEverySize(page, name, { at, hall: isHall })));
    if (access) faults.push(...(await accessFaults(page)).map((fault) => `${name}: ${fault}`));
  }
  async function checkBoth(step, screen) {
    for (const page of [hall, phone]) {
      await showsScreen(page, screen);
      await check(page, `${step}-${screen}`);
    }
  }
  async function checkDialog(page, opener, title) {
    await page.locator(opener).click();
    await check(page, title, { isHall: false });
    await page.keyboard.press('Escape');
  }
  const reach = (name, test) => command(host, name, {}, test);
  async function play(ticks) {
    await reach('start', ({ stage }) => stage === 'play');
    const { tick } = host.latest('snapshot');
    await pastCountdown(host);
    await host.next('snapshot', (snapshot) => snapshot.tick > tick + ticks);
  }

  try {
    await partyOf(host, ({ count }) => count === guests);
    await hall.locator(`#arrivals[data-total="${guests}"]`).waitFor();
    await hall.locator('#poster-code path[d]').waitFor();
    await checkBoth(1, 'waiting');
    await checkDialog(hall, '#open-host', '8-controls');

    await reach('start', ({ stage }) => stage === 'intro');
    await checkBoth(2, 'intro');
    await play(playTicks);
    await checkBoth(3, 'play');
    await reach('skip', ({ phase }) => phase === 'results');
    await checkBoth(4, 'results');

    await reach('start', ({ stage }) => stage === 'intro');
    await checkBoth(5, 'intro');
    await play(playTicks);
    await checkBoth(6, 'play');
    for (let round = 2; round < ROUNDS.length; round++) {
      await reach('skip', ({ phase }) => phase === 'results');
      await reach('start', ({ stage }) => stage === 'intro');
    }
    await phone.locator('#finalists li').first().waitFor({ state: 'attached' });
    await checkBoth('7a', 'intro');
    await play(playTicks);
    for (const [at, guest] of crowd.guests.entries()) {
      guest.send({ type: 'cheer', cheer: 2, player: at % 3 });
    }
    await checkBoth('7b', 'play');
    await reach('end', ({ phase }) => phase === 'finished');
    await phone.locator('#finale').getByText('Ada', { exact: true }).waitFor({ state: 'attached' });
    await checkBoth('7c', 'finished');
    await checkDialog(hall, '#open-replays', '9-replays');
  } finally {
    crowd.dismiss();
    host.socket.terminate();
    await closePage(hall);
    await closePage(phone);
  }
  return faults;
}
