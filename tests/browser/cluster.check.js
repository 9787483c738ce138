import { test } from 'node:test';
import { startCluster } from '../cluster/cluster.js';
import { launchBrowser } from '../support/browser.js';
import { outlastCheckpoint, playWholeParty } from './whole-party.js';

test('a party goes from the lobby to the podium in a cluster whose owner is killed', async (t) => {
  const cluster = await startCluster(t);
  const browser = await launchBrowser();
  try {
    await t.test('with a projector, four phones and 28 more guests', (t) =>
      playWholeParty(t, browser, cluster.haproxy, async (witness) => {
        await outlastCheckpoint(witness);
        const [owner] = await cluster.ownerFirst(witness.welcome.room);
        await owner.kill('SIGKILL');
      }),
    );
  } finally {
    await browser.close();
  }
});
