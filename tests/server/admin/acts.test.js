// What an operator can see and do, on a server that stands alone and in a cluster.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { addGuest, CATCH, openParty, refusal } from '../room/party/guests.js';
import { download, getJson, serve } from '../storage/games.js';
import {
  ADMIN_FLAGS,
  assertTurnedOut,
  from,
  order,
  request,
  see,
  storedGames,
  winGame,
} from './operator.js';

const CIRCLES = { world: 'circles', rate: 1 };

/** In each, rooms are opened at `owner`, others join at `door`, and orders are given at `desk`. */
const SITES = {
  async alone(t) {
    const flags = [...ADMIN_FLAGS, '--data', temporaryFolder()];
    const server = await serve(t, flags);
    const restart = () => server.stop().then(() => serve(t, flags));
    return { owner: server, door: server, desk: server, restart };
  },
  async 'in a cluster'(t) {
    const redis = await startRedis();
    const plain = ['--redis', redis.url, '--trusted-proxy', '127.0.0.1'];
    const flags = [...plain, ...ADMIN_FLAGS.slice(0, 2)];
    const nodes = await Promise.all([serve(t, plain), serve(t, plain), serve(t, flags)]);
    t.after(() => redis.stop());
    const [owner, door, desk] = nodes;
    const listeners = () => redis.command('PUBSUB', 'NUMSUB', 'carom:0:admin');
    await waitFor(async () => (await listeners()).endsWith('3'), 'all three to listen');
    await waitFor(async () => (await see(desk, 'rooms')).whole);
    const restart = () => Promise.all(nodes.map((node) => node.stop())).then(() => serve(t, flags));
    return { owner, door, desk, restart };
  },
};

const namesInRoster = (client) => client.latest('roster')?.players.map(({ name }) => name);
const waitForRoster = (client, names) =>
  waitFor(
    () => String(namesInRoster(client)) === String(names),
    () => `the roster to be ${names}, not ${namesInRoster(client)}`,
  );

for (const [where, start] of Object.entries(SITES)) {
  test(`${where}: rooms and guests are seen, found and removed`, async (t) => {
    const { owner, door, desk } = await start(t);
    const options = { listed: false, title: 'Lunch break' };
    const ada = await join(
      owner.wsUrl('lunch'),
      { ...CIRCLES, name: 'Ada', options },
      from('192.0.2.1'),
    );
    const bob = await join(door.wsUrl('lunch'), { name: 'Bob', rate: 1 }, from('192.0.2.2'));
    const host = await openParty(owner.wsUrl('class'), { rounds: [CATCH] });
    const cy = await addGuest(door.wsUrl('class'), { name: 'Cy' });

    const { rooms, total, whole } = await see(desk, 'rooms');
    assert.deepEqual([rooms.map(({ room }) => room), total, whole], [['class', 'lunch'], 2, true]);
    assert.deepEqual([rooms[1].title, rooms[1].opened_by], ['Lunch break', '192.0.2.1']);
    assert.deepEqual(rooms[1].guests[1], {
      guest: 2,
      name: 'Bob',
      address: '192.0.2.2',
      host: false,
    });
    assert.deepEqual(
      rooms[0].guests.map(({ name, host }) => [name, host]),
      [
        ['Cy', false],
        [undefined, true],
      ],
    );
    for (const find of ['BOB', 'break', '192.0.2.2']) {
      assert.deepEqual(
        (await see(desk, `rooms?find=${find}`)).rooms.map(({ room }) => room),
        ['lunch'],
      );
    }

    assert.equal((await request(desk, 'POST', 'remove?room=lunch&guest=2&name=Eve')).status, 404);
    await waitForRoster(ada, ['Ada', 'Bob']);
    await order(desk, 'remove?room=lunch&guest=2&name=Bob');
    await assertTurnedOut(bob, /operator has removed you/);
    await waitForRoster(ada, ['Ada']);

    await host.next('party', ({ guests }) => guests.length === 1);
    await order(desk, `remove?room=class&guest=${cy.welcome.guest}`);
    await assertTurnedOut(cy, /operator has removed you/);
    await host.next('party', ({ guests }) => guests.length === 0);
    assert.equal((await refusal(door.wsUrl('class'), { token: cy.welcome.token })).code, 'kicked');
  });

  test(`${where}: a closed room is gone, and stays gone until that is lifted`, async (t) => {
    const { owner, door, desk, restart } = await start(t);
    const player = await join(owner.wsUrl('rude'), { world: 'breakout', rate: 1 });
    const watcher = await join(door.wsUrl('rude'), { role: 'spectator', rate: 1 });
    const host = await openParty(owner.wsUrl('ruder'), { rounds: [CATCH] });
    await order(desk, 'close?room=rude');
    await order(desk, 'close?room=ruder');
    for (const client of [player, watcher, host]) await assertTurnedOut(client, /closed this room/);
    assert.deepEqual((await getJson(owner, 'api/rooms')).rooms, []);
    assert.match((await refusal(door.wsUrl('rude'), CIRCLES)).message, /closed this room/);

    const again = await restart();
    await waitFor(async () => (await see(again, 'bans')).bans.length === 2);
    await waitFor(async () => (await request(again, 'POST', 'unban?room=rude')).ok);
    assert.equal((await join(again.wsUrl('rude'), CIRCLES)).welcome.world, 'circles');
    assert.deepEqual(
      (await see(again, 'rooms')).rooms.map(({ room }) => room),
      ['rude'],
    );
  });

  test(`${where}: a ban turns an address out of every room, and outlasts a restart`, async (t) => {
    const { owner, door, desk, restart } = await start(t);
    const ada = await join(owner.wsUrl('lunch'), { ...CIRCLES, name: 'Ada' }, from('192.0.2.1'));
    const eve = await join(door.wsUrl('lunch'), { name: 'Eve', rate: 1 }, from('2001:db8::1'));
    const watcher = await join(door.wsUrl('lunch'), { role: 'spectator' }, from('2001:db8::2'));
    await waitForRoster(ada, ['Ada', 'Eve']);
    await order(desk, 'ban?address=2001:db8::1&minutes=30');
    for (const client of [eve, watcher])
      await assertTurnedOut(client, /banned your address, for another 30 min/);
    await waitForRoster(ada, ['Ada']);
    assert.equal((await refusal(door.wsUrl('other'), CIRCLES, from('2001:db8::3'))).code, 'kicked');

    const again = await restart();
    assert.equal(
      (await refusal(again.wsUrl('other'), CIRCLES, from('2001:db8::1'))).code,
      'kicked',
    );
    const [ban] = (await see(again, 'bans')).bans;
    assert.equal(ban.address, '2001:db8::');
    assert.ok(Math.abs(ban.until - Date.now() / 1000 - 1800) < 120, `until ${ban.until}`);
    await waitFor(async () => (await request(again, 'POST', 'unban?address=2001:db8::1')).ok);
    await join(again.wsUrl('other'), CIRCLES, from('2001:db8::1'));
  });

  test(`${where}: a deleted result stays gone after a restart, and the next game saves`, async (t) => {
    const { owner, desk, restart } = await start(t);
    const rude = await winGame(owner, 'first', 'Rude');
    assert.equal((await download(desk, rude.replay)).response.status, 200);
    await order(desk, `delete?id=${rude.replay}`);
    assert.deepEqual(await storedGames(owner), []);

    const again = await restart();
    assert.equal((await download(again, rude.replay)).response.status, 404);
    const next = await winGame(again, 'second', 'Ada');
    assert.deepEqual(
      (await storedGames(again)).map(({ replay }) => replay),
      [next.replay],
    );
    assert.equal((await download(again, next.replay)).response.status, 200);
  });
}

test('a process that does not answer is told of, and holds nothing up for long', async (t) => {
  const { owner, desk } = await SITES['in a cluster'](t);
  await join(desk.wsUrl('here'), CIRCLES);
  owner.process.kill('SIGSTOP');
  const { rooms, whole } = await see(desk, 'rooms').finally(() => owner.process.kill('SIGCONT'));
  assert.deepEqual([rooms.length, whole], [1, false]);
});
