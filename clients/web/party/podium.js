// The end of a party: the podium, the places after it, and the awards.

import { fill, make, span } from '../base/elements.js';
import { t } from '../base/language.js';
import { figure } from '../base/words.js';
import { teamShape } from '../game/teams.js';
import { showPages } from './lists.js';

/** @import {Core, Row} from '../core/core.js' */
/** @typedef {{award: string, title: string, value: number, guests: {guest: number, name?: string}[]}} Award */

const STEPS = 3;
const pen = /** @type {CanvasRenderingContext2D} */ (make('canvas', {}).getContext('2d'));

/** In ems, as the podium sets it. @param {string} name */
function widestWord(name) {
  pen.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  return (
    Math.max(
      ...name
        .replaceAll('-', '- ')
        .split(' ')
        .map((word) => pen.measureText(word).width),
    ) / 100
  );
}

/** @param {Core} core @param {Row} row */
function step(core, { name, place, score, team }) {
  const block = make('div', {}, make('b', {}, `${place}`), core.pointsCaption(score));
  const item = make('li', {}, team >= 0 ? teamShape(team) : '', make('bdi', {}, name), block);
  item.dataset.place = `${place}`;
  item.style.setProperty('--ems', `${widestWord(name)}`);
  return item;
}

/** @param {Award} award */
function awardCard({ award, title, value, guests }) {
  const feat =
    award === 'comeback'
      ? t('up {places, plural, one {# place} other {# places}}', { places: value })
      : figure(value);
  const names = guests.map(({ name }) => make('bdi', {}, `${name}`));
  return make('li', {}, make('small', {}, `🏅 ${t(`${title}`)}`), ...names, span('feat', feat));
}

/** @param {Core} core @param {Row[]} rows @param {unknown} awards */
export function showPlaces(core, rows, awards) {
  const placed = rows.filter(({ place }) => place);
  const steps = placed.slice(0, STEPS).filter(({ place }) => place <= STEPS);
  fill('podium', steps, (row) => step(core, row));
  showPages('places', placed.slice(steps.length));
  const sound = Array.isArray(awards) ? awards.filter((each) => Array.isArray(each?.guests)) : [];
  fill('awards', sound, awardCard);
}
