// A stranger cannot push other people's results out of the store. caps_test.c has the rule's cases.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { waitFor } from '../../support/wait.js';
import { see } from '../admin/operator.js';
import { CLASSIC, command, RING, rejoin, untimed } from '../room/party/guests.js';
import { beginHeat, openSmallParty, playRun, STORES, statusesOf } from './sites.js';

const CAPS = ['--max-replays', 3, '--max-parties', 3];

describe('a flood', { concurrency: 4 }, () => {
  for (const [where, open] of Object.entries(STORES)) {
    test(`${where}: of heats that end before their play stores nothing`, async (t) => {
      const store = await open(t);
      let server = await store.start();
      for (const round of [RING, CLASSIC]) {
        const options = { name: 'Eve', rounds: untimed(round) };
        const { host } = await openSmallParty(server, round.mode, options);
        const end = () => command(host, 'end', {}, ({ phase }) => phase === 'finished');
        await command(host, 'start', {}, ({ stage }) => stage === 'intro');
        assert.equal((await end()).results_id, undefined);
        await beginHeat(host);
        await host.next('snapshot', ({ state }) => state.tick > 0);
        const { results_id, games, result } = await end();
        assert.deepEqual([results_id, games, result.replay], [undefined, [], undefined]);
      }
      await server.stop();
      server = await store.start();
      assert.deepEqual(await see(server, 'results'), { results: [] });
      assert.deepEqual(await see(server, 'parties'), { parties: [] });
    });

    test(`${where}: of real games from one /64 takes only its own, after a restart too`, async (t) => {
      const store = await open(t);
      let server = await store.start(CAPS);
      const school = await openSmallParty(server, 'school', { name: 'Ada', address: '192.0.2.77' });
      const rooms = ['a', 'b', 'c', 'd'];
      const flood = await Promise.all(
        rooms.map((room) =>
          openSmallParty(server, room, { name: 'Eve', address: `2001:db8:5:6::${room}`, bots: 1 }),
        ),
      );
      const { paths } = await playRun(server, school.host);
      const play = ({ host }) => playRun(server, host, { stored: false });
      await Promise.all(flood.map(play));
      assert.deepEqual(await statusesOf(server, paths), [200, 200, 200]);

      await server.stop();
      server = await store.start(CAPS);
      const comeBack = async ({ host, guest }, index) => {
        await rejoin(guest, server.wsUrl(rooms[index]));
        return { host: await rejoin(host, server.wsUrl(rooms[index])) };
      };
      const runs = await Promise.all((await Promise.all(flood.map(comeBack))).map(play));
      const isNew = ({ id }) => runs.some((run) => run.id === id);
      await waitFor(async () => (await see(server, 'parties')).parties.filter(isNew).length === 2);
      assert.deepEqual(await statusesOf(server, paths), [200, 200, 200]);
      assert.equal((await see(server, 'results')).results.length, 3);
      const bytes = await store.bytes();
      assert.ok(!bytes.includes('192.0.2.77') && !bytes.includes('2001:db8'));
    });
  }
});
