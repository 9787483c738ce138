// The choice of a level set, with a look at its first levels and its authors' credit.

import { byId, count, make, setText } from '../base/elements.js';
import { ask, askList } from '../base/server.js';

const [CELL_WIDTH, CELL_HEIGHT, GAP] = [20, 10, 2];
const PREVIEWS = 4;

/** @param {{name: string, rows: string[]}} level @param {Record<string, string>} palette */
function drawLevel({ name, rows }, palette) {
  const canvas = make('canvas', {
    width: rows[0].length * CELL_WIDTH,
    height: rows.length * CELL_HEIGHT,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  rows.forEach((row, y) => {
    [...row].forEach((cell, x) => {
      pen.fillStyle = palette[cell] ?? 'transparent';
      pen.fillRect(x * CELL_WIDTH, y * CELL_HEIGHT, CELL_WIDTH - GAP, CELL_HEIGHT - GAP);
    });
  });
  return make('figure', {}, canvas, make('figcaption', {}, name));
}

async function showSet() {
  const name = byId('levels').value;
  const set = await ask(`levels/${encodeURIComponent(name)}`);
  if (name !== byId('levels').value) return;
  try {
    const levels = set.preview.slice(0, PREVIEWS);
    byId('level-previews').replaceChildren(
      ...levels.map((/** @type {any} */ level) => drawLevel(level, set.palette)),
    );
    setText('credit', count(set.playable, 'level') + (set.credit ? ` by ${set.credit}` : ''));
  } catch {
    byId('level-previews').replaceChildren();
    setText('credit', 'There is no preview of this set.');
  }
}

export async function offerLevels() {
  const choice = byId('levels');
  if (choice.value) return;
  const sets = (await askList('levels', 'sets')) ?? [];
  choice.replaceChildren(
    ...sets.filter((set) => set.playable).map(({ name }) => new Option(name, name)),
  );
  choice.onchange = showSet;
  showSet();
}
