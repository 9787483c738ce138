// carom-sdl over a link that is secure, silent or broken.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { built, temporaryFolder } from '../../support/folders.js';
import { runProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { join as joinRoom } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { startMock } from '../native/mock.js';
import { watchRoom } from '../native/spectator.js';
import { startSlowLink } from '../web/slow-link.js';
import { GOLD, openWindow, PANEL, startClient } from './desktop.js';

async function playThroughProxy(t) {
  const server = await startServer();
  const link = await startSlowLink(server.port, 0);
  t.after(() => Promise.all([link.stop(), server.stop()]));
  const watcher = await watchRoom(t, server, 'far');
  const window = await openWindow(t, [`${link.url}/?room=far`, '--name', 'Ada']);
  await window.waitForLog(/Playing/);
  return { link, watcher, window, player: await watcher.waitForPlayer('Ada') };
}

async function assertBackInSeat({ watcher, window, player }) {
  await waitFor(() => /Playing/.test(window.logs.at(-1)), 'the client to play again');
  await window.send('keydown', 'Right');
  await watcher.waitForInput(player, ({ move }) => move === 1);
  assert.equal(watcher.state().players.length, 1);
}

async function startSecureServer(t) {
  const [certificate, key] = ['cert.pem', 'key.pem'].map((name) => join(temporaryFolder(), name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1';
  const names = '-subj /CN=localhost -addext subjectAltName=DNS:localhost';
  const words = `${request} ${names}`.split(' ');
  await runProcess('openssl', [...words, '-out', certificate, '-keyout', key]);
  const server = await startServer({ args: ['--tls-cert', certificate, '--tls-key', key] });
  t.after(() => server.stop());
  return { server, trusting: { SSL_CERT_FILE: certificate } };
}

describe('carom-sdl', { concurrency: 3 }, () => {
  test('notices a link that has gone silent, and takes its seat back', async (t) => {
    const game = await playThroughProxy(t);
    game.link.silence();
    await game.window.waitToSee('a notice', (screen) => screen.find(GOLD, 150));
    await game.window.waitForLog(/Nothing comes from the server/);
    await game.window.waitForLog(/Reconnecting/);
    await assertBackInSeat(game);
  });

  test('says that the link is cut, and carries on once it is mended', async (t) => {
    const game = await playThroughProxy(t);
    game.link.cut();
    await game.window.waitForLog(/Reconnecting/);
    await waitFor(() => !game.watcher.seatOf('Ada').connected, 'the server to miss the player');
    game.link.mend();
    await assertBackInSeat(game);
  });

  test('keeps its place in the queue over a restart', async (t) => {
    const args = ['--data', temporaryFolder()];
    let server = await startServer({ args });
    t.after(() => server.stop());
    const url = server.wsUrl('full');
    await joinRoom(url, { world: 'circles', options: { seats: 1 }, rate: 1 });
    const window = await openWindow(t, [`${server.url}/?room=full`]);
    await window.waitForLog(/The next free one is yours/);
    const { token } = (await joinRoom(url, { wait: true, rate: 1 })).welcome;

    await server.stop();
    await window.waitForLog(/Reconnecting/);
    server = await startServer({ args: [...args, '--port', server.port] });
    const behind = await joinRoom(url, { token, wait: true, rate: 1 });
    await waitFor(() => behind.latest('queue')?.place === 2, 'the window to be first again');
  });

  test('draws and takes input while no traffic arrives, below a path prefix', async (t) => {
    const mock = await startMock(t, { onJoin() {} });
    const window = await openWindow(t, [`${mock.url}/games/carom?room=Quiet&watch`]);
    await waitFor(() => mock.paths.includes('/games/carom/ws/quiet?watch'), 'the socket');
    await window.waitToSee('the bar', (screen) => screen.at(2, 2) === PANEL);
    await window.send('key', 'Escape');
    await window.waitToSee('the bar dimmed by the menu', (screen) => screen.at(2, 2) < PANEL);
    await window.send('key', 'Escape');
    await window.waitToSee('the bar again', (screen) => screen.at(2, 2) === PANEL);
  });

  test('plays over wss with a certificate that it trusts', async (t) => {
    const { server, trusting } = await startSecureServer(t);
    const watcher = await watchRoom(t, server, 'safe', undefined, { rejectUnauthorized: false });
    const link = `https://localhost:${server.port}/?room=safe`;
    const window = await openWindow(t, [link, '--name', 'Ada'], { env: trusting });
    await window.waitForLog(/Playing/);
    await window.send('keydown', 'Left');
    await watcher.waitForInput(await watcher.waitForPlayer('Ada'), ({ move }) => move === -1);
  });

  test('refuses a certificate that is unknown, or is for another name, as carom-bot does', async (t) => {
    const { server, trusting } = await startSecureServer(t);
    const cases = [
      ['localhost', '?room=safe', {}, /not trusted: self.signed.*SSL_CERT_FILE/],
      ['127.0.0.1', '', trusting, /not trusted: (IP address|hostname) mismatch/i],
    ];
    for (const [host, query, env, sentence] of cases) {
      const link = `https://${host}:${server.port}/${query}`;
      const client = await startClient(t, [link], { env });
      assert.equal((await client.ended()).code, 1);
      assert.match(client.logs.at(-1), sentence);
      const bot = await runProcess(built('carom-bot'), [link, '--seconds', 0], { env });
      assert.equal(bot.code, 1);
      assert.match(bot.stderr, sentence);
    }
  });
});
