// What the tests of one file share: a server, a browser, and the ways into a room.

import { after, before } from 'node:test';
import { closePage, launchBrowser, openPage, waitForSeat } from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';

export function shareServerAndBrowser({ serverArgs = [], browserArgs = [] } = {}) {
  let roomCount = 0;
  const shared = {
    /** Opens a page until the test ends. `address` may be relative to the shared server. */
    async visit(t, address, options) {
      const url = new URL(address, shared.server.url).href;
      const page = await openPage(shared.browser, url, { framesPerSecond: 10, ...options });
      t.after(() => closePage(page));
      return page;
    },

    /** Joins over JSON until the test ends. */
    async join(t, room, fields, server = shared.server) {
      const client = await join(server.wsUrl(room), fields);
      t.after(() => client.socket.terminate());
      return client;
    },

    /** Opens a room, and watches over JSON, which shows what the server makes of a page's input. */
    async openRoom(t, world = 'breakout', options = {}, server = shared.server) {
      const name = `room-${++roomCount}`;
      const fields = { role: 'spectator', rate: 30, world, options };
      const watcher = await shared.join(t, name, fields, server);
      await watcher.next('snapshot');
      const state = () => watcher.latest('snapshot').state;
      const seat = (player) => state().players.find((each) => each.player === player);
      return {
        name,
        link: `?room=${name}`,
        watcher,
        state,
        seat,
        paddle: (player) => state().paddles.find((paddle) => paddle.player === player),
        until: (test) =>
          waitFor(
            () => test(state()),
            () => `${test} in ${JSON.stringify(state())}`,
          ),
      };
    },

    /** A page that has a seat in a new room. */
    async play(t, world, { options, through = shared.server.url, ...pageOptions } = {}) {
      const room = await shared.openRoom(t, world, options);
      const page = await shared.visit(t, `${through}/${room.link}`, pageOptions);
      const me = await waitForSeat(page);
      await room.until(() => room.seat(me));
      return { room, page, me, input: () => room.seat(me).input };
    },
  };

  before(async () => {
    shared.server = await startServer({ args: serverArgs });
    shared.browser = await launchBrowser({ args: browserArgs });
  });
  after(async () => {
    await shared.browser?.close();
    await shared.server?.stop();
  });
  return shared;
}

/** Real touches, each `{ id, x, y }`. `down` and `move` list all the fingers that are down. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  return {
    down: (...fingers) => send('touchStart', fingers),
    move: (...fingers) => send('touchMove', fingers),
    lift: (...lifted) => send('touchEnd', lifted),
  };
}

/** The point at these shares of the board's width and height. */
export async function pointOnBoard(page, across, down) {
  const { x, y, width, height } = await page.locator('#board').boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** The page asks before it gives up a seat that has points, and a game may just have given some. */
export async function agreeIfAsked(page) {
  if (await page.locator('#question[open]').count()) await page.locator('#agree').click();
}

/** By the arrow in the corner. */
export async function leave(page) {
  await page.evaluate(() => {
    document.getElementById('leave').click();
    document.querySelector('#question[open] #agree')?.click();
  });
  await page.locator('#lobby').waitFor();
}
