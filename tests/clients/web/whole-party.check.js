import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startCluster } from '../../server/cluster/cluster.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { sizes } from './layout.js';
import { tourParty } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';
import { outlastCheckpoint, playWholeParty } from './whole-party.js';

const shared = shareServerAndBrowser({ serverArgs: ['--public-url', 'http://192.168.1.20:8080'] });

test('a party goes from the lobby to the podium, through a kill -9', async (t) => {
  const args = ['--data', temporaryFolder()];
  let server = await startServer({ args });
  t.after(() => server.stop());
  await playWholeParty(t, shared.browser, server, async (watcher) => {
    await outlastCheckpoint(watcher);
    await server.kill('SIGKILL');
    server = await startServer({ args: [...args, '--port', server.port] });
  });
});

test('and through a cluster whose owner is killed', async (t) => {
  const cluster = await startCluster(t);
  await playWholeParty(t, shared.browser, cluster.haproxy, async (watcher) => {
    await outlastCheckpoint(watcher);
    const [owner] = await cluster.ownerFirst(watcher.welcome.room);
    await owner.kill('SIGKILL');
  });
});

test('each phase fits a hall and a small phone, and axe finds nothing in it', async () => {
  const where = { hallSizes: sizes('1280x720'), phoneSizes: sizes('320x568'), access: true };
  const faults = await tourParty(shared.browser, shared.server, {
    guests: 5,
    teams: 2,
    playTicks: 0,
    ...where,
  });
  assert.deepEqual(faults, []);
});

test('each phase of a party at several tables fits a 4:3 projector', async () => {
  const where = { hallSizes: sizes('1024x768'), phoneSizes: [] };
  const tour = { guests: 33, playTicks: 0, ...where };
  assert.deepEqual(await tourParty(shared.browser, shared.server, tour), []);
});
