// A party through kill -9 in every phase, and its results once the room has gone.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../../support/folders.js';
import { startRedis } from '../../support/redis.js';
import { waitFor } from '../../support/wait.js';
import {
  addGuests,
  CATCH,
  CLASSIC,
  command,
  openParty,
  partyOf,
  pastCountdown,
  RING,
  refusal,
  rejoin,
  untimed,
} from '../room/party/guests.js';
import { download, getJson, serve, sqlite } from './games.js';

const people = ({ guests }) => guests.map(({ guest, name, points }) => [guest, name, points]);

const PLACES = {
  'on disk': async () => ({ args: ['--data', temporaryFolder()] }),
  'in Redis': async () => {
    const redis = await startRedis();
    return { redis, args: ['--redis', redis.url, '--lease', 1] };
  },
};

describe('a party', { concurrency: 2 }, () => {
  for (const [place, prepare] of Object.entries(PLACES)) {
    test(`keeps its guests, host, password and points through kills, ${place}`, async (t) => {
      const { args, redis } = await prepare();
      let server = await serve(t, args);
      const url = () => server.wsUrl('friday');
      const rounds = untimed(
        { ...RING, seats: 2 },
        RING,
        { world: 'breakout', mode: 'arcade', levels: 'Bombs' },
        CLASSIC,
        CATCH,
      );
      let host = await openParty(url(), { rounds, auto: false, title: '三年2班', password: 'pw' });
      let guests = await addGuests(url(), 4, { password: 'pw' });
      await command(host, 'rename', { guest: guests[0].welcome.guest, name: '=SUM(A1)' }, (party) =>
        people(party).flat().includes('=SUM(A1)'),
      );

      /** Two more writes, for one may have been under way. */
      const killAndReturn = async () => {
        const before = await partyOf(host);
        const writes = async () => (await server.metrics()).carom_storage_writes_total;
        const wanted = (await writes()) + 2;
        await waitFor(async () => (await writes()) >= wanted, 'a checkpoint', { intervalMs: 100 });
        await server.kill('SIGKILL');
        server = await serve(t, args);
        host = await rejoin(host, url());
        guests = await Promise.all(guests.map((guest) => rejoin(guest, url())));
        const after = await partyOf(host, ({ present }) => present === 4);
        const gist = (party) => [
          party.phase,
          party.round,
          party.heat,
          party.title,
          party.result,
          people(party),
        ];
        assert.deepEqual(gist(after), gist(before));
      };
      const playAWhile = async () => {
        await command(host, 'start', {}, ({ stage }) => stage === 'intro');
        await command(host, 'start', {}, ({ stage }) => stage === 'play');
      };
      const endInPlay = async (name, phase) => {
        await pastCountdown(host);
        return command(host, name, {}, (party) => party.phase === phase);
      };
      const endHeat = () => endInPlay('skip', 'results');

      await killAndReturn();
      assert.equal((await refusal(url(), { role: 'spectator' })).code, 'bad_password');
      await playAWhile();
      await endHeat();
      await killAndReturn();
      await playAWhile();
      await endHeat();
      await playAWhile();
      await killAndReturn();
      // Only the round's own level, which must have been stored, is won by the first serve.
      assert.equal((await partyOf(host, ({ phase }) => phase === 'results')).result.won, true);
      await playAWhile();
      const end = await endInPlay('end', 'finished');

      const path = `api/parties/${end.results_id}`;
      const results = await getJson(server, path);
      assert.deepEqual(
        [results.title, results.finished, people(results)],
        ['三年2班', true, people(end)],
      );
      assert.equal(new Set(results.games.map(({ replay }) => replay)).size, 4);
      await server.stop();

      // The room is gone, and the link still works.
      if (redis) await redis.command('DEL', 'carom:checkpoint:friday');
      else await sqlite(args[1], 'DELETE FROM rooms');
      server = await serve(t, args);
      if (redis) t.after(() => redis.stop());
      assert.deepEqual(await getJson(server, path), results);
      const csv = await fetch(`${server.url}/${path}.csv`);
      assert.match(csv.headers.get('content-type'), /^text\/csv/);
      assert.match(await csv.text(), /'=SUM\(A1\)/);
      for (const { replay, mode } of results.games) {
        const { response, file } = await download(server, replay);
        assert.equal(response.status, 200);
        assert.ok(file.includes(mode) && file.includes('Guest'), mode);
      }
      assert.deepEqual(await getJson(server, 'api/scores'), { boards: [] });
      for (const wrong of ['0'.repeat(32), `${end.results_id}.xls`, 'friday'])
        assert.equal((await fetch(`${server.url}/api/parties/${wrong}`)).status, 404);
    });
  }
});
