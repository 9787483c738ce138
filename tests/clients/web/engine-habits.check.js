// What depends on an engine's own dialogs, styles, sockets and text, in Firefox and WebKit.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { serveWithAdmin, TOKEN } from '../../server/admin/operator.js';
import { command, hangUp, openParty, RING, untimed } from '../../server/room/party/guests.js';
import { openSmallParty, playRun } from '../../server/storage/sites.js';
import { join } from '../../support/socket.js';
import { waitFor } from '../../support/wait.js';
import { ENGINES, PLAIN_HOST, user } from './engines.js';
import { startSlowLink } from './slow-link.js';

const [ENTER, ESCAPE] = ['\uE007', '\uE00C'];

for (const [engine, open] of Object.entries(ENGINES)) {
  test(engine, async (t) => {
    const server = await serveWithAdmin(t);
    const window = await open();
    t.after(() => window.close());
    const { until, sees, click, type } = user(window);
    const origin = `http://${PLAIN_HOST}:${server.port}`;
    const has = (selector) => until(`document.querySelector('${selector}') !== null`);
    const styleOf = (selector, property, part = '') =>
      window.evaluate(
        `getComputedStyle(document.querySelector('${selector}'), '${part}').${property}`,
      );
    // The lobby's lists push its fields down as they come, so a click may miss.
    const focus = (id) =>
      waitFor(async () => {
        await click(`#${id}`);
        return (await window.evaluate('document.activeElement.id')) === id;
      }, `the focus to be in ${id}`);
    const watcher = await join(server.wsUrl('open'), {
      role: 'spectator',
      world: 'circles',
      rate: 1,
    });
    t.after(() => hangUp(watcher));
    await window.resize({ width: 500, height: 420 });

    await t.test('opens the help at its top', async () => {
      await window.goto(origin);
      await click('#worlds .primary');
      await has('#help[open]');
      // An engine may scroll to the focus only when it next draws.
      await window.evaluate(
        'requestAnimationFrame(() => requestAnimationFrame(() => { window.drawn = true; }))',
      );
      await until('window.drawn');
      const place = '[help.scrollHeight > help.clientHeight, help.scrollTop]';
      assert.deepEqual(await window.evaluate(place), [true, 0]);
    });

    await t.test('follows a link among words, and waits there in spite of Esc', async () => {
      await window.goto(origin);
      await focus('room-code');
      await type(`see example.org/later?watch.${ENTER}`);
      await sees('There is no room called');
      await click('#problem-action');
      await has('#new-room[open]');
      assert.equal(await window.evaluate('unlisted.checked'), false);
      await type(ESCAPE.repeat(4));
      await has('#new-room:not([open])');
      const fields = {
        role: 'spectator',
        rate: 1,
        world: RING.world,
        options: { mode: RING.mode },
      };
      const opener = await join(server.wsUrl('later'), fields);
      t.after(() => hangUp(opener));
      await sees('Waiting for players.');
      assert.equal(await window.evaluate('location.search'), '?room=later&watch');
    });

    await t.test('takes a password with a capital, and shows that a round begins', async () => {
      const options = { rounds: untimed(RING), auto: false, password: 'tiger' };
      const host = await openParty(server.wsUrl('class'), options);
      t.after(() => hangUp(host));
      await window.goto(`${origin}/class`);
      await has('#question[open]');
      await type(`ada${ENTER}`);
      await sees('This party has a password');
      await type(`Tiger ${ENTER}`);
      await sees('You are in');
      await command(host, 'start');
      await has('[data-party=intro]');
      assert.equal(await styleOf('#game', 'animationName', '::after'), 'call');
      if (process.env.SCREENSHOTS)
        writeFileSync(`${process.env.SCREENSHOTS}/${engine}-call.png`, await window.screenshot());

      await command(host, 'start');
      await has('.steering');
      const gestures = ['#stage', '#game', '#title'].map((id) => styleOf(id, 'touchAction'));
      assert.deepEqual(await Promise.all(gestures), ['none', 'pinch-zoom', 'manipulation']);
      assert.equal(await styleOf(':root', 'overscrollBehaviorY'), 'none');
    });

    await t.test('asks for the wake lock while a click counts as a gesture', async () => {
      await window.goto(`${origin}/?room=open&watch`);
      await has('[data-link=live]');
      await window.evaluate(`navigator.wakeLock = {
        request: async () => { window.inGesture = navigator.userActivation.isActive; },
      }`);
      await click('#board');
      await until('window.inGesture');
    });

    await t.test('shows the operator a new result, and finds "zoe" for Zoë', async () => {
      await window.goto(`${server.url}/admin`);
      await focus('token');
      await type(`${TOKEN}${ENTER}`);
      await focus('find');
      await type('zoe ost');
      await sees('None is found.');
      const { host, guest } = await openSmallParty(server, 'small', { name: 'Zoë Øst' });
      t.after(() => hangUp(host, guest));
      await playRun(server, host);
      await has('#results li');
    });

    // Last, because Firefox holds back the sockets that follow one that failed.
    await t.test('says what to try when no WebSocket opens', async () => {
      const link = await startSlowLink(server.port, 0);
      t.after(() => link.stop());
      link.blockSockets();
      await window.goto(`${link.url}/?room=open&watch`);
      await sees('Try another browser or network');
      link.mend();
      await has('[data-link=live]');
    });
  });
}
