// The party's path and reconnection in Firefox and WebKit, on an origin that is no secure context.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { addGuests, hangUp, partyOf, rejoin } from '../../server/room/party/guests.js';
import { temporaryFolder } from '../../support/folders.js';
import { startServer } from '../../support/server.js';
import { waitFor } from '../../support/wait.js';
import { ENGINES, PLAIN_HOST, user } from './engines.js';
import { outlastCheckpoint } from './whole-party.js';

const OUTAGE_S = Number(process.env.OUTAGE_SECONDS || 3);

for (const [engine, open] of Object.entries(ENGINES)) {
  test(`${engine} hosts and plays a party, through a crash and a reload`, async (t) => {
    const args = ['--data', temporaryFolder()];
    let server = await startServer({ args });
    t.after(() => server.stop());
    const window = await open();
    t.after(() => window.close());
    const { until, sees, click, type, keys } = user(window);
    async function reaches(screen) {
      await until(`document.querySelector('[data-party=${screen}][data-link=live]') !== null`);
      if (process.env.SCREENSHOTS)
        writeFileSync(
          `${process.env.SCREENSHOTS}/${engine}-${screen}.png`,
          await window.screenshot(),
        );
    }

    await window.goto(`http://${PLAIN_HOST}:${server.port}/`);
    assert.equal(await window.evaluate('isSecureContext'), false);
    await click('#name');
    await type('ada');
    await click('#host-party');
    await click('#host-plays');
    await click('#party-form details:has(#party-auto) summary');
    await click('#party-auto');
    await click('#open-party');
    await sees('You are in');
    const address = await window.evaluate('location.href');
    let guests = await addGuests(server.wsUrl(new URL(address).searchParams.get('room')), 3, {
      rate: 10,
    });
    t.after(() => hangUp(guests));
    await sees('4 guests');
    await until(`document.querySelector('#poster-code path[d]') !== null`);
    await reaches('waiting');

    await click('#go');
    await sees('You play now!');
    await reaches('intro');
    await click('#go');
    await reaches('play');
    async function steers() {
      const { guests: all } = await partyOf(guests[0], ({ stage }) => stage === 'play');
      const { player } = all.find(({ name }) => name === 'ada');
      const moves = (test) =>
        waitFor(
          () =>
            test(
              guests[0].latest('snapshot')?.state.players.find((each) => each.player === player)
                .input.move,
            ),
          'the key to count',
        );
      await keys({ type: 'keyDown', value: 'a' });
      await moves((move) => move);
      await keys({ type: 'keyUp', value: 'a' });
      await moves((move) => move === 0);
    }
    await steers();

    await outlastCheckpoint(guests[0]);
    await server.kill('SIGKILL');
    await sees('Reconnecting');
    await sleep(OUTAGE_S * 1000);
    server = await startServer({ args: [...args, '--port', server.port] });
    const backMs = Date.now();
    await until(`document.querySelector('[data-link=live]') !== null`);
    t.diagnostic(`It came back ${Date.now() - backMs} ms after an outage of ${OUTAGE_S} s`);
    guests = await Promise.all(guests.map((guest) => rejoin(guest)));
    await steers();
    await window.goto(address);
    await reaches('play');
    await steers();

    await click('#open-host');
    await click('#commands button:nth-child(2)');
    await reaches('results');
    await click('#open-host');
    await click('#commands button:nth-child(3)');
    await click('#agree');
    await sees('You came');
    await reaches('finished');
    assert.equal((await partyOf(guests[0], ({ phase }) => phase === 'finished')).count, 4);
    assert.equal(await window.evaluate(`document.querySelectorAll('dialog[open]').length`), 0);
  });
}
