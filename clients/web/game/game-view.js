// The screen of a game, live or replayed: the picture, and the words around and over it.

import { byId, fill, setText, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { clock } from '../base/words.js';
import { loadAssets } from '../core/assets.js';
import { sceneAt } from '../core/core.js';
import { paint } from '../core/painter.js';
import { playTone, startSound } from '../core/sound.js';
import { openHelp } from './help.js';
import { showScoreboard, standingRow } from './scoreboard.js';
import { watchScreen } from './screen.js';
import { showTeams } from './teams.js';

/** @import {Core, Frame} from '../core/core.js' */

const MAX_HEARTS = 5;
const URGENT_SECONDS = 10;
const PRODUCT = document.title;

/** @param {Frame} frame */
export const sceneOfFrame = (frame) => sceneAt(frame.scene);

/** @param {string} title */
export function setTitle(title) {
  if (byId('title').textContent === title) return;
  document.title = `${title} · ${PRODUCT}`;
  setText('title', title);
}

/** @param {{heading: string, lives: number, secondsLeft: number}} facts */
export function showFacts({ heading, lives, secondsLeft }) {
  setText('heading', heading);
  setText('clock', secondsLeft >= 0 ? clock(secondsLeft) : '');
  byId('clock').classList.toggle('urgent', secondsLeft <= URGENT_SECONDS);
  show('lives', lives >= 0);
  setText('hearts', lives > 0 && lives <= MAX_HEARTS ? '♥'.repeat(lives) : `♥ ${lives}`);
  setText('lives-text', t('Lives: {lives}', { lives }));
}

/** The list's height is known only once the buttons under it are there. */
const showOwnResult = () =>
  requestAnimationFrame(() =>
    byId('results').querySelector('.you')?.scrollIntoView({ block: 'nearest' }),
  );
new ResizeObserver(showOwnResult).observe(byId('results'));

/** @param {Frame} frame @param {number} middle of the picture, in pixels from the top */
export function showCard({ headline, detail, resultTeams, resultRows }, middle) {
  setText('banner', headline);
  setText('detail', detail);
  const overlay = byId('overlay');
  overlay.className = resultRows.length ? 'results' : headline ? 'banner' : detail ? 'detail' : '';
  overlay.style.setProperty('--middle', `${Math.round(middle)}px`);
  showTeams('result-teams', resultTeams);
  if (fill('results', resultRows, standingRow)) showOwnResult();
}

export const isMenuOpen = () => byId('open-tools').getAttribute('aria-expanded') === 'true';

function wireBar() {
  const menu = byId('open-tools');
  addEventListener('click', ({ target }) => {
    menu.setAttribute('aria-expanded', `${target === menu && !isMenuOpen()}`);
  });
  addEventListener('keydown', ({ key }) => key === 'Escape' && isMenuOpen() && menu.click());
  show('full-screen', document.fullscreenEnabled);
  byId('full-screen').onclick = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen().catch(() => {});
  };
  for (const icon of document.querySelectorAll('#bar .icon:not(#pause)')) {
    icon.setAttribute('title', `${icon.getAttribute('aria-label')}`);
  }
}

/** @param {string} title */
export function openGameView(title) {
  setTitle(title);
  if (!byId('game').hidden) return;
  show('lobby', false);
  show('game', true);
  byId('board').focus();
  startSound();
  watchScreen();
  wireBar();

  // A control that kept the focus after a click would take the Space that is meant for the game.
  const game = byId('game');
  game.addEventListener(
    'click',
    ({ detail, target }) => {
      const control = /** @type {HTMLElement} */ (target).closest('a,button');
      if (!detail || !(control instanceof HTMLElement)) return;
      control.blur();
      byId('board').focus();
    },
    true,
  );
}

/**
 * Shows the frame that the core has advanced to.
 * @param {Core} core @param {Frame} frame
 */
export function drawGameView(core, frame, touch = false) {
  const scene = sceneOfFrame(frame);
  if (scene) loadAssets(scene);
  show('open-help', scene);
  byId('open-help').onclick = () => scene && openHelp(core, scene, t('Got it'));

  showFacts(frame);
  showScoreboard(frame);
  const { tones, middle } = paint(core, /** @type {any} */ (byId('board')), touch);
  tones.forEach(playTone);
  showCard(frame, middle);
}
