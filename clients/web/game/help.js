// How to play a game: its lines, its controls and its legend.

import { showDialog } from '../base/dialogs.js';
import { byId, make, setText } from '../base/elements.js';
import { t } from '../base/language.js';
import { preferences } from '../base/settings.js';
import { loadAssets } from '../core/assets.js';
import { legendRows } from '../core/painter.js';
import { usesTouch } from './devices.js';

/** @import {Core, Scene} from '../core/core.js' */

/** @param {Scene} scene */
export const hintOf = (scene) => (usesTouch() ? scene.touchHint : scene.keysHint);

/** @param {Core} core @param {Scene} scene */
function fillHelp(core, scene) {
  const texts = scene.howTo.length ? scene.howTo.map(({ text }) => text) : [scene.blurb];
  const lines = make('ul', { className: 'lines' }, ...texts.map((text) => make('li', {}, text)));
  const controls = make('p', { className: 'controls' }, hintOf(scene));
  const legend = make('ul', { className: 'legend' });
  const drawLegend = () =>
    legend.replaceChildren(
      ...legendRows(core, scene).map(({ canvas, words: [name = '', meaning = ''] }) =>
        make('li', {}, canvas, make('div', {}, make('b', {}, name), make('p', {}, meaning))),
      ),
    );
  drawLegend();
  if (scene.assets.length) loadAssets(scene).then(drawLegend);
  byId('help-text').replaceChildren(lines, controls, legend);
}

/** Resolves to whether it was closed by its button. @param {Core} core @param {Scene} scene @param {string} done */
export async function openHelp(core, scene, done) {
  preferences.set(`taught:${scene.world}/${scene.mode}`, true);
  setText('help-title', t('How to play {game}', { game: scene.title }));
  setText('help-done', done);
  fillHelp(core, scene);
  const skip = byId('skip-help');
  skip.checked = Boolean(preferences.get('skip-help'));
  skip.onchange = () => preferences.set('skip-help', skip.checked);
  return Boolean(await showDialog('help'));
}

/** Whether this browser has yet to be shown how to play it. @param {Scene} scene */
export const isNewTo = ({ world, mode }) =>
  !preferences.get('skip-help') && !preferences.get(`taught:${world}/${mode}`);
