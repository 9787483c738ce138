// Guests' names stay out of the public lists, and what is deleted is gone for good.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { waitFor } from '../../support/wait.js';
import { order, see } from '../admin/operator.js';
import { addGuest, command, hangUp, partyOf, pastCountdown, rejoin } from '../room/party/guests.js';
import { getJson } from './games.js';
import { beginHeat, openSmallParty, playRun, STORES, statusesOf, statusOf } from './sites.js';

const NAME = 'Wilhelmina';
const GONE = [404, 404, 404];
const THERE = [200, 200, 200];
const hasNoResults = (party) => party.phase === 'finished' && !party.results_id;

async function publicLists(server) {
  const lists = ['api/replays', 'api/scores'].map((path) => getJson(server, path));
  return JSON.stringify(await Promise.all(lists));
}

function untilNoTrace(store, name) {
  const isGone = async () => !(await store.bytes()).includes(name);
  return waitFor(isGone, `"${name}" to leave the store's files`, { intervalMs: 100 });
}

async function restart(store, server, flags) {
  await server.stop();
  return store.start(flags);
}

describe('names', { concurrency: 8 }, () => {
  for (const [where, open] of Object.entries(STORES)) {
    test(`${where}: a password takes all of a party's runs off the replays and scores`, async (t) => {
      const server = await (await open(t)).start();
      const [early, late] = await Promise.all([
        openSmallParty(server, 'early', { name: 'Earl', listed: true, password: 'pw' }),
        openSmallParty(server, 'later', { name: NAME, listed: true }),
      ]);
      const runs = await Promise.all([early, late].map(({ host }) => playRun(server, host)));
      assert.match(await publicLists(server), /later.*Wilhelmina/);
      assert.doesNotMatch(await publicLists(server), /early|Earl/);

      await beginHeat(late.host);
      await command(late.host, 'configure', { options: { password: 'pw' } });
      await waitFor(async () => !/later|Wilhelmina/.test(await publicLists(server)));
      for (const { paths } of runs) assert.deepEqual(await statusesOf(server, paths), THERE);
    });

    test(`${where}: a rename or a removal replaces a name in every run`, async (t) => {
      const store = await open(t);
      const server = await store.start();
      const { host } = await openSmallParty(server, 'class', { name: NAME, listed: true });
      await addGuest(host.url, { name: 'Grace' });
      const runs = [await playRun(server, host), await playRun(server, host)];
      const paths = [...runs.flatMap((run) => run.paths), 'api/replays'];
      const get = (path, headers) => fetch(`${server.url}/${path}`, { headers });
      const texts = () => Promise.all(paths.map(async (path) => (await get(path)).text()));
      const untilAllShow = (name) =>
        waitFor(async () => (await texts()).every((text) => text.includes(name)), `"${name}"`);
      await untilAllShow(NAME);
      const version = (await get(paths[2])).headers.get('etag');

      await command(host, 'rename', { guest: 1, name: 'Billie "/%1\\' });
      await untilAllShow('Billie');
      await untilNoTrace(store, NAME);
      const { guests } = await getJson(server, paths[0]);
      assert.equal(guests.find(({ guest }) => guest === 1).name, 'Billie "/%1\\');
      assert.equal((await get(paths[2], { 'if-none-match': version })).status, 200);

      await command(host, 'kick', { guest: 1 });
      await untilAllShow('Removed guest');
      await untilAllShow('Grace');
      assert.doesNotMatch((await texts()).join(), /Billie/);
    });

    test(`${where}: a host deletes one run, which leaves no trace in the files`, async (t) => {
      const store = await open(t);
      const server = await store.start();
      const { host, guest } = await openSmallParty(server, 'class', { name: 'Ada', listed: true });
      const first = await playRun(server, host);
      await command(host, 'rename', { guest: 1, name: 'Lovelace' });
      guest.send({ type: 'leave' });
      const other = await addGuest(host.url, { name: NAME });
      const second = await playRun(server, host);
      hangUp(other);
      await partyOf(host, ({ present }) => present === 0);
      assert.ok((await store.bytes()).includes(NAME));

      const party = await command(host, 'delete', {}, hasNoResults);
      assert.deepEqual([party.games, party.result, party.guests], [undefined, undefined, []]);
      await untilNoTrace(store, NAME);
      assert.deepEqual(await statusesOf(server, second.paths), GONE);
      const again = await restart(store, server);
      await partyOf(await rejoin(host, again.wsUrl('class')), hasNoResults);
      assert.deepEqual(await statusesOf(again, second.paths), GONE);
      assert.deepEqual(await statusesOf(again, first.paths), THERE);
    });

    test(`${where}: no rename, removal or restart undoes the operator's deletion`, async (t) => {
      const store = await open(t);
      const server = await store.start();
      const desk = store.redis ? await store.start() : server;
      const { host } = await openSmallParty(server, 'class', { name: NAME, listed: true });
      const { id, paths } = await playRun(server, host);
      await order(desk, `delete?id=${id}`);
      assert.deepEqual(await statusesOf(server, paths), GONE);
      assert.doesNotMatch(await publicLists(desk), /Wilhelmina/);
      await partyOf(host, hasNoResults);

      await command(host, 'rename', { guest: 1, name: 'Mina' });
      await command(host, 'kick', { guest: 1 }, ({ count }) => count === 0);
      await untilNoTrace(store, NAME);
      const again = await restart(store, server);
      await partyOf(await rejoin(host, again.wsUrl('class')), hasNoResults);
      assert.deepEqual(await statusesOf(again, paths), GONE);
    });

    test(`${where}: a party that is deleted in play ends, and stores no more`, async (t) => {
      const server = await (await open(t)).start();
      const round = { world: 'breakout', seconds: 3600 };
      const { host } = await openSmallParty(server, 'c', { name: NAME, rounds: [round, round] });
      await beginHeat(host);
      host.send({ type: 'command', command: 'delete' });
      assert.equal((await host.next('error')).code, 'bad_command');
      await pastCountdown(host);
      const { results_id } = await command(host, 'skip', {}, ({ phase }) => phase === 'results');
      await beginHeat(host);
      await order(server, `delete?id=${results_id}`);
      await partyOf(host, hasNoResults);
      assert.deepEqual(await see(server, 'results'), { results: [] });
      assert.deepEqual(await see(server, 'parties'), { parties: [] });
    });

    test(`${where}: the operator sees unlisted results, and closing takes every run`, async (t) => {
      const store = await open(t);
      const server = await store.start();
      const desk = store.redis ? await store.start() : server;
      const { host } = await openSmallParty(server, 'rude', { name: NAME, title: 'Turnips' });
      const runs = [await playRun(server, host), await playRun(server, host)].reverse();
      const { parties } = await see(desk, 'parties');
      assert.deepEqual(
        parties.map(({ id, title, names }) => [id, title, names]),
        runs.map(({ id }) => [id, 'Turnips', [NAME]]),
      );
      assert.deepEqual(
        (await see(desk, 'results')).results.map(({ replay, listed }) => [replay, listed]),
        runs.map(({ replay }) => [replay, false]),
      );

      await order(desk, 'close?room=rude');
      for (const { paths } of runs) assert.deepEqual(await statusesOf(server, paths), GONE);
      await untilNoTrace(store, NAME);
      await untilNoTrace(store, 'Turnips');
    });

    test(`${where}: an unlisted result goes with its replay`, async (t) => {
      const store = await open(t);
      const server = await store.start(['--max-replays', 1, '--max-parties', 1]);
      const { host } = await openSmallParty(server, 'class', { name: 'Ada' });
      const first = await playRun(server, host);
      const second = await playRun(server, host);
      await waitFor(async () => (await statusOf(server, first.paths[0])) === 404);
      await server.stop();
      const bytes = await store.bytes();
      assert.deepEqual(
        [bytes.includes(first.replay), bytes.includes(second.replay)],
        [false, true],
      );
    });

    test(`${where}: --keep-days takes what is older, also from a room that is open`, async (t) => {
      const store = await open(t);
      let server = await store.start();
      const [old, young] = await Promise.all(
        ['old', 'young'].map(async (room) => {
          const { host } = await openSmallParty(server, room, { name: `${NAME} ${room}` });
          return { host, ...(await playRun(server, host)) };
        }),
      );
      await server.stop();
      await store.age(old.id, 31);
      await store.age(young.id, 29);
      server = await store.start();
      assert.deepEqual(await statusesOf(server, old.paths), THERE);

      server = await restart(store, server, ['--keep-days', 30]);
      await waitFor(async () => `${await statusesOf(server, old.paths)}` === `${GONE}`);
      const host = await rejoin(old.host, server.wsUrl('old'));
      await command(host, 'configure', { options: { title: 'Again' } }, hasNoResults);
      await untilNoTrace(store, `${NAME} old`);
      assert.deepEqual(await statusesOf(server, young.paths), THERE);
    });

    for (const isOpen of [true, false]) {
      const room = isOpen ? 'is open' : 'has ended';
      test(`${where}: a party of 1.1.0 goes with its heats, if its room ${room}`, async (t) => {
        const store = await open(t, '1.1.0');
        if (!isOpen) await store.forgetRooms();
        let server = await store.start();
        const heats = async () => (await see(server, 'results')).results.map(({ room }) => room);
        await waitFor(async () => (await heats()).length === 11, 'all results to be listed');
        const { id } = (await see(server, 'parties')).parties.find((p) => p.title === 'Friday');
        const { games } = await getJson(server, `api/parties/${id}`);
        const paths = [`api/parties/${id}`, ...games.map(({ replay }) => `api/replays/${replay}`)];
        assert.deepEqual(await statusesOf(server, paths), Array(5).fill(200));
        await order(server, `delete?id=${id}`);
        server = await restart(store, server);
        assert.deepEqual(await statusesOf(server, paths), Array(5).fill(404));
        assert.equal((await heats()).length, 7);
        assert.ok(!(await heats()).includes('finished'));
      });
    }

    test(`${where}: what 1.1.0 stored is as old as its games, and expires`, async (t) => {
      const store = await open(t, '1.1.0');
      await store.forgetRooms();
      let server = await store.start();
      const stored = async (list) => (await see(server, list))[list];
      await waitFor(async () => (await stored('results')).length === 11);
      await waitFor(async () => (await stored('parties')).every((party) => party.stored > 0));
      const [results, parties] = [await stored('results'), await stored('parties')];
      const first = results.filter(({ room }) => room === 'finished').map((game) => game.finished);
      const friday = parties.find(({ title }) => title === 'Friday');
      assert.equal(friday.stored, Date.parse(first.sort()[0]) / 1000);

      await server.stop();
      const won = results.find(({ listed }) => listed);
      for (const id of [friday.id, won.replay]) await store.age(id, 40000);
      server = await store.start(['--keep-days', 36500]);
      await waitFor(async () => (await stored('results')).length === 6);
      assert.equal((await stored('parties')).length, parties.length - 1);
      assert.deepEqual(await getJson(server, 'api/scores'), { boards: [] });
    });
  }
});
