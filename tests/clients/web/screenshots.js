// Takes the manual's pictures from a real game, and writes them to the folder that is given.

import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { openParty } from '../../server/room/party/guests.js';
import {
  launchBrowser,
  openPage,
  PHONE,
  waitForSeat,
  waitForWatching,
} from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { inviteCrowd, seatCrowd } from './crowd.js';
import { withHostKey } from './party-tour.js';

const [folder] = process.argv.slice(2);
const scratch = temporaryFolder();
const [ROOM, PARTY] = ['friday', 'k7m4xp'];
const INTO_THE_GAME_TICKS = 28 * 60;

async function shoot(page, name) {
  const path = joinPath(scratch, `${name}.png`);
  await page.screenshot({ path });
  return path;
}

/** Sets pictures side by side, in 256 colours to keep the file small. */
function publish(name, ...pictures) {
  const frame = [
    '-bordercolor',
    '#343d68',
    '-border',
    '2',
    '-bordercolor',
    '#05070e',
    '-border',
    '8',
  ];
  const palette = ['+dither', '-colors', '255', '-strip', '-define', 'png:compression-level=9'];
  const path = joinPath(folder, `${name}.png`);
  execFileSync('convert', [...pictures, ...frame, '+append', ...palette, `PNG8:${path}`]);
  console.log(path);
}

/** The projector in its waiting room, beside a phone that tries the controls. */
async function shootParty(open, url) {
  const host = await openParty(url, { title: 'Friday games' });
  const prepare = withHostKey(PARTY, host.welcome.host_token);
  const viewport = { width: 1400, height: PHONE.viewport.height };
  const hall = await open(`?room=${PARTY}&watch`, { viewport, prepare, reducedMotion: 'reduce' });
  const crowd = await inviteCrowd(url, 25);
  const phone = await open(`?room=${PARTY}`, { ...PHONE, name: 'Ada' });
  await hall.getByText('26 guests').waitFor();
  await hall.locator('#poster-code path[d]').waitFor();
  await phone.getByRole('button', { name: 'Try Ring' }).click();
  await phone.locator('#standings .first').first().waitFor();
  publish('party', await shoot(hall, 'hall'), await shoot(phone, 'guest'));
  crowd.dismiss();
  await host.close();
}

mkdirSync(folder, { recursive: true });
const server = await startServer({ args: ['--public-url', 'http://192.168.1.20:8080'] });
const browser = await launchBrowser();
try {
  const open = (query, options) => openPage(browser, `${server.url}/${query}`, options);
  const { height } = PHONE.viewport;
  const opener = await join(server.wsUrl(ROOM), {
    role: 'spectator',
    world: 'breakout',
    options: { seed: 3 },
  });
  const dismiss = await seatCrowd(server, ROOM, 7);
  const phone = await open(`?room=${ROOM}`, { ...PHONE, name: 'Ada' });
  await waitForSeat(phone);
  const screen = await open(`?room=${ROOM}&watch`, { viewport: { width: 1280, height } });
  await waitForWatching(screen);

  await phone.touchscreen.tap(140, 700);
  await opener.next('snapshot', ({ tick }) => tick > INTO_THE_GAME_TICKS);
  await phone.touchscreen.tap(250, 700);
  await phone.locator('#overlay[class=""]').waitFor({ state: 'attached' });
  publish('game', ...(await Promise.all([shoot(screen, 'screen'), shoot(phone, 'phone')])));
  await screen.close();

  const lobby = await open('', { viewport: { width: 1280, height: 880 }, name: 'Ada' });
  await lobby.locator('#rooms li').waitFor();
  publish('lobby', await shoot(lobby, 'lobby'));
  await dismiss();
  await opener.close();
  await Promise.all([lobby.close(), phone.close()]);
  await shootParty(open, server.wsUrl(PARTY));
} finally {
  await browser.close();
  await server.stop();
}
