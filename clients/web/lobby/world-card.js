// A world in the lobby: a picture of bots playing it, its modes, and the ways in.

import { button, make } from '../base/elements.js';
import { t } from '../base/language.js';
import { modeName } from '../base/words.js';
import { Core, randomSeed } from '../core/core.js';
import { calm, everyFrame, paint } from '../core/painter.js';

/** @import {Scene} from '../core/core.js' */

const [BOTS, CONTEST_BOTS] = [3, 6];
// The picture begins in the middle of a game, not with its countdown.
const [HEAD_START_MS, HEAD_START_STEP_MS] = [7000, 50];

/**
 * Resolves to a function that changes the scene. Its code is fetched only once the card is in sight.
 * @param {HTMLCanvasElement} canvas
 */
async function startPreview(canvas) {
  const core = await Core.create();
  let visible = false;
  let timeMs = 0;
  let lastMs = 0;
  let drawnWidth = 0;
  /** @type {Scene | undefined} */
  let wanted;
  /** @type {Scene | undefined} */
  let playing;

  async function playWanted() {
    const scene = wanted;
    if (!scene || !visible) return;
    await core.load(scene);
    if (scene !== wanted || scene === playing) return;
    playing = scene;
    const bots = Math.min(scene.seconds ? CONTEST_BOTS : BOTS, scene.maxPlayers);
    core.call('demonstrate', scene.address, bots, randomSeed(), timeMs);
    for (const endMs = timeMs + HEAD_START_MS; timeMs < endMs; timeMs += HEAD_START_STEP_MS) {
      core.advance(timeMs);
    }
    drawnWidth = 0;
  }

  new IntersectionObserver((changes) => {
    visible = changes[changes.length - 1].isIntersecting;
    playWanted();
  }).observe(canvas);

  // The preview has a clock of its own, which stands while it is out of sight or must keep still.
  everyFrame((nowMs) => {
    const width = canvas.clientWidth;
    if (playing && width && (width !== drawnWidth || (visible && !calm.matches))) {
      timeMs += Math.min(nowMs - lastMs, 100);
      drawnWidth = width;
      core.advance(timeMs);
      paint(core, canvas);
    }
    lastMs = nowMs;
  });

  return (/** @type {Scene} */ scene) => {
    wanted = scene;
    playWanted();
  };
}

/**
 * @param {Scene[]} scenes of one world
 * @param {(scene: Scene) => Promise<void>} play
 * @param {(scene: Scene) => void} openRoom
 */
export function worldCard(scenes, play, openRoom) {
  const [{ title, world }] = scenes;
  const modes = [...scenes].sort((a, b) => Math.sign(b.seconds) - Math.sign(a.seconds));
  let [scene] = modes;

  const playButton = button(
    t('Play'),
    async () => {
      Object.assign(playButton, { disabled: true, textContent: t('Finding a room…') });
      await play(scene);
      Object.assign(playButton, { disabled: false, textContent: t('Play') });
    },
    t('Play {game}', { game: title }),
  );
  playButton.className = 'primary';
  const roomButton = button(
    t('New room'),
    () => openRoom(scene),
    t('New room for {game}', { game: title }),
  );
  const canvas = make('canvas', { onclick: () => playButton.click() });
  const blurb = make('p', {}, scene.blurb);
  /** @type {ReturnType<typeof startPreview> | undefined} */
  let preview;

  /** @param {Scene} mode */
  const choose = async (mode) => {
    scene = mode;
    blurb.textContent = mode.blurb;
    preview ??= startPreview(canvas);
    (await preview)(mode);
  };
  /** @param {Scene} mode */
  const modeButton = (mode) => {
    const choice = { name: world, checked: mode === scene, onchange: () => choose(mode) };
    const label = modeName(mode.mode) || (mode.scored ? mode.title : t('Free play'));
    return make('label', {}, make('input', { type: 'radio', ...choice }), label);
  };
  const legend = make('legend', { className: 'unseen' }, t('{game} mode', { game: title }));
  const choices = make('fieldset', { className: 'modes' }, legend, ...modes.map(modeButton));

  // The code of every card's world would be too much for a first visit.
  if (scene.still) {
    canvas.style.backgroundImage = `url(${scene.still})`;
    canvas.onpointerenter = ({ pointerType }) => pointerType !== 'touch' && choose(scene);
  } else choose(scene);
  return make(
    'article',
    { className: 'card' },
    canvas,
    make('h2', {}, title),
    modes.length > 1 ? choices : '',
    blurb,
    make('div', { className: 'row' }, playButton, roomButton),
  );
}
