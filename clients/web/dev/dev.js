// The panel that `make dev` adds to the page. It is for a game's author, and is not translated.

import '../main.js'; // see base/parts.js
import { byId, make, setText } from '../base/elements.js';
import { tabMemory } from '../base/settings.js';
import { spoilSockets } from './bad-link.js';
import { DesyncCheck } from './desync.js';

/** @import {Conditions} from './bad-link.js' */

const ROUND_TRIPS_MS = [0, 40, 80, 150, 300, 600];
const LOSS_PERCENTS = [0, 1, 2, 5, 10];
const MAX_FIELDS_SHOWN = 5;
const REFRESH_MS = 500;
/** By DesyncObstacle. */
const OBSTACLES = [
  '',
  'Prediction is checked while you have a seat.',
  'Prediction is not checked at one panel of several, which parcels change.',
  'Prediction is not checked, as this world takes content and its scene has no demo_content.',
];

/**
 * The choice outlives the reload that follows a save.
 * @param {Conditions} conditions @param {keyof Conditions} key
 * @param {string} label @param {number[]} values @param {string} unit
 */
function choice(conditions, key, label, values, unit) {
  conditions[key] = values.find((value) => value === tabMemory.get(key)) ?? 0;
  const options = values.map((value) =>
    make('option', { value, selected: value === conditions[key] }, `${value}${unit}`),
  );
  const select = make('select', {}, ...options);
  select.onchange = () => {
    conditions[key] = Number(select.value);
    tabMemory.set(key, conditions[key]);
    select.blur(); // or it would take the arrows
  };
  return make('label', {}, label, select);
}

/** @param {import('./desync.js').Difference} difference */
function sentenceOf({ game, tick, seed, field, predicted, actual }) {
  const [ours, theirs] = [predicted, actual].map((value) => (Object.is(value, -0) ? '-0' : value));
  return `${game}, seed ${seed}, tick ${tick}: ${field} was predicted as ${ours}, but the server has ${theirs}.`;
}

/** @param {Conditions} conditions @param {DesyncCheck} check */
function showProgress({ roundTripMs, lossPercent }, { progress }) {
  const { checked, differed, obstacle } = progress;
  const notes = [
    roundTripMs && `+${roundTripMs} ms`,
    lossPercent && `${lossPercent}% loss`,
    differed && 'prediction differs',
  ];
  setText('dev-title', ['Dev', ...notes.filter(Boolean)].join(' · '));
  setText('dev-progress', OBSTACLES[obstacle] || `${differed} of ${checked} checked ticks differ.`);
}

/** Call it before any socket is opened. */
export async function startDevPanel() {
  const conditions = { roundTripMs: 0, lossPercent: 0 };
  const list = make('ul', { role: 'log' });
  const title = make('summary', { id: 'dev-title' }, 'Dev');
  title.onmousedown = (event) => event.preventDefault(); // the game keeps the keys
  const panel = make(
    'details',
    { lang: 'en', dir: 'ltr' },
    title,
    choice(conditions, 'roundTripMs', 'Added round trip', ROUND_TRIPS_MS, ' ms'),
    choice(conditions, 'lossPercent', 'Packet loss', LOSS_PERCENTS, '%'),
    make('p', { id: 'dev-progress' }),
    list,
  );
  byId('dev').append(panel);

  const check = await DesyncCheck.create();
  const reported = new Set();
  // A fault tends to show in every tick, and for each element of a list.
  check.onDifference = (difference) => {
    const key = `${difference.game} ${difference.field.replace(/\[\d+]/g, '')}`;
    if (reported.has(key)) return;
    reported.add(key);
    console.error(`Prediction differs in ${sentenceOf(difference)}`);
    if (reported.size <= MAX_FIELDS_SHOWN) list.append(make('li', {}, sentenceOf(difference)));
    panel.className = 'differs';
    panel.open = true;
  };
  spoilSockets(conditions, (message) => check.receive(message));
  setInterval(() => showProgress(conditions, check), REFRESH_MS);
}
