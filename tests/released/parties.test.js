// Released clients and cluster processes that meet a party, or a game that they lack.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  addGuest,
  addGuests,
  CLASSIC,
  command,
  openParty,
  partyOf,
  pastCountdown,
  refusal,
  rejoin,
  untimed,
} from '../party/guests.js';
import { download, getJson, serve, shortGame } from '../storage/games.js';
import { ROOT } from '../support/folders.js';
import { startProcess } from '../support/process.js';
import { startRedis } from '../support/redis.js';
import { join } from '../support/socket.js';
import { waitFor } from '../support/wait.js';
import { NEEDS_RELEASE, RELEASED_EXAMPLE, RELEASED_SERVER, startReleasedBot } from './programs.js';

const link = (server, room) => `${server.url}/?room=${room}`;

async function playHeat(host) {
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  return command(host, 'start', {}, ({ stage }) => stage === 'play');
}

/** Resolves once that guest has sent an input that moves. */
function hasMoved(host, name) {
  const { player } = host.latest('party').guests.find((guest) => guest.name === name);
  const since = host.latest('snapshot')?.tick ?? 0;
  return host.next(
    'snapshot',
    ({ tick, state }) =>
      tick > since &&
      state.players.some(
        (each) => each.player === player && (each.input.aiming || each.input.move),
      ),
  );
}

describe('a released', { ...NEEDS_RELEASE, concurrency: 3 }, () => {
  test('binary client is refused with a sentence, and no seat, where it cannot play', async (t) => {
    const server = await serve(t);
    const host = await openParty(server.wsUrl('party'), { rounds: [CLASSIC] });
    const ada = await join(server.wsUrl('ring'), {
      world: 'breakout',
      options: { mode: 'ring' },
      rate: 1,
    });
    for (const room of ['party', 'ring']) {
      const bot = startReleasedBot(t, link(server, room));
      assert.equal((await bot.ended()).code, 1);
      const { players, problems } = JSON.parse(bot.output[0]);
      assert.deepEqual([players.placed, problems], [0, { unsupported: 1 }]);
      assert.match(bot.logs.join('\n'), /This client cannot play/);
    }
    assert.equal((await partyOf(host)).count, 0);
    for (const { players } of ada.all('roster'))
      assert.ok(players.every(({ name }) => name !== 'Bot 1'));
  });

  test("process mirrors a new one's open room through a result and a new deal", async (t) => {
    const redis = await startRedis();
    const args = ['--redis', redis.url];
    const [old, owner] = await Promise.all([
      serve(t, args, { binary: RELEASED_SERVER }),
      serve(t, args),
    ]);
    t.after(() => redis.stop());
    const ada = await join(owner.wsUrl('open'), { ...shortGame(), knows: ['party'], rate: 5 });
    const bo = await join(old.wsUrl('open'), { name: 'Bo', rate: 10 });
    const { replay } = await bo.next('result');
    await bo.next('snapshot', ({ state }) => state.phase === 'won');
    assert.equal((await download(old, replay)).response.status, 200);
    ada.send({ type: 'again' });
    await bo.next('snapshot', ({ state }) => state.phase === 'countdown');
    assert.equal((await old.metrics()).carom_cluster_feed_gaps_total, 0);
  });

  test('example bot, which names another world, waits for its heat and then plays', async (t) => {
    const server = await serve(t);
    const url = server.wsUrl('party');
    const host = await openParty(
      url,
      { rounds: untimed({ ...CLASSIC, seats: 1 }), auto: false },
      { rate: 10 },
    );
    await addGuest(url, { name: 'Ada', world: 'fishbowl' });
    const env = { NODE_PATH: `${ROOT}/tests/node_modules` };
    const example = startProcess(process.execPath, [RELEASED_EXAMPLE, link(server, 'party')], {
      env,
    });
    t.after(() => example.kill());
    await partyOf(host, ({ count }) => count === 2);
    for (let heat = 1; heat <= 2; heat++) {
      const { guests } = await playHeat(host);
      if (guests.find(({ name }) => name === 'Example bot').seated)
        await hasMoved(host, 'Example bot');
      const until = host.latest('snapshot').tick + 30;
      await host.next('snapshot', ({ tick }) => tick > until);
      await command(host, 'skip', {}, ({ phase }) => phase === 'results');
    }
    assert.equal(example.exit, undefined, example.report());
    assert.ok(example.output.some((line) => /as player 0/.test(line)));
  });

  test('client that reopens a lost room from its welcome opens no party, and tells no password', async (t) => {
    const server = await serve(t);
    await openParty(server.wsUrl('party'), { rounds: [CLASSIC], password: 'secret' });
    const { welcome } = await addGuest(server.wsUrl('party'), { password: 'secret' });
    assert.doesNotMatch(JSON.stringify(welcome.options), /hosted|password|secret/);
    const again = await join(server.wsUrl('lost'), {
      world: welcome.world,
      options: welcome.options,
      rate: 1,
    });
    assert.equal(again.welcome.host_token, undefined);
  });

  test('carom-bot watches a party of more guests than its parser has tokens for', async (t) => {
    const server = await serve(t);
    const url = server.wsUrl('party');
    const host = await openParty(url, { rounds: untimed(CLASSIC), auto: false });
    await addGuests(url, 70);
    const bot = startReleasedBot(t, link(server, 'party'), '--spectators', 1);
    await bot.waitForLog(/Joined/);
    await playHeat(host);
    await command(host, 'skip', {}, ({ phase }) => phase === 'results');
    await playHeat(host);
    const { tick } = host.latest('snapshot');
    await host.next('snapshot', (snapshot) => snapshot.tick > tick + 60);
    const { code, spectators, drops, problems } = await bot.finish();
    assert.deepEqual([code, spectators.placed, drops, problems], [0, 1, 0, {}]);
    assert.ok(spectators.ticks > 30);
  });

  test('process neither lists, serves, claims nor overwrites a party or a new game', async (t) => {
    const redis = await startRedis();
    const args = ['--redis', redis.url];
    const [old, owner] = await Promise.all([
      serve(t, args, { binary: RELEASED_SERVER }),
      serve(t, args),
    ]);
    const options = { rounds: untimed(CLASSIC), auto: false, listed: true, password: 'pw' };
    const host = await openParty(owner.wsUrl('party'), options);
    const ada = await addGuest(owner.wsUrl('party'), { name: 'Ada', password: 'pw' });
    const bo = await addGuest(owner.wsUrl('ring'), {
      world: 'breakout',
      options: { mode: 'ring', seconds: 600 },
    });
    const cy = await addGuest(owner.wsUrl('open'), { world: 'breakout', name: 'Cy' });
    await playHeat(host);
    await pastCountdown(host);
    const before = await command(host, 'skip', {}, ({ phase }) => phase === 'results');

    const assertKeptOff = async () => {
      for (const room of ['party', 'ring']) {
        for (const role of ['player', 'spectator'])
          assert.equal(
            (await refusal(old.wsUrl(room), { role, world: 'breakout' })).code,
            'unavailable',
          );
      }
    };
    await assertKeptOff();
    const listed = async () => (await getJson(old, 'api/rooms')).rooms.map(({ room }) => room);
    await waitFor(async () => (await listed()).includes('open'));
    assert.deepEqual(await listed(), ['open']);
    const mirrored = await join(old.wsUrl('open'), { name: 'Di', rate: 10 });
    await mirrored.next('snapshot', ({ state }) => state.players.length === 2);

    await waitFor(
      async () =>
        (await redis.command(
          'EXISTS',
          'carom:checkpoint:open',
          `carom:party:${before.results_id}`,
        )) === '2',
    );
    await owner.kill('SIGKILL');
    await rejoin(cy, old.wsUrl('open'));
    await waitFor(async () => (await redis.command('ZCARD', 'carom:processes')) === '1');
    await assertKeptOff();

    // Nobody has asked for them, and the released process has struck their owner off.
    const heir = await serve(t, args);
    t.after(() => redis.stop());
    await waitFor(async () => (await heir.metrics()).carom_cluster_rooms_taken_total === 2);
    const after = await partyOf(await rejoin(host, heir.wsUrl('party')));
    assert.deepEqual([after.phase, after.result], ['results', before.result]);
    assert.equal((await rejoin(ada, heir.wsUrl('party'))).welcome.guest, ada.welcome.guest);
    const back = await rejoin(bo, heir.wsUrl('ring'));
    assert.equal(back.welcome.mode, 'ring');
    const visitor = await join(heir.wsUrl('open'), { name: 'Ed', rate: 10 });
    await visitor.next('roster', ({ players }) => players.some(({ name }) => name === 'Cy'));

    // Once it has ended, its name is free for any process.
    back.send({ type: 'leave' });
    await waitFor(async () => (await redis.command('TYPE', 'carom:lease:ring')) !== 'string');
    assert.equal((await join(old.wsUrl('ring'), { world: 'circles', rate: 1 })).welcome.mode, '');
  });
});
