// Keeps a phone's screen fit for play: awake, and not zoomed in on a corner of the board.

import { byId } from '../base/elements.js';

/** A page at rest may report a scale that is a little off 1. */
const ZOOMED_SCALE = 1.01;
const UNZOOM_MS = 300;

/** @type {WakeLockSentinel | undefined} */
let lock;
let wasInPlay = false;

/** Whether the screen may go dark, as the browser has no wake lock or has not granted one. */
export const maySleep = () => !lock || lock.released;

async function stayAwake() {
  if (maySleep() && !document.hidden)
    lock = (await navigator.wakeLock?.request().catch(() => {})) ?? lock;
}

const isZoomed = () => Number(visualViewport?.scale) > ZOOMED_SCALE;

export function watchScreen() {
  // Safari grants a lock only within a tap, and every browser takes it from a hidden page.
  for (const event of ['pointerup', 'click', 'keydown', 'visibilitychange'])
    document.addEventListener(event, stayAwake, true);
  stayAwake();
  const noteZoom = () => document.documentElement.classList.toggle('zoomed', isZoomed());
  visualViewport?.addEventListener('resize', noteZoom);
  noteZoom();
}

/**
 * Zooms out as play begins. A page can do that only by forbidding zoom, so it does for a moment.
 * @param {boolean} steers
 */
export function unzoomForPlay(steers) {
  const isRead = byId('overlay').className === 'results' || document.querySelector('dialog[open]');
  const inPlay = steers && !isRead;
  const viewport = byId('viewport');
  const usual = `${viewport.getAttribute('content')}`;
  if (inPlay && !wasInPlay && isZoomed() && !usual.includes('maximum')) {
    viewport.setAttribute('content', `${usual},maximum-scale=1`);
    setTimeout(() => viewport.setAttribute('content', usual), UNZOOM_MS);
  }
  wasInPlay = inPlay;
}
