// carom-sdl and carom-bot as a party's guests.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import {
  addGuests,
  CATCH,
  command,
  FEAST,
  hangUp,
  openParty,
  partyOf,
  pastCountdown,
  RING,
  untimed,
} from '../../server/room/party/guests.js';
import { built, temporaryFolder } from '../../support/folders.js';
import { runProcess, startProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { GOLD, openWindow } from '../sdl/desktop.js';

const BOT = built('carom-bot-sanitize');

describe('a party', { concurrency: 2 }, () => {
  let server;
  before(async () => {
    server = await startServer();
  });
  after(() => server.stop());

  async function host(t, room, options) {
    const socket = await openParty(server.wsUrl(room), { auto: false, ...options }, { rate: 10 });
    t.after(() => hangUp(socket));
    return socket;
  }
  const isPlaying = ({ stage }) => stage === 'play';
  const hasResult = ({ phase }) => phase === 'results';

  test('takes carom-sdl from its password to its podium', async (t) => {
    const rounds = untimed(RING, CATCH, FEAST);
    const ada = await host(t, 'class', { rounds, password: 'sesame', voting: true });
    const args = [`${server.url}/?room=class`, '--name', 'Bo', '--password', 'wrong'];
    const window = await openWindow(t, args, { sanitize: true });
    await window.waitForLog(/password/);
    await window.waitToSee('the field', (screen) => screen.find(GOLD, 150));
    await window.send('type', 'sesame');
    await window.send('key', 'Return');
    await window.waitForLog(/Waiting room/);
    await window.send('key', '2');
    await waitFor(() => ada.messages.some(({ cheers }) => cheers?.[1] === 1), 'the cheer');

    await command(ada, 'start');
    await window.waitForLog(/Round 1 of 3, about to begin/);
    const { guests } = await command(ada, 'start', {}, isPlaying);
    await window.waitForLog(/Playing Ring/);
    await window.send('keydown', 'Left');
    const seat = () => ada.latest('snapshot').state.players[guests[0].player];
    await waitFor(() => seat()?.input.move === -1, 'the key');
    await window.send('keyup', 'Left');

    await pastCountdown(ada);
    await command(ada, 'skip', {}, hasResult);
    await window.waitForLog(/Round 1 of 3, over/);
    await window.send('key', 'Left');
    await waitFor(() => ada.messages.some(({ votes }) => votes?.[2] === 1), 'the vote');
    await command(ada, 'start', {}, ({ stage }) => stage === 'intro');
    await command(ada, 'start', {}, isPlaying);
    await window.waitForLog(/Playing Feast/);

    await command(ada, 'end');
    await window.waitForLog(/Final standings/);
    await window.waitToSee('the podium', (screen) => {
      const step = screen.find(GOLD, 100);
      return step && step.bottom - step.top > 60;
    });
    await window.quit();
  });

  test('lets carom-sdl watch a final, and cheer for the finalist that it picks', async (t) => {
    const ada = await host(t, 'final', { rounds: untimed({ ...RING, best: 2 }) });
    const finalists = await addGuests(server.wsUrl('final'), 2);
    t.after(() => hangUp(finalists));
    await command(ada, 'start', {}, ({ stage }) => stage === 'intro');
    await command(ada, 'start', {}, isPlaying);
    const window = await openWindow(t, [`${server.url}/final`, '--name', 'Bo']);
    await window.waitForLog(/Watching Ring/);
    for (const key of ['Right', 'Right', '1']) await window.send('key', key);
    await waitFor(() => `${ada.latest('snapshot').fans}` === '0,1', 'a fan for the second seat');
    await window.quit();
  });

  test('knows carom-sdl again after a restart, and keeps it out after a kick', async (t) => {
    const ada = await host(t, 'again', { rounds: [RING] });
    const env = { XDG_DATA_HOME: temporaryFolder() };
    const open = () => openWindow(t, [`${server.url}/again`, '--name', 'Bo'], { env });
    const first = await open();
    const [{ guest }] = (await partyOf(ada, ({ present }) => present === 1)).guests;
    await first.kill('SIGKILL');
    await partyOf(ada, ({ present }) => present === 0);

    const second = await open();
    const back = await partyOf(ada, ({ present }) => present === 1);
    assert.deepEqual([back.count, back.guests[0].guest], [1, guest]);
    await command(ada, 'kick', { guest });
    await second.waitForLog(/host/);
    await second.quit(1);
    await (await open()).waitForLog(/host/);
    assert.equal(ada.latest('party').count, 0);
  });

  test('is filled by carom-bot, whose players without a core steer too', async (t) => {
    const ada = await host(t, 'hall', { rounds: untimed({ ...RING, best: 2 }) });
    const bot = startProcess(built('carom-bot'), [
      `${server.url}/hall`,
      '--players',
      1024,
      '--json',
    ]);
    t.after(() => bot.kill());
    const { guests } = await partyOf(ada, ({ present }) => present === 1024);
    // The first to come are the finalists, and those with a core make way for others.
    const cores = guests.filter(({ name }) => Number(name.split(' ')[1]) <= 32);
    for (const { guest } of cores) ada.send({ type: 'command', command: 'kick', guest });
    await command(ada, 'start', {}, ({ stage }) => stage === 'intro');
    await command(ada, 'start', {}, isPlaying);
    const steers = ({ input }) => input.move !== 0;
    await waitFor(() => ada.latest('snapshot').state.players.some(steers), 'a finalist to steer');
    await bot.kill('SIGINT');
    const { players, problems } = JSON.parse(bot.output[0]);
    assert.deepEqual([players.placed, problems], [1024 - 32, { kicked: 32 }]);
  });

  test('has carom-bot play at every table, round after round', async (t) => {
    const rounds = untimed({ ...RING, seats: 2 }, { ...RING, seats: 2 });
    const ada = await host(t, 'heats', { rounds, password: 'sesame' });
    const link = `${server.url}/heats`;
    const refused = await runProcess(BOT, [link, '--seconds', 0, '--json']);
    assert.deepEqual(JSON.parse(refused.stdout).problems, { bad_password: 1 });

    const counts = ['--players', 4, '--spectators', 1];
    const bot = startProcess(BOT, [link, ...counts, '--password', 'sesame', '--json']);
    t.after(() => bot.kill());
    await bot.waitForLog(/Joined/);
    for (const round of [1, 2]) {
      await command(ada, 'start', {}, (party) => party.round === round && party.stage === 'intro');
      await command(ada, 'start', {}, isPlaying);
      await command(ada, 'feature', { heat: round }, ({ heat }) => heat === round);
      const steers = ({ input }) => input.aiming || input.move !== 0;
      await waitFor(() => ada.latest('snapshot').state.players.every(steers), 'both to steer');
      const { guests } = await command(ada, 'skip', {}, hasResult);
      assert.deepEqual(guests.map(({ heat }) => heat).sort(), [1, 1, 2, 2]);
    }
    assert.equal((await bot.kill('SIGINT')).code, 0, bot.report());
    const { players, spectators, drops, problems } = JSON.parse(bot.output[0]);
    assert.deepEqual([players.placed, spectators.placed, drops, problems], [4, 1, 0, {}]);
  });
});
