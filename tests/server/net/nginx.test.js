// The shipped nginx example, with only its ports and its certificate changed.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join as joinPath } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { closePage, launchBrowser, openPage, waitForSeat } from '../../support/browser.js';
import { ROOT } from '../../support/folders.js';
import { freePort, waitForPort } from '../../support/ports.js';
import { startProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { upgradeStatus } from '../honest-player.js';
import { makeCertificate } from './certificates.js';
import { request } from './wire.js';

/** Chromium takes any name under localhost for loopback, without asking DNS. */
const SITE = 'games.localhost';

function writeConfiguration({ cert, key, folder }, port, serverPort) {
  let example = readFileSync(joinPath(ROOT, 'docker/nginx.conf'), 'utf8');
  for (const [shipped, ours] of [
    ['listen 443', `listen 127.0.0.1:${port}`],
    ['127.0.0.1:8080', `127.0.0.1:${serverPort}`],
    ['/etc/ssl/example.org/fullchain.pem', cert],
    ['/etc/ssl/example.org/privkey.pem', key],
  ]) {
    assert.ok(example.includes(shipped), shipped);
    example = example.replace(shipped, ours);
  }
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${folder}/${kind};`)
    .join('\n');
  const path = joinPath(folder, 'nginx.conf');
  writeFileSync(
    path,
    `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}
     http { access_log off; ${scratch}\n${example} }`,
  );
  return path;
}

describe('behind nginx, with TLS, under /games/carom/', () => {
  let [server, nginx, port, ca] = [];
  before(async () => {
    const certificate = await makeCertificate({ name: SITE });
    ({ ca } = certificate);
    server = await startServer({ args: ['--trusted-proxy', '127.0.0.1'] });
    port = await freePort();
    const args = ['-e', 'stderr', '-c', writeConfiguration(certificate, port, server.port)];
    const env = { PATH: [process.env.PATH, '/usr/sbin'].join(delimiter) };
    nginx = startProcess('nginx', args, { env });
    await waitForPort(port).catch(() => assert.fail(nginx.report()));
  });
  after(async () => {
    await nginx.kill('SIGTERM');
    await server.stop();
  });

  const socketUrl = (room) => `wss://127.0.0.1:${port}/games/carom/ws/${room}`;

  it('the page loads, its socket plays, and its invite link lets a second player in', async (t) => {
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const base = `https://${SITE}:${port}/games/carom`;
    const strays = [];
    const options = {
      ignoreHTTPSErrors: true,
      prepare(page) {
        page.on('response', (response) => {
          const outside = /^https?:/.test(response.url()) && !response.url().startsWith(base);
          if (outside || response.status() >= 400) strays.push(response.url());
        });
      },
    };
    const host = await openPage(browser, base, options);
    await host.getByRole('button', { name: 'Play Breakout' }).click();
    assert.equal(await waitForSeat(host), 0);
    const link = await waitFor(() => host.locator('#invite-link').inputValue());
    assert.ok(link.startsWith(`${base}/?room=`), link);

    const guest = await openPage(browser, link, options);
    const seat = await waitForSeat(guest);
    const room = new URL(link).searchParams.get('room');
    const spectator = await join(socketUrl(room), { role: 'spectator' }, { ca });
    await guest.keyboard.down('ArrowLeft');
    await spectator.next('snapshot', ({ state }) => state.players[seat].input.move === -1);
    await spectator.close();
    for (const page of [host, guest]) await closePage(page);
    assert.deepEqual(strays, []);
  });

  it("the server sees the client's own address, and no forged one", async () => {
    const forged = { 'x-forwarded-for': '192.0.2.1', 'x-forwarded-host': 'foreign.example' };
    const options = { ca, localAddress: '127.0.0.7', headers: forged };
    const origin = 'https://foreign.example';
    assert.equal(await upgradeStatus(socketUrl('any'), { ...options, origin }), 403);
    await server.waitForLog(/warn 127\.0\.0\.7 came from a page/);
  });

  it('the metrics stay inside, and the server does not call itself local', async () => {
    const get = (path) =>
      request(`https://127.0.0.1:${port}`, { ca, path: `/games/carom/${path}` });
    const disguises = [
      'metrics',
      '/metrics',
      '%6detrics',
      'x/../metrics',
      'metrics;x',
      'metrics?x',
    ];
    disguises.push(
      ';x/../metrics',
      'x/..%3f/metrics',
      '%256detrics',
      ';metrics',
      '&metrics',
      '.;/metrics',
      '%3f/metrics',
    );
    for (const path of disguises) assert.doesNotMatch((await get(path)).text, /carom_rooms/, path);
    assert.match((await get('metrics')).text, /own port/);
    assert.equal(JSON.parse((await get('api/server')).text).local_only, false);
  });
});
