// Mural on a big screen, from its countdown to its finale.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openFilm, recordMural } from './film/film.js';
import { shareServerAndBrowser } from './visits.js';

const shared = shareServerAndBrowser({
  browserArgs: ['--autoplay-policy=no-user-gesture-required'],
});

/** Runs in the page. Keeps the texts of the newest frame, and counts the notes. */
function listen() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillText, putImageData } = prototype;
  Object.assign(window, { texts: [], notes: 0 });
  prototype.putImageData = function (...values) {
    window.texts = [];
    putImageData.apply(this, values);
  };
  prototype.fillText = function (text, x, y) {
    const size = Number(this.font.match(/([\d.]+)px/)[1]) / this.canvas.height;
    const isWhole = x >= 0 && x + this.measureText(text).width <= this.canvas.width;
    window.texts.push({ size, isWhole: isWhole && y > 0 && y < this.canvas.height });
    fillText.call(this, text, x, y);
  };
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.notes++;
}

/** Runs in the page. */
function look() {
  const byId = (id) => document.getElementById(id);
  const [board, view] = ['backdrop', 'parts'].map((id) => byId(id).getBoundingClientRect());
  if (!board.width || !view.width) return undefined;
  const [left, top] = [board.x - view.x + 1, board.y - view.y + 1].map(Math.ceil);
  const [width, height] = [board.width - 3, board.height - 3].map(Math.floor);
  const isWhole = left > 0 && top > 0 && left + width < view.width && top + height < view.height;
  const pixels = isWhole && byId('parts').getContext('2d').getImageData(left, top, width, height);
  let opacity = 0;
  for (let at = 3; at < pixels.data?.length; at += 4) opacity += pixels.data[at];
  return {
    isWhole,
    hidden: opacity / 255 / width / height,
    light: Number(byId('backdrop').style.opacity),
    meter: byId('meter-words').textContent,
    banner: byId('banner').textContent,
    clock: byId('clock').textContent,
    teams: byId('live-teams').children.length,
    leaders: byId('live-leaders').children.length,
    texts: window.texts,
  };
}

async function watch(t, guests, teams) {
  const playOn = await openFilm(await recordMural(guests, teams), (prepare) =>
    shared.visit(t, '?room=mural&watch', {
      viewport: { width: 960, height: 540 },
      prepare: (page) => Promise.all([prepare(page), page.addInitScript(listen)]),
    }),
  );
  // Only the browser's own frames tell the page its sizes.
  await playOn(1500);
  await playOn.page.screenshot();
  const views = [];
  while (await playOn(1000)) views.push(await playOn.page.evaluate(look));
  return { views: views.filter(Boolean), notes: await playOn.page.evaluate(() => window.notes) };
}

function assertCoveredAndThenClear(views) {
  const [first, last] = [views[0], views.at(-2)];
  assert.ok(first.isWhole && last.isWhole);
  assert.equal(first.hidden, 1, 'No seam may let the picture through.');
  assert.match(first.meter, /^0% uncovered/);
  assert.match(last.meter, /100% uncovered|Uncovered!/);
  assert.deepEqual([last.hidden, last.light, last.banner, last.clock], [0, 1, '', '']);
}

test('a wall of panels is one picture, is toured with names, points out who flashes, and ends whole', async (t) => {
  const { views, notes } = await watch(t, 64, 2);
  assertCoveredAndThenClear(views);
  const close = views.filter(({ isWhole }) => !isWhole);
  assert.ok(close.some(({ texts }) => texts.filter(({ size }) => size > 1 / 40).length > 15));
  const callouts = views.flatMap(({ texts }) => texts.filter(({ size }) => size > 1 / 25));
  assert.ok(callouts.length > 0 && callouts.every(({ isWhole }) => isWhole));
  const { clock, teams, leaders } = views[30];
  assert.match(clock, /^\d:\d\d$/);
  assert.ok(teams === 2 && leaders > 0);
  assert.ok(notes > 100, `${notes} notes`);
});

test('a wall of one table has the picture too, and every name with no tour', async (t) => {
  const { views } = await watch(t, 6, 0);
  assertCoveredAndThenClear(views);
  assert.ok(views.every(({ isWhole }) => isWhole));
  assert.equal(views[10].texts.length, 6);
});
