// carom-bot and the example bot, on a real server.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { addGuest, hangUp } from '../../server/room/party/guests.js';
import { built, ROOT } from '../../support/folders.js';
import { freePort } from '../../support/ports.js';
import { runProcess, startProcess } from '../../support/process.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { startMock } from '../native/mock.js';
import { watchRoom } from '../native/spectator.js';
import { startSlowLink } from '../web/slow-link.js';
import { EXAMPLE, startExample } from './example.js';

const BOT = built('carom-bot-sanitize');

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

function startBot(t, ...args) {
  const bot = startProcess(BOT, [...args, '--json']);
  t.after(() => bot.kill());
  return Object.assign(bot, {
    async interrupt(code = 0) {
      assert.equal((await bot.kill('SIGINT')).code, code, bot.report());
      return JSON.parse(bot.output[0]);
    },
  });
}

// It runs alone, as a server that is short of CPU admits no more players.
test('carom-bot hosts a Mural for a crowd, in which the players without a core aim too', async (t) => {
  const link = `${server.url}/?room=wall`;
  const bot = startBot(t, link, '--host', '--mode', 'mural', '--players', 130);
  await bot.waitForLog(/Joined/);
  const guest = await addGuest(server.wsUrl('wall'), { rate: 5 });
  t.after(() => hangUp(guest));
  // One who steered at random would press keys. The first 32 have cores of their own.
  const inputs = () => {
    const rest = guest
      .latest('roster')
      ?.players.filter(({ name }) => name.match(/^Bot (\d+)/)?.[1] > 32);
    const seats = guest.latest('snapshot')?.state.players ?? [];
    return seats
      .filter((seat) => rest?.some(({ player }) => player === seat.player))
      .map(({ input }) => input);
  };
  await waitFor(
    () => inputs().length > 3 && inputs().every(({ aiming }) => aiming),
    () => `bots to aim: ${JSON.stringify(inputs())} ${bot.report()}`,
  );
  assert.ok(guest.latest('party').panels > 1);

  const second = await runProcess(BOT, [link, '--host']);
  assert.match(second.stderr, /That room is open already/);
  assert.equal((await bot.interrupt()).players.placed, 130);
});

describe('carom-bot', { concurrency: 3 }, () => {
  test("opens a room with its game's options", async (t) => {
    const options = ['--option', 'seconds=45', '--option', 'teams=2'];
    const bot = startBot(t, `${server.url}/?room=own`, '--mode', 'catch', ...options);
    await bot.waitForLog(/Joined/);
    const { welcome } = (await watchRoom(t, server, 'own', {})).socket;
    assert.deepEqual(
      [welcome.mode, welcome.options.seconds, welcome.options.teams],
      ['catch', 45, 2],
    );
    await bot.interrupt();
  });

  test('fills the rooms that it is asked to, and leaves none behind', async (t) => {
    const counts = ['--rooms', 3, '--players', 2, '--spectators', 100];
    const bot = startBot(t, `${server.url}/?room=load`, ...counts, '--mode', 'arcade');
    const rooms = async () => {
      const listing = await (await fetch(`${server.url}/api/rooms`)).json();
      return listing.rooms.filter(({ room }) => room.startsWith('load'));
    };
    await bot.waitForLog(/Joined .*room=load-1/);
    assert.deepEqual(
      (await rooms()).map((room) => [room.room, room.mode, room.players, room.spectators]).sort(),
      [1, 2, 3].map((number) => [`load-${number}`, 'arcade', 2, 100]),
    );
    const { players, spectators, drops, problems } = await bot.interrupt();
    assert.deepEqual([players.placed, spectators.placed, drops, problems], [6, 300, 0, {}]);
    await waitFor(async () => (await rooms()).length === 0, 'the rooms to end', {
      timeoutMs: 20e3,
    });
  });

  test('plays whatever a room holds, and reports the ticks and the score that it saw', async (t) => {
    const watcher = await watchRoom(t, server, 'pond', { world: 'fishbowl' });
    const counts = ['--players', 2, '--spectators', 1];
    const bot = startBot(t, watcher.link, ...counts, '--name', 'Nemo', '--skill', 'hard');
    await watcher.waitForPlayer('Nemo 2');
    await bot.waitForLog(/Joined/);
    const best = () => Math.max(...watcher.state().players.map(({ score }) => score));
    await waitFor(() => best() > 0, 'a fish to feed');
    const [score, { tick }] = [best(), watcher.state()];
    await waitFor(() => watcher.state().tick > tick + 60, 'the news to spread');

    const { players, spectators } = await bot.interrupt();
    await waitFor(() => watcher.state().players.length === 0, 'the seats to be given up');
    const last = watcher.state().tick;
    const rosters = watcher.socket.all('roster');
    assert.ok(rosters.every((roster) => roster.players.every(({ connected }) => connected)));
    assert.ok(players.best_score >= score);
    assert.ok(players.ticks >= 2 * 30 && players.ticks <= 2 * last, `${players.ticks} of ${last}`);
    assert.ok(spectators.ticks > 2 * spectators.messages, 'a spectator gets ticks in bundles');
    assert.ok(players.round_trip_ms.median > 0 && players.gap_ms.longest >= players.gap_ms.median);
  });

  test('stops by itself after --seconds, and prints a report for people', async () => {
    const { code, stdout } = await runProcess(BOT, [server.url, '--seconds', 0.5]);
    assert.equal(code, 0);
    assert.match(stdout, /^players +1 of 1\n +each got +[\d.]+ ticks, .* bytes a second$/m);
    assert.match(stdout, /^dropped links +0$/m);
  });

  test('counts who was refused, and fails', async (t) => {
    const watcher = await watchRoom(t, server, 'duo', {
      world: 'breakout',
      options: { seats: 2 },
    });
    const full = await runProcess(BOT, [watcher.link, '--players', 3, '--seconds', 0, '--json']);
    const { players, problems } = JSON.parse(full.stdout);
    assert.deepEqual([full.code, players.placed, problems], [1, 2, { room_full: 1 }]);
    assert.match(full.stderr, /1 of 3 clients had no place/);

    const wrong = await runProcess(BOT, [`${watcher.link}&watch`, '--world', 'circles']);
    assert.equal(wrong.code, 1);
    assert.match(wrong.stderr, /1 x wrong_world: /);
  });

  test('tries again when the server is too busy', async (t) => {
    const welcome = { type: 'welcome', role: 'spectator' };
    const answers = [welcome, { type: 'error', code: 'server_full', message: 'Busy.' }, welcome];
    let settled = false;
    const mock = await startMock(t, {
      onJoin(socket) {
        socket.send(JSON.stringify(answers.shift()));
        if (answers.length > 0) return;
        socket.once('pong', () => {
          settled = true;
        });
        socket.ping();
      },
    });
    const bot = startBot(t, mock.url, '--spectators', 2);
    await waitFor(() => settled, 'a second try');
    const { spectators, problems } = await bot.interrupt();
    assert.deepEqual([spectators.placed, problems], [2, { server_full: 1 }]);
  });

  test('comes back after its links are cut, and counts the drops', async (t) => {
    const watcher = await watchRoom(t, server, 'cut');
    const link = await startSlowLink(server.port, 0);
    t.after(() => link.stop());
    const bot = startBot(t, `${link.url}/?room=cut`, '--players', 1, '--spectators', 2);
    await bot.waitForLog(/Joined/);
    const attendance = (connected, spectators) => () =>
      watcher.seatOf('Bot 1')?.connected === connected &&
      watcher.socket.latest('roster').spectators === spectators;
    await waitFor(attendance(true, 3), 'all to be there');
    link.cut();
    await waitFor(attendance(false, 1), 'all to be gone');
    link.mend();
    await waitFor(attendance(true, 3), 'all to be back');
    const { tick } = watcher.state();
    await waitFor(() => watcher.state().tick > tick + 30, 'the welcomes to arrive');
    assert.equal((await bot.interrupt()).drops, 3);
  });
});

describe('the example bot', () => {
  const ownSocket = process.allowedNodeEnvironmentFlags.has('--experimental-websocket');

  test("opens a room from a socket's address, with Node's WebSocket if it has one", async (t) => {
    const bot = startExample(t, server.wsUrl('own'), ownSocket ? ['--experimental-websocket'] : []);
    await waitFor(() => bot.output.includes('Playing in own as player 0'), bot.report);
  });

  test('says why it cannot play', async (t) => {
    const watcher = await watchRoom(t, server, 'round', { world: 'circles' });
    for (const [link, sentence] of [
      [watcher.link, /circles/],
      [`http://127.0.0.1:${await freePort()}/games/?room=x`, /No connection to ws:.*games\/ws\/x/],
    ]) {
      const bot = startExample(t, link);
      assert.equal((await bot.ended()).code, 1);
      assert.match(bot.report(), sentence);
    }
  });

  test('stands in the manual as it is', () => {
    const manual = readFileSync(join(ROOT, 'docs/bots.md'), 'utf8');
    assert.ok(manual.includes(readFileSync(EXAMPLE, 'utf8')));
  });
});
