import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { hangUp, openParty } from '../../server/room/party/guests.js';
import {
  BIG_SCREEN,
  PHONE,
  PHONE_SIDEWAYS,
  useTool,
  waitForSeat,
  waitForWatching,
} from '../../support/browser.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { faultsAtEverySize, sizes } from './layout.js';
import { withHostKey } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

// Under this name the page is no secure context, as on a LAN, yet nothing leaves loopback.
const LAN_NAME = 'carom.test';
const shared = shareServerAndBrowser({
  browserArgs: [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`, '--no-proxy-server'],
});

async function scan(page, code) {
  await page.locator(`${code} path[d]`).waitFor();
  const path = join(temporaryFolder(), 'screen.png');
  await page.screenshot({ path });
  const flags = ['--quiet', '--raw', '--nodbus', '-Sdisable', '-Sqrcode.enable'];
  return execFileSync('zbarimg', [...flags, path], { encoding: 'utf8' }).split('\n')[0];
}

async function openInvitation(page) {
  await page.getByRole('button', { name: 'Invite' }).click();
  return waitFor(() => page.locator('#invite-link').inputValue(), 'a link');
}

const warnings = (page) => page.locator('#invite-warning:visible').allTextContents();

test('over plain http on a network, the link is scanned, copied and followed', async (t) => {
  const through = `http://${LAN_NAME}:${shared.server.port}`;
  const { room, page } = await shared.play(t, 'breakout', { through });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  const link = await openInvitation(page);
  assert.equal(link, `${through}/${room.link}`);
  assert.deepEqual(await warnings(page), []);
  assert.equal(await scan(page, '#invite-code'), link);

  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByText('The link is copied.').waitFor();
  await page.keyboard.press('Escape');
  await useTool(page, 'Your name');
  await page.keyboard.press('Control+V');
  assert.equal(await page.locator('#answer').inputValue(), link.slice(0, 24));

  assert.equal(await waitForSeat(await shared.visit(t, link)), 1);
});

test('a spectator’s screen of any size has a code of the public address', async (t) => {
  const server = await startServer({ args: ['--public-url', 'https://example.org/games/carom'] });
  t.after(() => server.stop());
  const room = await shared.openRoom(t, 'breakout', { bots: 16 }, server);
  const options = { ...PHONE, deviceScaleFactor: 1 };
  const page = await shared.visit(t, `${server.url}/${room.link}&watch`, options);
  await waitForWatching(page);
  for (const { viewport } of [PHONE, PHONE_SIDEWAYS, BIG_SCREEN]) {
    await page.setViewportSize(viewport);
    assert.equal(await scan(page, '#join-code'), `https://example.org/games/carom/${room.link}`);
  }
});

for (const [name, room, args] of [
  ['a link that only this computer can use', 'local', []],
  [
    'a long address',
    'friday-games-of-class-7b',
    ['--public-url', 'https://games.a-school.example.org/carom'],
  ],
]) {
  test(`a waiting room's poster fits the screen with a password and ${name}`, async (t) => {
    const server = await startServer({ args });
    t.after(() => server.stop());
    const host = await openParty(server.wsUrl(room), { password: 'x' });
    t.after(() => hangUp(host));
    const prepare = withHostKey(room, host.welcome.host_token);
    const page = await shared.visit(t, `${server.url}/?room=${room}&watch`, { prepare });
    await page.getByText('Ask the host for the password.').waitFor();
    await page.locator('#poster-code path[d]').waitFor();
    const at = sizes('1920x1080', '1280x720', '1024x768', '1366x650', '844x340', '320x568');
    assert.deepEqual(await faultsAtEverySize(page, `poster-${room}`, { at, hall: true }), []);
    await page.setViewportSize(at[1]);
    assert.equal(await scan(page, '#poster-code'), `${args[1] ?? server.url}/?room=${room}`);
  });
}

test('opened as localhost, the page', async (t) => {
  const through = `http://localhost:${shared.server.port}`;
  const { room, page } = await shared.play(t, 'breakout', { through });

  /** The server stays on loopback, so what it would say of a network is put in its answer. */
  async function reloadWith(facts) {
    await page.route('**/api/server', async (route) => {
      const real = await (await fetch(`${shared.server.url}/api/server`)).json();
      assert.deepEqual(Object.keys({ ...real, ...facts }), Object.keys(real));
      await route.fulfill({ json: { ...real, ...facts } }).catch(() => {});
    });
    await page.reload();
  }

  await t.test('says how to open the server up', async () => {
    await openInvitation(page);
    assert.match(String(await warnings(page)), /--host\s0\.0\.0\.0/);
  });

  await t.test('gives the addresses of a server that is open', async () => {
    await reloadWith({ local_only: false, addresses: ['http://192.0.2.7:80', 'http://192.0.2.8'] });
    assert.equal(await openInvitation(page), `http://192.0.2.7:80/${room.link}`);
    assert.deepEqual(await warnings(page), []);
    await page.getByLabel('This computer’s address').selectOption({ index: 1 });
    await waitFor(async () => (await scan(page, '#invite-code')).includes('192.0.2.8'));
  });

  await t.test('asks for the address of a server that cannot know it, as in Docker', async () => {
    await reloadWith({ local_only: false, addresses: [] });
    await openInvitation(page);
    assert.match(String(await warnings(page)), /--public-url/);
    const { port } = shared.server;
    for (const [typed, address] of [
      ['no such place', `${through}/`],
      ['https://example.org/carom', 'https://example.org/carom/'],
      ['laptop:81', 'http://laptop:81/'],
      [' 192.0.2.9 ', `http://192.0.2.9:${port}/`],
    ]) {
      await page.getByLabel('The address at which others').fill(typed);
      assert.equal(await page.locator('#invite-link').inputValue(), address + room.link);
    }
    await page.reload();
    const link = await openInvitation(page);
    assert.deepEqual([link, await warnings(page)], [`http://192.0.2.9:${port}/${room.link}`, []]);
    assert.equal(await scan(page, '#invite-code'), link);
  });
});
