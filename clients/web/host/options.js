// The fields for what a world declares (/api/worlds), and for the options that every room has.

import { make } from '../base/elements.js';
import { N_, t } from '../base/language.js';
import { askList } from '../base/server.js';
import { capitalise, gameTitle } from '../base/words.js';
import { build } from '../core/core.js';

/**
 * @typedef {{name: string, label: string, type: string, default: any, min?: number, max?: number,
 *   choices?: (string | number)[], none?: string}} Setting `none` is the word for a choice of 0
 * @typedef {{options: Setting[], content?: {label: string}}} Declaration
 * @typedef {Record<string, any>} Values
 */

/** @type {Setting} */
export const SKILL = {
  name: 'skill',
  label: N_('Bots’ skill'),
  type: 'choice',
  default: 'normal',
  choices: ['easy', 'normal', 'hard'],
};

/** @param {number} max @returns {Setting} */
export const botsUpTo = (max) => ({
  name: 'bots',
  label: N_('Bots'),
  type: 'whole',
  default: 0,
  min: 0,
  max,
});

/** @type {any[] | undefined} */
let worlds;

/** With no answer from the server, a world has its defaults and no fields for them. */
export async function learnWorlds() {
  worlds ??= await askList('worlds', 'worlds', 3000);
}

/** @param {import('../core/core.js').Scene} scene @returns {Declaration} */
export function declarationOf({ world, mode }) {
  const { options, content } =
    worlds?.find((each) => each.world === world && each.mode === mode) ?? {};
  return { options: Array.isArray(options) ? options : [], content };
}

/** @param {import('../core/core.js').Scene} [chosen] */
export const gameChoices = (chosen) =>
  build.scenes.map((scene, at) => new Option(gameTitle(scene), `${at}`, false, scene === chosen));

/** What is nearest to a value that was meant for another game. @param {Setting} setting @param {any} value */
function nearestAllowed({ type, choices, min = -Infinity, max = Infinity, ...setting }, value) {
  if (type === 'switch') return typeof value === 'boolean' ? value : setting.default;
  if (type === 'choice') return choices?.includes(value) ? value : setting.default;
  return Number.isFinite(value) ? Math.min(Math.max(value, min), max) : setting.default;
}

/** Shows `values[name]`, and keeps it up to date. @param {Setting} setting @param {Values} values */
export function settingField(setting, values) {
  const { name, label, type, choices = [], min, max } = setting;
  values[name] = nearestAllowed(setting, values[name]);
  if (type === 'switch') {
    const box = make('input', { type: 'checkbox', name, checked: values[name] });
    box.oninput = () => Object.assign(values, { [name]: box.checked });
    return make('label', { className: 'check' }, box, t(label));
  }
  if (type === 'choice') {
    const words = (/** @type {unknown} */ choice) =>
      choice === 0
        ? t(setting.none ?? N_('teams|None'))
        : capitalise(t(`${choice}`).replaceAll('_', ' '));
    const list = make('select', { name }, ...choices.map((choice) => new Option(words(choice))));
    list.selectedIndex = Math.max(0, choices.indexOf(values[name]));
    list.oninput = () => Object.assign(values, { [name]: choices[list.selectedIndex] });
    return make('label', {}, t(label), list);
  }
  const step = type === 'whole' ? 1 : 'any';
  const input = make('input', {
    type: 'number',
    name,
    min,
    max,
    step,
    required: true,
    value: values[name],
  });
  input.oninput = () => Object.assign(values, { [name]: input.valueAsNumber });
  return make('label', {}, t(label), input);
}
