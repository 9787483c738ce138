// The room that the page leaves for the picture on a phone. tests/clients/core/phone_test.c shows
// what every game makes of that.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closePage, launchBrowser, openPage, PHONE, waitForSeat } from '../../support/browser.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';

const MARGIN_SHARE = 0.015; // of the width, which exports.c leaves free on every side

test('with a full room, the picture has 378 by 640 pixels of a phone in every game', async (t) => {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const { worlds } = await (await fetch(`${server.url}/api/worlds`)).json();
  for (const { world, mode, max_players: bots } of worlds) {
    const room = mode || world;
    const fields = { role: 'spectator', rate: 1, world, options: { mode, bots } };
    const opener = await join(server.wsUrl(room), fields);
    const link = `${server.url}/?room=${room}`;
    const page = await openPage(browser, link, { name: 'Ada', ...PHONE, framesPerSecond: 5 });
    await waitForSeat(page);
    const { width, height } = await page.locator('#board').boundingBox();
    const margins = 2 * MARGIN_SHARE * width;
    assert.ok(width - margins >= 378 && height - margins >= 640, `${room}: ${width} by ${height}`);
    await closePage(page);
    await opener.close();
  }
});
