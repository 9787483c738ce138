// The screen of a game, live or replayed: the picture, and the words around and over it.

import { byId, fill, make, setText, show, span } from '../base/elements.js';
import { cssColour, paint } from '../core/painter.js';
import { playTone, startSound } from '../core/sound.js';

/** @import {Core, Frame, Standing} from '../core/core.js' */

const MAX_HEARTS = 5;

/** @param {Standing & {mine: boolean, scored: number}} standing */
function standingRow({ name, colour, score, bot, connected, mine, scored }) {
  const swatch = span('swatch');
  swatch.style.background = cssColour(colour);
  const tag = mine ? 'you' : bot ? 'bot' : connected ? '' : 'away';
  return make(
    'li',
    { className: tag },
    swatch,
    make('bdi', { className: 'name', title: name }, name),
    span('tag', tag),
    span('score', scored ? score.toLocaleString('en') : ''),
  );
}

/** @param {Frame} frame */
function showStatus({ heading, banner, detail, lives, results, middle, standings, me, scored }) {
  setText('heading', heading);
  show('lives', lives >= 0);
  setText('hearts', lives > 0 && lives <= MAX_HEARTS ? '♥'.repeat(lives) : `♥ ${lives}`);
  setText('lives-text', `Lives: ${lives}`);
  setText('banner', banner);
  setText('detail', detail);

  const overlay = byId('overlay');
  overlay.className = results ? 'results' : banner ? 'banner' : detail ? 'detail' : '';
  overlay.style.setProperty('--middle', `${Math.round(middle)}px`);

  const rows = standings.map((standing) => ({ ...standing, mine: standing.player === me, scored }));
  fill('standings', rows, standingRow);
  fill('results', results ? rows : [], standingRow);
}

/** A screen that is watched, or played on with a gamepad, would otherwise go dark. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

/** @param {string} title */
export function openGameView(title) {
  document.title = `${title} · Carom`;
  setText('title', title);
  show('lobby', false);
  show('game', true);
  byId('board').focus();
  startSound();
  stayAwake();
  document.addEventListener('visibilitychange', stayAwake);

  show('full-screen', document.fullscreenEnabled);
  byId('full-screen').onclick = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen().catch(() => {});
  };
  // A button that kept the focus after a click would take the Space that is meant for the game.
  const game = byId('game');
  game.addEventListener(
    'click',
    ({ detail, target }) => {
      if (detail && /** @type {Element} */ (target).closest('button')) byId('board').focus();
    },
    true,
  );
}

/** @param {Core} core @param {number} timeMs */
export function drawGameView(core, timeMs, touch = false) {
  const frame = paint(core, /** @type {any} */ (byId('board')), timeMs, touch);
  frame.tones.forEach(playTone);
  showStatus(frame);
  return frame;
}
