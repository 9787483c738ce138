// A round's intro: bots play the game, a hand shows how it is steered, and one sentence says why.

import { byId, setText, show } from '../base/elements.js';
import { loadAssets } from '../core/assets.js';
import { Core, randomSeed } from '../core/core.js';
import { calm, paint } from '../core/painter.js';

/** @import {Scene} from '../core/core.js' */

const LONGEST_FRAME_MS = 100;
/** A taller picture is that of a phone magnified, so that it reads from the back of a room. */
const PHONE_HEIGHT = 400;

export class Lesson {
  /** @type {Promise<Core> | undefined} */
  #creating;
  /** Set while it plays `#scene`. @type {Core | undefined} */
  #core;
  /** @type {Scene | undefined} */
  #scene;
  /** A clock of its own, which stands for those who asked for less motion. */
  #timeMs = 0;
  #lastMs = 0;
  #seat = 0;

  /**
   * Draws one frame.
   * @param {Scene} scene @param {number} seat whose colour the player has
   * @param {boolean} touch shows fingers, and not a mouse
   */
  show(scene, seat, touch) {
    if (scene !== this.#scene || seat !== this.#seat) this.#start(scene, seat);
    const nowMs = performance.now();
    if (!calm.matches) this.#timeMs += Math.min(nowMs - this.#lastMs, LONGEST_FRAME_MS);
    this.#lastMs = nowMs;
    // Only the blurb is known until the world's code has come.
    setText('lesson-text', scene.lesson || scene.blurb);
    if (!this.#core) return;
    this.#core.advance(this.#timeMs);
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('lesson'));
    paint(this.#core, canvas, touch, Math.max(1, canvas.clientHeight / PHONE_HEIGHT));
  }

  /** @param {Scene} scene @param {number} seat */
  async #start(scene, seat) {
    this.#seat = seat;
    this.#scene = scene;
    this.#core = undefined;
    // Until this game is ready, the last round's must not show.
    byId('lesson').width = 0;
    show('lesson', scene.demo);
    this.#creating ??= Core.create();
    const core = await this.#creating;
    await core.load(scene);
    if (scene !== this.#scene || !scene.demo) return;
    loadAssets(scene);
    core.call('client_teach', scene.address, this.#seat, randomSeed(), this.#timeMs);
    this.#core = core;
  }
}
