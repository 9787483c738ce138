// What the page paints: a round's lesson, and the names and shapes on a board.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  addGuest,
  command,
  FEAST,
  hangUp,
  openParty,
  RING,
  untimed,
} from '../../server/room/party/guests.js';
import { BIG_SCREEN, button, PHONE, waitForWatching } from '../../support/browser.js';
import { waitFor } from '../../support/wait.js';
import { showsScreen } from './party-tour.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser();
const CALM = { reducedMotion: 'reduce' };

/** Runs in the page. Resolves to the texts, arcs and fills of a canvas's next whole frame,
 * of which the first says who leads. */
function nextPainting(id) {
  const pen = document.getElementById(id).getContext('2d');
  const { prototype } = window.carom.Core;
  const { advance } = prototype;
  let leader;
  prototype.advance = function (...values) {
    const frame = advance.apply(this, values);
    leader = frame.standings[0]?.name;
    return frame;
  };
  const names = ['fillRect', 'fillText', 'arc', 'ellipse', 'rect', 'lineTo'];
  let calls;
  return new Promise((resolve) => {
    for (const name of names) {
      pen[name] = (...values) => {
        if (name === 'fillRect' && calls) {
          for (const each of names) delete pen[each];
          prototype.advance = advance;
          resolve(calls);
        } else if (name === 'fillRect') calls = [{ name, leader }];
        else {
          const width = name === 'fillText' ? pen.measureText(values[0]).width : 0;
          const size = Number(pen.font.match(/([\d.]+)px/)[1]);
          const text = name === 'fillText' ? values[0].replace(/[\u2068\u2069]/g, '') : undefined;
          calls?.push({ name, text, values, width, size, colour: pen.fillStyle });
        }
        Object.getPrototypeOf(pen)[name].apply(pen, values);
      };
    }
  });
}

const textsOf = (calls) => calls.filter(({ name }) => name === 'fillText');

async function paintingWith(page, id, text) {
  return await waitFor(async () => {
    const calls = await page.evaluate(nextPainting, id);
    return textsOf(calls).some((call) => call.text === text) && calls;
  }, `"${text}" to be painted`);
}

test('an intro shows the game being played, with one sentence', async (t) => {
  const host = await openParty(shared.server.wsUrl('intro'), {
    rounds: untimed(FEAST, RING),
    auto: false,
  });
  t.after(() => hangUp(host));
  const phone = await shared.visit(t, '?room=intro', { ...PHONE, name: 'Ada' });
  const calm = await shared.visit(t, '?room=intro&watch', CALM);
  await showsScreen(phone, 'waiting');
  await command(host, 'start', {}, ({ stage }) => stage === 'intro');
  for (const page of [phone, calm]) {
    await page.locator('#intro').getByText('Eat the food').waitFor();
    assert.equal(
      await page.locator('#intro').innerText(),
      'Eat the food, and dash into other fish.',
    );
  }

  await t.test('it moves, and shows the button that a finger presses', async () => {
    const first = await paintingWith(phone, 'lesson', 'Dash');
    assert.notDeepEqual(await paintingWith(phone, 'lesson', 'You'), first);
  });
  await t.test('it stands still for those who asked for less motion', async () => {
    await paintingWith(calm, 'lesson', 'Dash');
    const first = await paintingWith(calm, 'lesson', 'You');
    assert.deepEqual(await paintingWith(calm, 'lesson', 'You'), first);
  });
  await t.test('the rest is in the help', async () => {
    await button(phone, 'How to play').click();
    await phone.locator('#help').getByText('A dash costs 1 point').waitFor();
  });
  await t.test('the next round has its own', async () => {
    await command(host, 'start', {}, ({ stage }) => stage === 'play');
    await command(host, 'skip', {}, ({ phase }) => phase === 'results');
    await command(host, 'start', {}, ({ stage }) => stage === 'intro');
    await calm.locator('#intro').getByText('Block the balls').waitFor();
  });
});

async function watchRing(t, names, options) {
  const room = await shared.openRoom(t, 'breakout', { mode: 'ring', seconds: 600, ...options });
  for (const name of names) {
    const guest = await addGuest(shared.server.wsUrl(room.name), { name });
    t.after(() => guest.socket.terminate());
  }
  const page = await shared.visit(t, `${room.link}&watch`, { ...BIG_SCREEN, framesPerSecond: 4 });
  await waitForWatching(page);
  return page;
}

test('Ring’s names stay off the rim, and each begins with its team’s shape', async (t) => {
  const names = [...'ABCDEFG'].map((letter) => `${letter}山田太郎左衛門尉景元`);
  const page = await watchRing(t, [...names, 'Bo'], { teams: 4 });
  const calls = await paintingWith(page, 'board', 'Bo');
  const arcs = calls.filter(({ name }) => name === 'arc').map(({ values }) => values);
  const [middleX, middleY, rim] = arcs.sort((a, b) => b[2] - a[2])[0];
  const tags = textsOf(calls).filter(({ text }) => /山|Bo/.test(text));
  assert.equal(tags.length, 8);
  for (const { text, values, width, size } of tags) {
    const [, left, y] = values;
    const across = Math.max(left - middleX, middleX - left - width, 0);
    const down = Math.max(Math.abs(y - middleY) - size / 2, 0);
    assert.ok(Math.hypot(across, down) >= rim, `${text} lies over the rim`);
  }

  const shapeBefore = (tag) => {
    const before = calls.slice(0, calls.indexOf(tag)).reverse();
    const others = before.findIndex(({ colour }) => colour !== tag.colour);
    return `${before.slice(0, others).map(({ name }) => name)}`;
  };
  assert.equal(new Set(tags.map(shapeBefore)).size, 4);
});

test('the leader’s name is painted in a heap of names', async (t) => {
  const room = await shared.openRoom(t, 'fishbowl', { mode: 'feast', seconds: 600, bots: 32 });
  const page = await shared.visit(t, `${room.link}&watch`, PHONE);
  await waitForWatching(page);
  const CROWN = '#ffc531';
  for (let crowned = 0; crowned < 8; crowned++) {
    const calls = await waitFor(async () => {
      const painted = await page.evaluate(nextPainting, 'board');
      return painted.some(({ colour }) => colour === CROWN) && painted;
    }, 'someone to lead');
    const [{ leader }] = calls;
    const tag = textsOf(calls).find(({ text }) => text === leader);
    // A colour that has begun to fade reads rgba(…).
    assert.match(tag?.colour ?? `no tag for ${leader}`, /^#/);
  }
});

test('Arcade’s help shows a red bonus to dodge', async (t) => {
  const { page } = await shared.play(t, 'breakout', { ...CALM, options: { mode: 'arcade' } });
  await button(page, 'How to play').click();
  const hasRed = (canvas) =>
    new Uint32Array(canvas.getContext('2d').getImageData(0, 0, 144, 144).data.buffer).includes(
      0xff7464ff,
    );
  const row = page.locator('#help .legend li', { hasText: 'dodge it' });
  assert.ok(await row.locator('canvas').evaluate(hasRed));
});
