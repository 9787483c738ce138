// The pause of a lone player: by choice, and by itself while they cannot see the game.

import { byId, show } from '../base/elements.js';
import { t } from '../base/language.js';
import { isMenuOpen } from './game-view.js';

/** @param {unknown} offered @param {unknown} paused */
export function showPauseButton(offered, paused) {
  show('pause', offered);
  const label = paused ? t('Play on') : t('Pause');
  if (byId('pause').title === label) return;
  byId('pause').title = label;
  byId('pause').classList.toggle('stopped', Boolean(paused));
  byId('pause').setAttribute('aria-label', label);
}

export class Pause {
  #core;
  #possible = false;
  #paused = false;
  /** Whether it began because a dialog covers the game, and so ends with that. */
  #forDialog = false;

  /** @param {import('../core/core.js').Core} core */
  constructor(core) {
    this.#core = core;
    // One who comes back to the tab needs a moment, so this pause does not end by itself.
    document.addEventListener('visibilitychange', () => {
      if (document.hidden) this.#set(true);
    });
  }

  toggle() {
    this.#set(!this.#paused);
  }

  /** @param {import('../core/core.js').Frame} frame */
  update({ canPause, paused }) {
    this.#possible = Boolean(canPause);
    this.#paused = Boolean(paused);
    const covered = isMenuOpen() || document.querySelector('dialog[open]');
    if (covered && !paused) this.#set(true, true);
    else if (!covered && this.#forDialog) this.#set(false);
    showPauseButton(canPause, this.#paused);
  }

  /** @param {boolean} paused */
  #set(paused, forDialog = false) {
    this.#paused = paused && this.#possible;
    this.#forDialog = this.#paused && forDialog;
    if (this.#possible) this.#core.call('set_paused', paused);
  }
}
