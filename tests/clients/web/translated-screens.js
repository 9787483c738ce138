// Takes a phone through the screens that a party does not have: the lobby, its forms, each game
// with its help, a result, a replay, and what goes wrong. It finds its way by ids, not by words.

import { closePage, openPage, PHONE, waitForSeat } from '../../support/browser.js';
import { join } from '../../support/socket.js';
import { faultsAtEverySize } from './layout.js';
import { tourParty } from './party-tour.js';

/** Enough for two tables, which the big screen then shows side by side. */
export const GUESTS = 33;

let roomCount = 0;

/** Resolves to the faults of layout. The options are as for tourParty. */
async function tourScreens(browser, server, { phoneSizes, locale, prepare }) {
  const device = { ...PHONE, reducedMotion: 'reduce', framesPerSecond: 5, name: 'Ada' };
  const page = await openPage(browser, 'about:blank', { ...device, locale, prepare });
  const faults = [];
  const clients = [];
  const check = async (title) =>
    faults.push(...(await faultsAtEverySize(page, `${locale}-${title}`, { at: phoneSizes })));
  const go = (address) => page.goto(`${server.url}/${address}`);

  async function openRoom(world, roomOptions) {
    const room = `${++roomCount}`;
    const fields = { role: 'spectator', rate: 1, world, options: roomOptions };
    clients.push(await join(server.wsUrl(room), fields));
    return room;
  }

  async function checkDialog(opener, id, whenOpen) {
    await page.locator(opener).first().click();
    await page.locator(`#${id}[open]`).waitFor();
    await whenOpen?.();
    await check(id);
    await page.keyboard.press('Escape');
  }

  async function unfold() {
    for (const summary of await page.locator('dialog[open] summary:visible').all()) {
      await summary.click();
    }
  }

  try {
    const { worlds } = await (await fetch(`${server.url}/api/worlds`)).json();
    for (const { world, mode } of worlds) {
      await go(`?room=${await openRoom(world, { mode, bots: 3 })}`);
      await waitForSeat(page);
      await page.locator('#standings li').nth(2).waitFor({ state: 'attached' });
      await check(`${world}-${mode}`);
      await page.locator('#open-help').click();
      await page.locator('#help[open]').waitFor();
      await check(`${world}-${mode}-help`);
    }
    await page.keyboard.press('Escape');
    await checkDialog('#open-invite', 'invite', () =>
      page.locator('#invite-code path[d]').waitFor(),
    );
    await page.locator('#open-tools').click();
    await check('menu');
    await checkDialog('#tools .language', 'languages');

    await go(
      `?room=${await openRoom('breakout', { mode: 'ring', seconds: 5, bots: 4, teams: 2 })}`,
    );
    await page.locator('#watch-replay').waitFor();
    await check('result');
    await go(
      await page
        .locator('#watch-replay')
        .getAttribute('href')
        .then((href) => new URL(href, server.url).search),
    );
    await page.locator('#transport').waitFor();
    await check('replay');

    await go('');
    await page.locator('#rooms li').first().waitFor();
    await page.locator('#scores li, #scores-note:not(:empty)').first().waitFor();
    await check('lobby');
    await checkDialog('#host-party', 'new-party', unfold);
    await checkDialog('.card .row button:not(.primary)', 'new-room', unfold);

    const full = await openRoom('breakout', { seats: 1 });
    clients.push(await join(server.wsUrl(full), { name: 'Grace', rate: 1 }));
    await go(`?room=${full}`);
    await page.locator('#seat-status:not(:empty)').waitFor();
    await check('queue');
    for (const address of ['room=404', 'room=...', 'replay=404', 'results=404']) {
      await go(`?${address}`);
      await page.locator('#problem[open]').waitFor();
      await check(`problem-${address.replace(/\W+/g, '')}`);
    }
  } finally {
    for (const { socket } of clients) socket.terminate();
    await closePage(page);
  }
  return faults;
}

export const TOURS = {
  'the lobby, the games and the errors fit a phone': tourScreens,
  'each phase of a party fits a phone and the big screen': (browser, server, options) =>
    tourParty(browser, server, { guests: GUESTS, teams: 2, playTicks: 0, ...options }),
};
