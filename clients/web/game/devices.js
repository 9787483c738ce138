// Tells the core what the keyboard, the mouse, fingers and gamepads do.

import { byId } from '../base/elements.js';

/** @import {Core} from '../core/core.js' */

export const [LEFT, RIGHT, UP, DOWN, LAUNCH, PAUSE] = [0, 1, 2, 3, 4, 5];
const [GONE, HOVERING, PRESSED] = [0, 1, 2];

/** By place on the keyboard, whatever its layout. @type {Record<string, number>} */
const KEYS = {
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
  ArrowUp: UP,
  KeyW: UP,
  ArrowDown: DOWN,
  KeyS: DOWN,
  Space: LAUNCH,
  Enter: LAUNCH,
  KeyP: PAUSE,
};
// The core tells sources apart by number: the keys above come first.
const [GAMEPAD_SOURCE, BUTTON_SOURCE] = [30, 31];
const STICK_THRESHOLD = 0.35;

/** Whether a key press is meant for a menu or for the browser. @param {KeyboardEvent} event */
export function isForMenu({ target, code, ctrlKey, metaKey, altKey }) {
  const controls = KEYS[code] === LAUNCH ? 'dialog,select,button,a' : 'dialog,select';
  return ctrlKey || metaKey || altKey || /** @type {Element} */ (target).closest?.(controls);
}

export class Devices {
  /** Whether a finger steers. */
  touch = matchMedia('(pointer: coarse)').matches;
  #core;
  /** Where each finger is, oldest first. @type {Map<number, PointerEvent>} */
  #fingers = new Map();
  /** What the gamepads hold, by key. @type {boolean[]} */
  #held = [];

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    document.onkeydown = document.onkeyup = (event) => this.#key(event);
    window.onblur = document.onvisibilitychange = () => this.release();

    const stage = byId('stage');
    stage.oncontextmenu = (event) => event.preventDefault();
    for (const type of ['down', 'move', 'up', 'cancel', 'leave']) {
      stage.addEventListener(`pointer${type}`, (event) =>
        this.#pointer(type, /** @type {PointerEvent} */ (event)),
      );
    }
  }

  release() {
    this.#fingers.clear();
    this.#core.call('client_release');
  }

  /** Presses a key and lets it go, for a button on the page. @param {number} key */
  tap(key) {
    for (const down of [true, false]) this.#core.call('client_key', key, BUTTON_SOURCE, down);
  }

  /** Gamepads send no events, so they are read before each frame. */
  pollGamepads() {
    const pads = navigator.getGamepads?.() ?? [];
    /** @type {(button: number, axis?: number, sign?: number) => boolean} */
    const holds = (button, axis = 0, sign = 0) =>
      pads.some(
        (pad) => pad && (pad.buttons[button]?.pressed || sign * pad.axes[axis] > STICK_THRESHOLD),
      );
    // In the order of the keys, with the buttons of the standard layout.
    const held = [holds(14, 0, -1), holds(15, 0, 1), holds(12, 1, -1), holds(13, 1, 1)];
    held.push(holds(0), holds(9));
    held.forEach((down, key) => {
      if (down !== !!this.#held[key]) this.#core.call('client_key', key, GAMEPAD_SOURCE, down);
    });
    this.#held = held;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const source = Object.keys(KEYS).indexOf(event.code);
    const down = event.type === 'keydown';
    // macOS reports no release for a key that is let go under Command.
    if (event.key === 'Meta') this.release();
    if (source < 0 || (down && isForMenu(event))) return;
    if (down) event.preventDefault();
    if (!event.repeat) this.#core.call('client_key', KEYS[event.code], source, down);
  }

  /** @param {string} type @param {PointerEvent} event */
  #pointer(type, event) {
    const { pointerId, pointerType, buttons } = event;
    if (type === 'down') {
      if (/** @type {Element} */ (event.target).closest('a,button')) return;
      this.touch = pointerType === 'touch';
      byId('stage').setPointerCapture(pointerId);
    }
    if (pointerType !== 'touch') {
      const over = type !== 'leave' && type !== 'cancel';
      return this.#point(event, buttons & 1 ? PRESSED : over ? HOVERING : GONE);
    }
    // The newest finger steers, and when it lifts the one before takes over.
    if (type === 'down' || (type === 'move' && this.#fingers.has(pointerId))) {
      this.#fingers.set(pointerId, event);
    } else if (!this.#fingers.delete(pointerId)) return;
    const finger = [...this.#fingers.values()].pop();
    this.#point(finger ?? event, finger ? PRESSED : GONE);
  }

  /** @param {PointerEvent} event @param {number} state */
  #point({ clientX, clientY }, state) {
    const { left, top } = byId('board').getBoundingClientRect();
    this.#core.call('pointer', clientX - left, clientY - top, state);
  }
}
