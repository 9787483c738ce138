// A world in the lobby: a picture of bots playing it, its modes, and the ways in.

import { make } from '../base/elements.js';
import { Core, randomSeed } from '../core/core.js';
import { calm, everyFrame, paint } from '../core/painter.js';
import { capitalise } from './room-form.js';

/** @import {Scene} from '../core/core.js' */

const BOTS = 3;
// The picture begins in the middle of a game, not with its countdown.
const [HEAD_START_MS, HEAD_START_STEP_MS] = [7000, 50];

/** Resolves to a function that changes the scene. @param {HTMLCanvasElement} canvas */
async function startPreview(canvas) {
  const core = await Core.create();
  let visible = false;
  let timeMs = 0;
  let lastMs = 0;
  let drawnWidth = 0;

  new IntersectionObserver((changes) => {
    visible = changes[changes.length - 1].isIntersecting;
  }).observe(canvas);

  // The preview has a clock of its own, which stands while it is out of sight or must keep still.
  everyFrame((nowMs) => {
    const width = canvas.clientWidth;
    if (width && (width !== drawnWidth || (visible && !calm.matches))) {
      timeMs += Math.min(nowMs - lastMs, 100);
      drawnWidth = width;
      paint(core, canvas, timeMs);
    }
    lastMs = nowMs;
  });

  return (/** @type {Scene} */ scene) => {
    core.call('demonstrate', scene.address, BOTS, randomSeed(), timeMs);
    for (const endMs = timeMs + HEAD_START_MS; timeMs < endMs; timeMs += HEAD_START_STEP_MS) {
      core.frame(timeMs);
    }
    drawnWidth = 0;
  };
}

/**
 * @param {Scene[]} modes of one world
 * @param {(scene: Scene) => void} play
 * @param {(scene: Scene) => void} openRoom
 */
export function worldCard(modes, play, openRoom) {
  let [scene] = modes;
  const { title, world } = scene;
  const canvas = make('canvas', { onclick: () => play(scene) });
  const blurb = make('p', {});
  const preview = startPreview(canvas);

  /** @param {Scene} mode */
  const choose = async (mode) => {
    scene = mode;
    blurb.textContent = mode.blurb;
    (await preview)(mode);
  };
  /** @param {Scene} mode */
  const modeButton = (mode) => {
    const choice = { name: world, checked: mode === scene, onchange: () => choose(mode) };
    return make('label', {}, make('input', { type: 'radio', ...choice }), capitalise(mode.mode));
  };
  /** @param {string} text @param {string} label @param {(scene: Scene) => void} act */
  const button = (text, label, act, className = '') => {
    const element = make('button', { className, onclick: () => act(scene) }, text);
    element.setAttribute('aria-label', label);
    return element;
  };

  const heading = make('div', { className: 'row' }, make('h2', {}, title));
  if (modes.length > 1) {
    const legend = make('legend', { className: 'unseen' }, `${title} mode`);
    heading.append(make('fieldset', { className: 'modes' }, legend, ...modes.map(modeButton)));
  }
  const buttons = make(
    'div',
    { className: 'row' },
    button('Play', `Play ${title}`, play, 'primary'),
    button('New room', `New room for ${title}`, openRoom),
  );
  choose(scene);
  return make('article', { className: 'card' }, canvas, heading, blurb, buttons);
}
