// Scores, replays and a clean restart, as a client of the real server meets them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { join } from '../../support/socket.js';
import { download, getJson, serve, shortGame, sqlite, standstill } from './games.js';

const ODD_NAME = `Zoë'); --"<b>\\`;

/** Plays a game with these names in its seats, and resolves to the id of its replay. */
async function finish(server, room, names, options) {
  const clients = [];
  for (const name of names) {
    clients.push(await join(server.wsUrl(room), { ...shortGame(options), name, rate: 5 }));
  }
  return (await clients[0].next('result')).replay;
}

function summary({ boards }) {
  return boards.map(({ players, ranked, scores }) => [
    players,
    ranked,
    scores.map((game) => game.room).sort(),
  ]);
}

describe('storage', { concurrency: true }, () => {
  for (const place of ['on disk', 'in memory']) {
    const data = () => (place === 'on disk' ? ['--data', temporaryFolder()] : []);

    test(`scores and replays are listed and served ${place}`, async (t) => {
      const args = data();
      let server = await serve(t, args);
      assert.deepEqual(await getJson(server, 'api/scores'), { boards: [] });
      const [alone, , , , , secret] = await Promise.all([
        finish(server, 'alone', [ODD_NAME]),
        finish(server, 'lower', ['Lo'], { levels: 'bombs' }),
        finish(server, 'pair', ['Ada', 'Bo']),
        finish(server, 'bots', ['Cy'], { bots: 1 }),
        finish(server, 'seeded', ['Di'], { seed: 1 }),
        finish(server, 'secret', ['Ed'], { listed: false }),
      ]);
      if (args.length > 0) {
        await server.stop();
        server = await serve(t, args);
      }

      assert.deepEqual(summary(await getJson(server, 'api/scores')), [
        [1, true, ['alone', 'lower']],
        [2, true, ['pair']],
        [1, false, ['seeded']],
        [2, false, ['bots']],
      ]);
      const filtered = await getJson(server, 'api/scores?mode=arcade&players=2&ranked=false');
      assert.deepEqual(summary(filtered), [[2, false, ['bots']]]);
      assert.deepEqual(await getJson(server, 'api/scores?mode=classic'), { boards: [] });

      const { replays, total } = await getJson(server, 'api/replays');
      assert.equal(total, 5);
      assert.doesNotMatch(JSON.stringify(replays), new RegExp(`secret|${secret}`));
      assert.deepEqual(
        (await getJson(server, 'api/replays?offset=1&limit=2')).replays,
        replays.slice(1, 3),
      );
      const { finished, seconds, score, ...game } = replays.find(({ replay }) => replay === alone);
      assert.ok(Math.abs(Date.parse(finished) - Date.now()) < 120_000 && seconds >= 3 && score > 0);
      assert.deepEqual(game, {
        ...{ replay: alone, room: 'alone', world: 'breakout', mode: 'arcade', levels: 'Bombs' },
        ...{ won: true, level: 1, ranked: true, bots: false, seeded: false, most_players: 1 },
        players: [{ name: ODD_NAME, score, bot: false }],
      });

      const { response, file } = await download(server, secret);
      assert.match(response.headers.get('content-disposition'), /attachment.*carom-\w{32}\.replay/);
      assert.equal(file.toString('latin1', 0, 9), '\x89CAROM\r\n\x01');
      assert.ok(file.includes('Ed') && !file.includes('secret'));
    });

    test(`past the cap the oldest replay goes and its score stays, ${place}`, async (t) => {
      const server = await serve(t, [...data(), '--max-replays', 2]);
      const ids = await Promise.all(['a', 'b', 'c'].map((room) => finish(server, room, [room])));
      const found = await Promise.all(
        ids.map(async (id) => (await download(server, id)).response.status),
      );
      assert.deepEqual(found.sort(), [200, 200, 404]);
      const [{ scores }] = (await getJson(server, 'api/scores')).boards;
      assert.deepEqual(scores.map(({ replay }) => replay === null).sort(), [false, false, true]);
    });
  }

  test('a bad request is told its fault', async (t) => {
    const server = await serve(t);
    for (const [path, status, words] of [
      ['scores?limit=many', 400, /limit/],
      ['scores?players=-1', 400, /players/],
      ['scores?ranked=maybe', 400, /ranked/],
      ['replays?offset=1.5', 400, /offset/],
      [`replays/${'0'.repeat(32)}`, 404, /no such replay/],
      ["replays/'%20OR%201=1", 404, /no such replay/],
    ]) {
      const response = await fetch(`${server.url}/api/${path}`);
      assert.equal(response.status, status, path);
      assert.match((await response.json()).error, words);
    }
  });

  test('after SIGTERM nothing at all is lost, and a room that ended stays so', async (t) => {
    const folder = joinPath(temporaryFolder(), 'new', 'data');
    let server = await serve(t, ['--data', folder]);
    const ada = await join(server.wsUrl('game'), { world: 'breakout', name: 'Ada' });
    const gone = await join(server.wsUrl('gone'), { world: 'circles', rate: 1 });
    await ada.next('snapshot', ({ state }) => state.balls[0]?.status === 'flying');
    gone.send({ type: 'leave' });
    const late = await join(server.wsUrl('late'), { world: 'fishbowl', name: 'Bo' });
    await server.stop();
    await ada.waitForClose();
    const last = ada.latest('snapshot');

    assert.equal(await sqlite(folder, 'SELECT name FROM rooms ORDER BY name'), 'game\nlate');
    assert.ok(!readFileSync(joinPath(folder, 'carom.db')).includes(ada.welcome.token));
    server = await serve(t, ['--data', folder]);
    const watcher = await join(server.wsUrl('game'), { role: 'spectator' });
    const waiting = await watcher.next('snapshot');
    assert.equal(waiting.state.phase, 'waiting');
    assert.ok(waiting.tick > last.tick);
    assert.deepEqual(standstill(waiting.state), standstill(last.state));
    assert.deepEqual(waiting.state.paddles, last.state.paddles);

    const bo = await join(server.wsUrl('late'), { token: late.welcome.token });
    assert.equal((await bo.next('roster')).players[0].name, 'Bo');
    const back = await join(server.wsUrl('game'), { token: ada.welcome.token });
    await back.next('snapshot', ({ state }) => state.phase === 'countdown');
    await back.next('snapshot', ({ state }) => state.phase === 'playing');
  });
});
