// The choice of a world's content, such as a level set, with a look at it and its authors' credit.

import { make } from '../base/elements.js';
import { N_, t } from '../base/language.js';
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

/** Nothing for content that has no preview. @param {any} set */
function preview(set) {
  try {
    const levels = set.preview.slice(0, PREVIEWS);
    const pictures = levels.map((/** @type {any} */ level) => drawLevel(level, set.palette));
    const credit = t(
      set.credit
        ? N_('{levels, plural, one {# level} other {# levels}} by {authors}')
        : N_('{levels, plural, one {# level} other {# levels}}'),
      { levels: set.playable, authors: set.credit },
    );
    return [make('div', { className: 'previews' }, ...pictures), make('small', {}, credit)];
  } catch {
    return [];
  }
}

/**
 * Keeps `values.levels` up to date.
 * @param {import('../core/core.js').Scene} scene @param {string} label
 * @param {import('./options.js').Values} values
 */
export function contentField({ world, mode }, label, values) {
  const list = make('select', {});
  const look = make('div', {});
  const query = `?${new URLSearchParams({ world, mode })}`;
  const choose = async () => {
    const name = list.value;
    values.levels = name || undefined;
    const set = name && (await ask(`levels/${encodeURIComponent(name)}${query}`));
    if (name === list.value) look.replaceChildren(...preview(set));
  };
  list.onchange = choose;
  askList(`levels${query}`, 'sets').then((sets = []) => {
    const names = sets.filter((set) => set.playable).map(({ name }) => `${name}`);
    list.append(...names.map((name) => new Option(name, name, false, name === values.levels)));
    if (!names.length) list.append(new Option(t('The built-in one'), ''));
    choose();
  });
  return make('div', {}, make('label', {}, t(label), list), look);
}
